import json
import re

import numpy as np
import pytest
from scipy import stats
from scipy.special import expit

from helpers import report
from helpers.columns import Sampling
from helpers.inputs import check_inputs
from helpers.reporting import evidence


def calibrated(rows=2000, offset=0, seed=0):
    rng = np.random.default_rng(seed)
    risk = expit(rng.normal(offset, 2, rows))
    return rng.random(rows) < risk, risk


Y, RISK = calibrated()


def test_a_sound_model_gets_only_the_reminder():
    (finding,) = report(Y, RISK).findings
    assert finding.startswith("A threshold picked on these rows")


@pytest.mark.parametrize(
    ("y", "scores", "words", "chapter"),
    [
        (Y, 1 - RISK, "may be flipped", 5),
        (Y, np.full(2000, 0.3), "not clearly better than guessing", 11),
        (*calibrated(400, offset=-5), "Too few positives", 11),
        (*calibrated(400, offset=5), "Too few negatives", 11),
        (Y, RISK / 3, "no better than the do-nothing", 1),
        (Y, RISK**3, "badly calibrated", 12),
        (Y, np.maximum(RISK, 1 - RISK), "confidence in whichever", 4),
        (Y, np.sign(RISK - 0.5), "at most two values", 5),
        (Y, RISK / 3, "Nothing is flagged", 3),
        (Y, RISK * 10, "No confusion matrix", 4),
        (Y, RISK > 0.5, "hard predictions", 5),
        (Y, RISK < 0.5, "may be flipped", 5),
        (Y, 0.1 + 0.8 * Y + RISK / 10, "look for a leak", 10),
        (Y, Y, "look for a leak", 10),
        (Y, RISK**9, "Brier score is clearly worse", 12),
        (Y, 0.5 + RISK / 2, "Everything is flagged", 3),
    ],
)
@pytest.mark.filterwarnings("error")
def test_each_finding_names_its_chapter(y, scores, words, chapter):
    result = report(y, scores)
    assert any(
        re.search(f"{words}.*See chapter {chapter}.$", f) for f in result.findings
    )
    assert json.loads(json.dumps(result.to_dict(), allow_nan=False))["n"] == len(y)


@pytest.mark.parametrize("seed", range(4))
def test_each_test_is_the_textbook_one(seed):
    y, risk = calibrated(60, seed=seed)
    cases = check_inputs(y, (risk + np.random.default_rng(0).random(60)).round(1), None)
    theirs = stats.mannwhitneyu(cases.scores[y], cases.scores[~y], use_continuity=False)
    ours = 2 * stats.norm.sf(abs(evidence.beats_guessing(cases)))
    assert np.log(ours) == pytest.approx(np.log(theirs.pvalue), rel=0.03)
    for wins in range(seed + 1, 16):
        right = np.arange(wins + seed) < wins
        expected = stats.binomtest(wins, wins + seed).pvalue < 0.05
        assert evidence.is_more_accurate(right, ~right, Sampling()) == expected


def test_rare_positives_get_enough_digits_and_bins():
    y, risk = calibrated(200_000, offset=-11)
    result = report(y, risk.astype("float32"), threshold=np.float32(0.01))
    assert not re.search(r"\b0\.000\b|1\.000 to 1\.000", repr(result))
    assert result.whole.first.bins["predicted"].is_unique
    assert len(result.whole.first.bins) == 5
    assert json.loads(json.dumps(result.to_dict()))["threshold"] == pytest.approx(0.01)


def test_an_undefined_metric_is_shown_as_undefined():
    result = report(Y, RISK, threshold=2)
    assert re.search(r"\nprecision +undefined", repr(result))
    assert result.to_dict()["precision"]["estimate"] is None


def test_calibration_is_drawn_only_for_probabilities():
    explorer, calibration = report(Y, RISK, threshold=0.333).figures
    assert explorer.controls["threshold"].value == 0.333
    assert calibration.alt.startswith("Calibration")
    assert len(report(Y, RISK * 10).figures) == 1


@pytest.mark.parametrize(
    ("positive", "negative"),
    [(1, 0), (0, 1), (False, True), (-1, 1), (1, 2), (2.0, 1.0), ("fraud", "legit")],
)
def test_predicted_classes_are_read_as_the_labels_are(positive, negative):
    y = np.array([positive] * 3 + [negative])
    predicted = np.array([positive] * 2 + [negative] * 2)
    result = report(y, predicted, pos_label=positive).to_dict()
    assert result["confusion_matrix"] == {"tn": 1, "fp": 0, "fn": 1, "tp": 2}


def test_a_mask_marks_the_flagged_cases_and_bare_floats_are_not_guessed_at():
    y = np.array([0, 0, 0, 1])
    assert report(y, y == 0, pos_label=0).to_dict()["accuracy"]["estimate"] == 1
    with pytest.raises(ValueError, match=r"predicted classes.*probabilities of class"):
        report(y, y.astype(float), pos_label=0)
