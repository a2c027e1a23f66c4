"""The options for real test sets, on files longer than what chooses the columns."""

import json
import subprocess

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from classifier_course.report.asking import option
from helpers import report

RNG, ROWS = np.random.default_rng(0), 900
Y = np.arange(ROWS) >= 600  # sorted, so that the first rows show only one class
TABLE = pd.DataFrame({
    "patient": RNG.integers(200, size=ROWS),
    "site": RNG.choice(["North", "NA", "South $1"], ROWS),
    "weight": np.where(Y, 1, 20),
    "label": Y.astype(int),
    "old": RNG.beta(2 + Y, 3),
    "new": RNG.beta(2 + 3 * Y, 3),
})  # fmt: skip
PLAIN = TABLE[["label", "new"]]


def same(result, in_python):
    """Is the command's JSON that of the function, plus the columns' names?"""

    def bare(item):
        return {k: v for k, v in item.items() if not k.endswith("_column")}

    stripped = json.loads(json.dumps(result), object_hook=bare)
    return stripped == json.loads(json.dumps(in_python.to_dict()))


def test_every_option_at_once_equals_the_function(run, saved):
    options = "--by site --group patient --weight weight --score new --score old"
    result = run(saved(TABLE.to_csv()), f"{options} --threshold 0.6 --threshold 40%")
    in_python = report(
        TABLE["label"], dict(TABLE[["new", "old"]]), threshold={"new": 0.6, "old": 0.4},
        by=TABLE["site"], groups=TABLE["patient"], sample_weight=TABLE["weight"],
    )  # fmt: skip
    assert same(result, in_python)


def test_all_the_doubts_about_rows_come_in_one_message(run, saved):
    path = saved(
        TABLE.assign(split=np.where(np.arange(ROWS) < 800, "train", "test")).to_csv()
    )
    message = run(path, "--score new")
    assert all(f"--ignore {name}" in message for name in ("patient", "weight", "split"))
    result = run(path, "--score new --ignore patient --ignore weight --ignore split")
    assert same(result, report(TABLE["label"], TABLE["new"]))


def test_where_counts_what_it_leaves_out(run, saved):
    path = saved(PLAIN.assign(site=TABLE["site"], fold=np.arange(ROWS) % 3).to_csv())
    wanted = "--where site=north --where 'site=South $1' --where fold!=2.0"
    result = run(path, f"--score new {wanted}")
    kept = (TABLE["site"] != "NA") & (np.arange(ROWS) % 3 != 2)
    assert result["n"] == kept.sum()
    assert f"{(TABLE['site'] == 'NA').sum()} of 900 rows" in result["assumptions"][-2]
    assert "No row has 'West'" in run(path, "--score new --where site=West")
    assert "COL=VALUE" in run(path, "--where site")


def test_a_bad_row_far_down_is_found_and_dropped_only_on_request(run, saved):
    path = saved(PLAIN.mask(PLAIN["new"][850] == PLAIN).to_csv(index=False))
    assert "line 852" in run(path)
    result = run(path, "--drop-missing")
    assert result["n"] == 899
    assert "--drop-missing, for 'new': 1 of 900" in result["assumptions"][-1]
    assert "line 902, has more cells" in run(
        saved(PLAIN.to_csv(index=False) + "1,0,5\n")
    )


def test_a_join_takes_columns_from_either_file_and_counts_the_unscored(run, saved):
    labels = saved(TABLE[["label", "site"]].to_csv(index_label="id"), "labels.csv")
    some = TABLE.sample(500, random_state=0)
    scores = saved(some["new"].to_csv(index_label="id"))
    result = run(scores, f"--labels-from {labels} --on id --by site")
    assert "400 of the 900 rows" in result["assumptions"].pop()
    assert same(result, report(some["label"], some["new"], by=some["site"]))
    assert "500 rows" in run(scores, f"--labels-from {labels} --in-order --ignore id")


def test_many_classes_from_probabilities_or_predictions(run, saved):
    pets = np.array(["cat", "Wild cat", "dog"])
    true, chances = RNG.choice(pets, ROWS), RNG.dirichlet([1, 1, 1], ROWS)
    said = pets[chances.argmax(axis=1)]
    table = pd.DataFrame(chances, columns=[f"p({pet})" for pet in pets]).assign(
        label=true
    )
    assert same(run(saved(table.to_csv())), report(true, said))
    hard = pd.DataFrame(
        {"label": true, "prediction": said, "confidence": chances.max(axis=1)}
    )
    path = saved(hard.to_csv())
    assert same(run(path), report(true, said))
    assert "--score prediction" in run(
        path, "--pos-label dog --confidence-in prediction"
    )


@pytest.mark.parametrize("slip", ["fraudd", "unknown"])
def test_a_slip_is_not_silently_counted_among_the_rest(run, saved, slip):
    labels = np.where(Y, "fraud", "legit").astype(object)
    labels[-40:] = slip
    path = saved(PLAIN.assign(label=labels).to_csv())
    assert f"line 862, column 'label': '{slip}'" in run(path, "--pos-label fraud")
    assert run(path, "--pos-label fraud --all-classes")["positives"] == 260


@pytest.mark.parametrize(
    "value", ["a b", "$(x) `y`", "it's", 'a "b"', "-1", "a!b", "x!=y"]
)
def test_an_offered_option_can_be_pasted_into_a_shell(value):
    done = subprocess.run(
        ["sh", "-c", f"printf '%s=' {option('--by', value)}"],
        capture_output=True,
        text=True,
        check=True,
    )
    assert done.stdout == f"--by={value}="


RIGHT = roc_auc_score(Y, TABLE["new"])
SAID, LOGIT = TABLE["new"] >= 0.5, np.log(TABLE["new"] / (1 - TABLE["new"]))
SURE = np.maximum(TABLE["new"], 1 - TABLE["new"])
NOISE = RNG.normal(size=ROWS)
TWICE = pd.concat([PLAIN, PLAIN]).reset_index(names="rowIndex")


@pytest.mark.parametrize(
    ("table", "options", "offer"),
    [
        (
            {"logit_0": NOISE, "logit_1": NOISE + LOGIT},
            "--score logit_1",
            "--minus logit_0",
        ),
        (
            {"churn": Y, "label": SAID, "score": SURE},
            "",
            "--label churn --confidence-in label",
        ),
        (
            {"sex": NOISE > 0, "pred": SAID, "score": SURE},
            "--label label",
            "--confidence-in pred",
        ),
        (TWICE, "--score new", "--group rowIndex"),
        (
            pd.concat([PLAIN, PLAIN.head(9).assign(new=-999)]),
            "",
            '--where "new!=-999.0"',
        ),
        (
            pd.concat([PLAIN, PLAIN.head(90).assign(label=-1)]),
            "",
            '--where "label!=-1"',
        ),
        ({"xgb": TABLE["new"], "text": NOISE.astype(str) + " s"}, "", "--score xgb"),
    ],
)
def test_the_first_offer_gives_the_right_auc(run, saved, table, options, offer):
    path = saved(pd.DataFrame({"label": Y.astype(int), **table}).to_csv(index=False))
    assert run(path, options).splitlines()[1].strip().startswith(offer)
    assert run(path, f"{options} {offer}")["roc_auc"]["estimate"] == pytest.approx(
        RIGHT
    )


def test_other_shapes_that_need_no_option(run, saved):
    whole = PLAIN.to_csv(index=False)
    nested = (json.dumps({"label": y, "output": {"p": p}}) for y, p in PLAIN.to_numpy())
    for text in ["# " + whole.replace(",", " "), "\n".join(nested), whole + whole]:
        result = run(saved(text))
        assert result["roc_auc"]["estimate"] == pytest.approx(RIGHT)
    assert "header were skipped: 1" in result["assumptions"][-1]
    swapped = whole + PLAIN[["new", "label"]].to_csv(index=False)
    assert "line 902, repeats the header in another order" in run(saved(swapped))
    assert "is a list" in run(
        saved('label,probability\n0,"[0.7,0.3]"\n1,"[0.2,0.8]"\n')
    )


def test_a_mark_is_not_a_prediction_and_a_refusal_can_count_as_wrong(run, saved):
    true, said = (np.where(flags, "spam", "NA") for flags in (Y, SAID))
    said = np.where(np.arange(ROWS) % 50, said, "refused")
    table = pd.DataFrame({"label": true, "output": said, "score": (true == said) * 1})
    path = saved(table.sample(frac=1, random_state=0).to_csv(index=False))
    assert "--score output" in run(path, "--pos-label spam")
    assert "--all-classes" in run(path, "--pos-label spam --score output")
    result = run(path, "--pos-label spam --score output --all-classes")
    assert result["accuracy"]["estimate"] == pytest.approx(table["score"].mean())
