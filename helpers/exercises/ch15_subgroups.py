"""Exercises for chapter 15."""

import numpy as np

from helpers.exercises.cases import Array, digits
from helpers.exercises.definition import Exercise


def group_fpr(y_true: Array, flagged: Array, group: Array) -> float:
    return flagged[group & ~y_true].mean()


def recall_gap(y_true: Array, flagged: Array, groups: Array) -> float:
    recalls = [flagged[y_true & (groups == name)].mean() for name in np.unique(groups)]
    return max(recalls) - min(recalls)


def forced_fpr(base_rate: float, recall: float, precision: float) -> float:
    true_alarms = base_rate * recall
    false_alarms = true_alarms * (1 - precision) / precision
    return false_alarms / (1 - base_rate)


_PEOPLE = [
    (digits(truth) == 1, digits(flags) == 1, np.array(list(groups)))
    for truth, flags, groups in [
        ("110010", "101110", "aaaabb"),
        ("100011010", "110001110", "aaaabbbbb"),
        ("110001101110", "101001111000", "aaaaabbbcccc"),
        ("1101011010", "1011100011", "bacaabcacb"),
        ("1110100", "0101110", "cabacba"),
        ("11111001", "11100100", "aabbcacb"),
    ]
]


def _flawed(y_true: Array, flagged: Array, group: Array) -> float:
    false_alarms = flagged & ~y_true & group
    return false_alarms.sum() / group.sum()


EXERCISES = [
    Exercise(
        group_fpr,
        cases=[{"y_true": y, "flagged": f, "group": g == "a"} for y, f, g in _PEOPLE],
        clue="Who in the group could have been a false alarm?",
        flawed=_flawed,
        mistakes={
            "You divided by everyone's negatives. Use only the group's.": (
                lambda y, flagged, group: (flagged & group)[~y].mean()
            ),
            "This is everyone's false positive rate. Look only at the group.": (
                lambda y, flagged, group: flagged[~y].mean()
            ),
            "You divided by the group's flags. Divide by its real negatives.": (
                lambda y, flagged, group: (~y)[group & flagged].mean()
            ),
            "You divided by the group's positives. Divide by its negatives.": (
                lambda y, flagged, g: (flagged & ~y & g).sum() / (y & g).sum()
            ),
            "The flaw is still there: you divide by the whole group, though only "
            "some of them could be false alarms.": _flawed,
            "You divided all the group's flags by its negatives. Count only the "
            "false alarms.": (
                lambda y, flagged, g: (flagged & g).sum() / (~y & g).sum()
            ),
        },
    ),
    Exercise(
        recall_gap,
        cases=[{"y_true": y, "flagged": f, "groups": g} for y, f, g in _PEOPLE],
        clue="For each name in np.unique(groups), take the mean of flagged over that "
        "group's positives. Then subtract the smallest from the largest.",
        mistakes={
            "This is the gap in the share flagged. Recall looks only at positives.": (
                lambda y, flagged, groups: recall_gap(y | True, flagged, groups)
            ),
            "This is the gap in precision. Divide by each group's real positives.": (
                lambda y, flagged, groups: recall_gap(flagged, y, groups)
            ),
            "You compared only the first two groups. There may be more.": (
                lambda y, f, g: recall_gap(y[g < "c"], f[g < "c"], g[g < "c"])
            ),
            "You divided each group's true positives by its size. Divide by its real "
            "positives.": (
                lambda y, flagged, groups: recall_gap(y | True, y & flagged, groups)
            ),
            "This is the gap in the false positive rate. Recall looks at the "
            "positives.": lambda y, flagged, groups: recall_gap(~y, flagged, groups),
        },
    ),
    Exercise(
        forced_fpr,
        cases=[
            {"base_rate": 0.2, "recall": 0.5, "precision": 0.5},
            {"base_rate": 0.4, "recall": 0.6, "precision": 0.8},
            {"base_rate": 0.05, "recall": 0.9, "precision": 0.3},
        ],
        clue="True alarms are base_rate times recall. Dividing them by the precision "
        "gives all the alarms. What share of the negatives are the false ones?",
        mistakes={
            "This is the false alarms' share of the whole group. Divide by the share "
            "that is negative.": lambda base, r, p: forced_fpr(base, r, p) * (1 - base),
            "This is the share of flags that are false, not the share of negatives "
            "that are flagged.": lambda base, r, p: 1 - p,
            "This counts all the flags. Subtract the true ones.": (
                lambda base, r, p: base * r / p / (1 - base)
            ),
            "The base rate has dropped out of your result. The false alarms are a "
            "share of the whole group: divide them by the share that is negative.": (
                lambda base, r, p: forced_fpr(0.5, r, p)
            ),
            "1 - precision is the false share of all the alarms, not of the true "
            "ones. Find all the alarms first.": (
                lambda base, r, p: base * r * (1 - p) / (1 - base)
            ),
            "The ratio is upside down: there are 1 - precision false alarms for "
            "every precision true ones.": (
                lambda base, r, p: forced_fpr(base, r, 1 - p)
            ),
        },
    ),
]
