"""How often each of a report's findings is made when it should be, and when not."""

import numpy as np
import pandas as pd
from scipy.special import expit, logit, ndtri

from helpers.inputs import check_inputs
from helpers.reporting.two_classes import Binary, Model
from helpers.tallies import Ladder


def ranking(auc, positives, rows):
    def draw(rng):
        y = np.arange(rows) < positives
        return y, rng.normal(2**0.5 * ndtri(auc) * y), {}

    return draw


def risks(prevalence, rows, slope=1, keep=1, group=1):
    """The true log-odds are stretched by `slope`, and moved to keep their mean."""

    def draw(rng):
        odds = np.repeat(rng.normal(logit(prevalence) - 0.5, 1.2, rows // group), group)
        y = np.repeat(rng.random(rows // group), group) < expit(odds)
        claimed = slope * odds
        for _ in range(8):
            claimed += logit(expit(odds).mean()) - logit(expit(claimed).mean())
        kept = y | (rng.random(rows) < 1 / keep)
        sampling = {"sample_weight": np.where(y, 1, keep)[kept]} if keep > 1 else {}
        if group > 1:
            sampling["groups"] = np.arange(rows) // group
        return y[kept], expit(claimed)[kept], sampling

    return draw


def flags(wins, losses, rows):
    """A model that differs from doing nothing on so many rows, on average."""

    def draw(rng):
        y = np.arange(rows) < rows // 10
        chance = np.where(y, wins / y.sum(), losses / (~y).sum())
        return y, 0.1 + 0.8 * (rng.random(rows) < chance), {}

    return draw


def repeated(draw, times=5):
    def draw_groups(rng):
        y, scores, _ = draw(rng)
        groups = np.repeat(np.arange(len(y)), times)
        return y[groups], scores[groups], {"groups": groups}

    return draw_groups


GUESSING, FLIPPED, BASELINE = (
    "not clearly better than guessing",
    "flipped",
    "do-nothing",
)
CALIBRATION, BRIER, LEAK = "badly calibrated", "Brier", "leak"
# The finding, whether it is called for, and the situation.
SITUATIONS = {
    (GUESSING, False, "AUC 0.75, 15 positives in 500"): ranking(0.75, 15, 500),
    (GUESSING, False, "AUC 0.8, 10 positives in 500"): ranking(0.8, 10, 500),
    (GUESSING, True, "useless, 15 positives in 500"): ranking(0.5, 15, 500),
    (GUESSING, True, "useless, 60 groups"): repeated(ranking(0.5, 20, 60)),
    (FLIPPED, False, "useless, 50 positives in 500"): ranking(0.5, 50, 500),
    (FLIPPED, True, "AUC 0.25, 15 positives in 500"): ranking(0.25, 15, 500),
    (BASELINE, False, "15 wins and no losses in 10,000"): flags(15, 0, 10_000),
    (BASELINE, True, "20 wins and 20 losses in 1,000"): flags(20, 20, 1000),
    (BASELINE, True, "the same, in groups"): repeated(flags(20, 20, 1000)),
    (CALIBRATION, False, "calibrated, 40 rows"): risks(0.4, 40),
    (CALIBRATION, False, "calibrated, 1% of 5,000"): risks(0.01, 5000),
    (CALIBRATION, False, "calibrated, 1 negative in 20 kept"): risks(
        0.02, 5000, keep=20
    ),
    (CALIBRATION, False, "calibrated, 60 groups"): risks(0.3, 600, group=10),
    (CALIBRATION, True, "log-odds times 0.3, 1% of 50,000"): risks(0.01, 50_000, 0.3),
    (CALIBRATION, True, "log-odds doubled, 0.2% of 50,000"): risks(0.002, 50_000, 2),
    (CALIBRATION, True, "log-odds doubled, 40% of 1,000"): risks(0.4, 1000, 2),
    (CALIBRATION, True, "log-odds doubled, 1,000 groups"): risks(0.4, 5000, 2, group=5),
    (BRIER, False, "calibrated, 1% of 1,000"): risks(0.01, 1000),
    (BRIER, False, "calibrated, 60 groups"): risks(0.1, 600, group=10),
    (BRIER, True, "log-odds tripled, 1% of 50,000"): risks(0.01, 50_000, 3),
    (LEAK, False, "AUC 0.95, 50 positives in 500"): ranking(0.95, 50, 500),
    (LEAK, False, "AUC 0.95, 10 positives in 100"): ranking(0.95, 10, 100),
    (LEAK, True, "AUC 0.999, 50 positives in 500"): ranking(0.999, 50, 500),
}


def error_rate(situation, count):
    """Return the share of false alarms, or of misses if the finding is called for."""
    words, called_for, _ = situation
    rng, wrong = np.random.default_rng(list(SITUATIONS).index(situation)), []
    while len(wrong) < count:
        y, scores, sampling = SITUATIONS[situation](rng)
        if y.any():
            cases = check_inputs(y, scores, None, **sampling)
            # No finding uses an interval, so the bootstrap is skipped for speed.
            auc = Ladder(cases, []).estimates["roc_auc"]
            metrics = pd.DataFrame({"estimate": {"roc_auc": auc}})
            found = Binary(
                metrics, cases, Model.of(cases, None), True, [False]
            ).findings
            wrong.append(any(words in text for text in found) != called_for)
    return np.mean(wrong)


if __name__ == "__main__":
    for situation in SITUATIONS:
        print(*situation, f"{error_rate(situation, 1000):.1%}", sep=" | ", flush=True)
