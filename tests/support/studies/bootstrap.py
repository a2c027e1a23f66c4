"""How often each interval holds the truth, for independent rows.

Negatives score N(0, 1) and positives N(shift, spread), so the true value of every
metric is known. Each sample draws its own number of positives.
"""

import itertools

import numpy as np
import pandas as pd
from scipy.stats import binomtest, norm

from helpers import bootstrap_intervals

ROWS = (50, 1000)
PREVALENCES = (0.05, 0.5)
# name: shift, spread, and the step to which scores are rounded down (0 for none)
MODELS = {
    "weak": (0.5, 1, 0),
    "good": (1.5, 1, 0),
    "excellent": (2.6, 1, 0),
    "erratic": (3, 2.5, 0),
    "tied": (1.5, 1, 1),
    "useless": (0, 1, 0),
}
SETTINGS = [
    *itertools.product(ROWS, PREVALENCES, MODELS),
    *itertools.product([2000], [0.005], MODELS),
]
THRESHOLD = 1.0


def true_values(prevalence, model):
    shift, spread, step = MODELS[model]
    cuts = np.arange(20, -20, -(step or 0.001))
    tpr, fpr = norm.sf(cuts, shift, spread), norm.sf(cuts)
    found = prevalence * tpr
    recall, alarm = norm.sf(THRESHOLD, shift, spread), norm.sf(THRESHOLD)
    tp, fp = prevalence * recall, (1 - prevalence) * alarm
    return {
        "roc_auc": np.trapezoid(tpr, fpr),
        "average_precision": np.diff(tpr)
        @ (found / (found + (1 - prevalence) * fpr))[1:],
        "precision": tp / (tp + fp),
        "recall": recall,
        "f1": 2 * tp / (tp + fp + prevalence),
        "fpr": alarm,
        "specificity": 1 - alarm,
        "accuracy": tp + 1 - prevalence - fp,
    }


def samples(rows, prevalence, model, count):
    """Yield `count` samples that hold both classes; no helper accepts any other."""
    shift, spread, step = MODELS[model]
    rng = np.random.default_rng(SETTINGS.index((rows, prevalence, model)))
    while count:
        y = rng.random(rows) < prevalence
        scores = rng.normal(shift * y, np.where(y, spread, 1))
        if 0 < y.sum() < rows:
            count -= 1
            yield y, np.floor(scores / step) * step if step else scores


def coverage(rows, prevalence, model, count):
    """Return the share of samples in which each 95% interval holds the true value."""
    truth, hits = true_values(prevalence, model), []
    for number, (y, scores) in enumerate(samples(rows, prevalence, model, count)):
        table = bootstrap_intervals(y, scores, threshold=THRESHOLD, random_state=number)
        found = int((scores[y] >= THRESHOLD).sum())
        wilson = binomtest(found, int(y.sum())).proportion_ci(method="wilson")
        held = {
            name: low <= truth[name] <= high
            for name, _, low, high in table.dropna().itertuples()
        }
        hits.append(held | {"Wilson": wilson.low <= truth["recall"] <= wilson.high})
    return pd.DataFrame(hits, dtype=float).mean()


if __name__ == "__main__":
    study = {setting: coverage(*setting, count=1000) for setting in SETTINGS}
    table = pd.DataFrame(study).T
    print(table.round(3).to_string())
    print("\nThe lowest over the models:")
    print(table.groupby(level=[0, 1]).min().round(3).to_string())
