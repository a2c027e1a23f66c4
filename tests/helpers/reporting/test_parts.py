"""Reports of several models, subgroups, grouped or weighted rows, and many classes."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from helpers import bootstrap_intervals, compare_aucs, compare_models, report
from tests.support.redraw import cut_off_text

pytestmark = pytest.mark.filterwarnings("error")

RNG = np.random.default_rng(0)
Y = RNG.random(400) < 0.3
A, B = (1 / (1 + np.exp(1 - RNG.normal(shift * Y))) for shift in (2, 1))
SITE = np.where(
    ~Y & (np.arange(400) < 20), "<tiny>", RNG.choice(["north", "south"], 400)
)
WEIGHTS = RNG.lognormal(size=400)
PETS = np.array(["cat", "dog", "fox"])
TRUE = RNG.choice(PETS, 400, p=[0.6, 0.3, 0.1])
CHANCES = (
    RNG.dirichlet([1, 1, 1], 400) / 2
    + (TRUE[:, None] == PETS) * RNG.random((400, 1)) / 2
)
SAID = PETS[CHANCES.argmax(axis=1)]


def numbers(*arguments, **options):
    return json.loads(
        json.dumps(report(*arguments, **options).to_dict(), allow_nan=False)
    )


def test_each_model_gets_its_own_report_and_threshold():
    both = numbers(Y, {"a": A, "b": B}, threshold={"b": 0.3})
    assert both["models"]["a"].items() <= numbers(Y, A).items()
    assert both["models"]["b"].items() <= numbers(Y, B, threshold=0.3).items()
    gaps = pd.DataFrame(both["differences"]).set_index("metric")
    assert set(zip(gaps.pop("a"), gaps.pop("b"), strict=True)) == {("a", "b")}
    expected = compare_models(Y, A, B, threshold=(0.5, 0.3))
    pd.testing.assert_frame_equal(gaps.iloc[1:], expected.iloc[1:])
    assert gaps["low"]["roc_auc"] == compare_aucs(Y, A, B).low


def test_models_of_unlike_kinds_are_compared_where_they_can_be():
    result = report(Y, {"risk": A, "margin": 10 * B - 5, "rule": B > 0.4})
    shared = {
        pair: list(table.index) for pair, table in result.whole.differences.items()
    }
    assert shared["risk", "margin"] == ["roc_auc", "average_precision"]
    assert shared["risk", "rule"][0] == "precision"
    assert shared["margin", "rule"] == []
    assert "- For 'rule': No AUC" in repr(result)


def test_a_subgroup_is_a_report_of_its_rows_and_may_have_one_class():
    result = numbers(Y, A, by=SITE)
    north = SITE == "north"
    assert result["by"]["north"].items() <= numbers(Y[north], A[north]).items()
    tiny = result["by"]["<tiny>"]
    assert (
        tiny["recall"] == tiny["roc_auc"] == dict.fromkeys(["estimate", "low", "high"])
    )
    assert tiny["fpr"]["estimate"] == np.mean(A[SITE == "<tiny>"] >= 0.5)
    assert "In '<tiny>': There are no positives" in " ".join(result["findings"])
    assert result["roc_auc"] == numbers(Y, A)["roc_auc"]


def test_a_subgroups_scores_mean_what_all_the_scores_do():
    margins = np.where(SITE == "north", A, 10 * A - 5)
    assert numbers(Y, margins, by=SITE)["by"]["north"]["threshold"] is None


def test_a_subgroup_of_one_row_or_one_group_stops_nothing():
    by = np.r_[[0], np.ones(49, int), np.full(350, 2)]
    groups = np.maximum(np.arange(400), 49)
    parts = numbers(Y, {"a": A, "b": B}, by=by, groups=groups)["by"]
    assert parts["0"]["models"]["a"]["n"] == 1
    assert parts["1"]["models"]["a"]["accuracy"]["low"] is None


def test_groups_and_weights_reach_every_number():
    options = {"groups": np.arange(400) // 4, "sample_weight": WEIGHTS}
    result = numbers(Y, A, **options)
    for name, row in bootstrap_intervals(Y, A, **options).iterrows():
        assert result[name] == pytest.approx(row.to_dict())
    matrix = metrics.confusion_matrix(Y, A >= 0.5, sample_weight=WEIGHTS)
    assert list(result["confusion_matrix"].values()) == pytest.approx(matrix.ravel())
    brier = metrics.brier_score_loss(Y, A, sample_weight=WEIGHTS)
    assert result["brier_score"] == pytest.approx(brier)
    assert result["prevalence"] == pytest.approx(np.average(Y, weights=WEIGHTS))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, "rows are independent"),
        ({"groups": np.arange(400) // 4}, "100 groups are independent"),
        ({"sample_weight": np.arange(400) % 8}, "weight 0 are left out: 50"),
    ],
)
@pytest.mark.parametrize("inputs", [(Y, A), (Y, {"a": A, "b": B}), (TRUE, SAID)])
def test_every_form_says_what_it_assumed(inputs, options, words):
    result = report(*inputs, **options)
    for form in (repr(result), result.summary_html(), str(result.to_dict())):
        assert words in " ".join(form.split())


@pytest.mark.parametrize("weights", [None, WEIGHTS])
@pytest.mark.parametrize("said", [SAID, np.where(SAID == "fox", "cat", SAID)])
def test_many_classes_equal_scikit_learn(said, weights):
    result, weighted = (
        numbers(TRUE, said, sample_weight=weights),
        {"sample_weight": weights},
    )
    matrix = metrics.confusion_matrix(TRUE, said, **weighted)
    np.testing.assert_allclose(result["confusion_matrix"], matrix)
    theirs = metrics.classification_report(
        TRUE, said, output_dict=True, zero_division=0, **weighted
    )
    assert result["accuracy"]["estimate"] == pytest.approx(theirs["accuracy"])
    for ours, name in [
        ("precision", "precision"),
        ("recall", "recall"),
        ("f1", "f1-score"),
    ]:
        macro = result[f"macro_{ours}"]
        assert macro["low"] < macro["estimate"] < macro["high"]
        assert macro["estimate"] == pytest.approx(theirs["macro avg"][name])
        for pet in PETS:
            estimate = result["per_class"][pet][ours]["estimate"]
            assert (estimate or 0) == pytest.approx(theirs[pet][name])
    assert ("Never predicted: 'fox'" in str(result["findings"])) == ("fox" not in said)


def test_all_of_predict_proba_gives_the_top_class_or_one_against_the_rest():
    named = pd.DataFrame(CHANCES, columns=PETS).iloc[:, ::-1]
    assert numbers(TRUE, CHANCES) == numbers(TRUE, named) == numbers(TRUE, SAID)
    alone = numbers(TRUE == "dog", CHANCES[:, 1])["roc_auc"]
    for scores in (CHANCES, named, CHANCES[:, 1]):
        assert numbers(TRUE, scores, pos_label="dog")["roc_auc"] == alone
    assert "against the rest: 'cat', 'fox'" in repr(report(TRUE, SAID, pos_label="dog"))


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((TRUE, A), {}, "3 classes.*name it with pos_label"),
        ((A, Y), {}, "400 classes.*labels come first"),
        ((TRUE, np.ones((400, 4))), {}, "4 columns.*classes_"),
        ((Y, np.c_[A, B, A]), {}, "several models, pass a dict"),
        ((Y, {}), {}, "from 1 to 8 models"),
        ((Y, {"a": A, "b": B[1:]}), {}, r"y_score\['b'\] have different lengths"),
        ((Y, {"a": A, "b": B}), {"threshold": {"c": 0.2}}, "names 'c'"),
        ((Y, A), {"by": A}, "400 subgroups.*bands"),
        ((["no", "yes"], ["no", "eh"]), {"pos_label": "yes"}, "'eh', at position 1"),
    ],
)
def test_bad_input(arguments, options, message):
    with pytest.raises(ValueError, match=message):
        report(*arguments, **options)


@pytest.mark.parametrize(
    ("y", "models"),
    [
        (Y, [A, B > 0.4]),
        (TRUE, [SAID, np.roll(SAID, 1)]),
        (np.arange(400) % 20, [np.arange(400) % 19]),
    ],
)
def test_figures_fit_and_names_stay_text(y, models):
    names = ["_a $long$ name, which goes on and on and on", "<b>"]
    result = report(y, dict(zip(names, models, strict=False)), by=SITE)
    panels = [panel for picture in result.figures for panel in picture.figures]
    assert len(panels) >= 4
    assert not any(map(cut_off_text, panels))
    page = result.summary_html() + "".join(p.to_html() for p in result.figures)
    assert "<tiny>" not in page
    assert "<b></" not in page


def test_columns_out_of_order_are_suspected():
    assert "columns ordered" in str(report(TRUE, CHANCES[:, [1, 2, 0]]).findings)
    assert "columns ordered" not in str(report(TRUE, CHANCES).findings)


def test_a_subgroup_of_one_class_and_no_mistakes_is_not_certain():
    foxes = numbers(TRUE, TRUE, by=TRUE)["by"]["fox"]
    assert foxes["macro_precision"]["low"] < foxes["macro_precision"]["estimate"] == 1
