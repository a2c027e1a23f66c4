import numpy as np
import pytest
from lxml import html
from scipy.special import expit
from sklearn.metrics import confusion_matrix, roc_auc_score

from helpers import threshold_explorer, threshold_table
from tests.support.redraw import cut_off_text

RNG = np.random.default_rng(0)
TRUTH = RNG.random(2000) < 0.3
LOGITS = RNG.normal(size=2000) + 1.5 * TRUTH - 1
SCALES = {
    "logits": LOGITS * 8,
    "narrow": 0.49 + 0.02 * expit(LOGITS),
    "tiny": 0.02 * expit(LOGITS),
    "minute": 1e-12 * expit(LOGITS),
    "rare with a few sure": np.r_[expit(LOGITS - 9)[:-30], np.linspace(0.1, 1, 30)],
    "one outlier": np.r_[LOGITS[:-1], 1e9],
    "near one": expit(LOGITS + 14),
    "float32": (0.02 * expit(LOGITS)).astype(np.float32),
    "credit scores": np.round(600 + 50 * LOGITS).astype(int),
    "huge": 1e15 * np.exp(LOGITS),
}


def stops_of(explorer):
    return [value for _, value in explorer.controls["threshold"].options]


def words(explorer, stop):
    svg = html.fromstring(f"<div>{explorer.recording.svg(stop)}</div>")
    return [text.text for text in svg.iter("text")]


@pytest.mark.parametrize("scores", [expit(LOGITS), expit(9 * (LOGITS + 3 * TRUTH - 1))])
def test_ordinary_probabilities_stop_at_hundredths(scores):
    explorer = threshold_explorer(TRUTH, scores)
    assert stops_of(explorer) == [k / 100 for k in range(101)]
    assert explorer.controls["threshold"].value == 0.5


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("scores", SCALES.values(), ids=SCALES)
def test_stops_follow_scores_on_any_scale(scores):
    explorer = threshold_explorer(TRUTH, scores)
    table = threshold_table(TRUTH, scores, stops_of(explorer))
    flagged = table["tp"] + table["fp"]
    assert (flagged.iloc[0], flagged.iloc[-1]) == (len(scores), 0)
    assert flagged.nunique() >= 20
    area = -np.trapezoid(table["recall"], table["fpr"])
    assert area == pytest.approx(roc_auc_score(TRUTH, scores), abs=0.02)
    for label, value in explorer.controls["threshold"].options:
        assert float(label) == value
    assert not any(map(cut_off_text, explorer.figures))


@pytest.mark.parametrize("score", [0.3, 7, -2.5])
def test_one_score_for_everyone(score):
    captions = threshold_explorer([0, 1], [score, score]).recording.captions
    assert captions[0].startswith("Flags 1 of 1")
    assert "precision undefined" in captions[-1]


def test_every_view_shows_the_same_threshold():
    scores = expit(LOGITS)
    explorer = threshold_explorer(TRUTH, scores)
    tn, fp, fn, tp = confusion_matrix(TRUTH, scores >= 0.37).ravel()
    shown = words(explorer, 37)
    for name, count in {"TN": tn, "FP": fp, "FN": fn, "TP": tp}.items():
        assert shown[shown.index(name) + 1] == f"{count:,}"
    precision, recall = tp / (tp + fp), tp / (tp + fn)
    assert {f"{precision:.2f}", f"{recall:.2f}"} <= set(shown)
    explorer.update(0.37)
    scores_ax, *_, roc, pr = (figure.axes[0] for figure in explorer.figures)
    assert scores_ax.lines[-1].get_xdata() == [37, 37]
    assert [patch.get_data().values.sum() for patch in scores_ax.patches[:2]] == (
        pytest.approx([-1, 1])
    )
    assert roc.lines[-1].get_xydata().tolist() == [[fp / (fp + tn), recall]]
    assert pr.lines[-1].get_xydata().tolist() == [[recall, precision]]
    assert "undefined" in words(explorer, 100)


@pytest.mark.parametrize("name", ["<b>a&amp;", "$5 to $9", r"\$x$ {0}", "_a\"'"])
def test_a_class_name_shows_as_typed(name):
    explorer = threshold_explorer(["other", name], [0.2, 0.8], pos_label=name)
    assert words(explorer, 0).count(name) == 3  # the histogram, a row and a column
    page = html.fromstring(explorer.markup)
    assert name in page.find(".//p").text
    assert name in page.find(".//div[@role='img']").get("aria-label")


def test_weights_and_a_threshold_between_the_stops():
    y, scores = [0, 1, 0, 1], [0.1, 0.4, 0.604, 0.9]
    explorer = threshold_explorer(
        y, scores, sample_weight=[20, 1, 20, 1.5], threshold=0.605
    )
    assert explorer.caption.startswith("Flags 1.5 of 2.5 positive and 0 of 40 negative")
    explorer.controls["threshold"].value = 0.6
    assert "20 of 40 negative cases: precision 0.07" in explorer.caption
