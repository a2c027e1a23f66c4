"""What follows from the measurements, in words. chapters/reports.md lists these."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

import numpy as np

from helpers.columns import Mask, Sampling
from helpers.reporting import evidence

if TYPE_CHECKING:
    from helpers.reporting.two_classes import Binary

FEW = 30  # below this many cases of a class, one case moves its rate by over 3 points
NEARLY_PERFECT = 0.99

LEAK = (
    "The result is perfect, or nearly. Unless the task is that easy, look for a leak: "
    "a feature that gives the label away, or test rows that were used in training. "
    "See chapter 10."
)


def of_two_classes(m: "Binary") -> Iterator[str]:
    cases = m.cases
    if not cases.has_both_classes:
        absent = "negatives" if cases.is_positive.any() else "positives"
        yield f"There are no {absent}, so some rates are undefined. See chapter 15."
        return
    yield from _of_ranking(m)
    classes = {"positives": cases.is_positive, "negatives": ~cases.is_positive}
    yield from too_few(classes, cases.sampling)
    yield from _of_flags(m)
    if m.bins is not None:
        yield from _of_probabilities(m)
    if not m.model.is_hard:
        yield (
            "A threshold picked on these rows will look too good on them. Choose it "
            "on other rows. See chapter 4."
        )


def too_few(classes: Mapping[str, Mask], sampling: Sampling) -> Iterator[str]:
    units = "" if sampling.groups is None else " groups that hold any"
    for name, own in classes.items():
        if np.count_nonzero(sampling.by_unit(own)) < FEW:
            yield (
                f"Too few {name}: with under {FEW}{units}, read the intervals and not "
                "the estimates. See chapter 11."
            )


def against_baseline(right: Mask, baseline: Mask, sampling: Sampling) -> Iterator[str]:
    """Both masks mark the rows that were answered correctly."""
    if not evidence.is_more_accurate(right, baseline, sampling):
        ahead = sampling.total(right) > sampling.total(baseline)
        yield (
            f"The accuracy is {'not clearly better' if ahead else 'no better'} than "
            "the do-nothing baseline. That matters if all mistakes cost about the "
            "same. See chapter 1."
        )


def _of_ranking(m: "Binary") -> Iterator[str]:
    scores = m.cases.scores
    quality = m.estimate("roc_auc")
    if m.model.is_hard:
        quality = (m.estimate("recall") + m.estimate("specificity")) / 2
        yield (
            "No AUC: these are hard predictions, which have no ranking to measure. "
            "Save the model's scores to get the curves. See chapter 5."
        )
    elif ((scores == scores.min()) | (scores == scores.max())).all():
        yield (
            "The scores take at most two values. If they are predicted classes, the "
            "AUC is only the balanced accuracy. See chapter 5."
        )
    z = evidence.beats_guessing(m.cases)
    if z < -1.96:
        yield (
            "The model is clearly worse than guessing, so the positive class or the "
            "score column may be flipped. See chapter 5."
        )
    elif z <= 1.96:
        yield "The model is not clearly better than guessing. See chapter 11."
    if quality >= NEARLY_PERFECT and z > 1.96:
        yield LEAK


def _of_flags(m: "Binary") -> Iterator[str]:
    if m.model.threshold is None:
        yield (
            "No confusion matrix: the scores are not probabilities, so there is no "
            "default threshold. Give one with --threshold, or threshold= in Python. "
            "See chapter 4."
        )
        return
    flagged, y = m.cases.flagged(m.model.threshold), m.cases.is_positive
    if flagged.all() or not flagged.any():
        what = (
            "Everything is flagged"
            if flagged.any()
            else "Nothing is flagged, so precision is undefined"
        )
        scale = " Check that the threshold is on the same scale as the scores."
        yield f"{what}.{'' if m.model.is_hard else scale} See chapter 3."
    yield from against_baseline(
        flagged == y, y == (m.prevalence > 0.5), m.cases.sampling
    )


def _of_probabilities(m: "Binary") -> Iterator[str]:
    assert m.bins is not None
    if evidence.is_badly_calibrated(m.bins, 1 - m.baseline):
        yield (
            "The scores are badly calibrated: do not read them as chances. "
            "See chapter 12."
        )
    if evidence.brier_is_worse(m.cases, m.prevalence):
        yield (
            "The Brier score is clearly worse than that of giving every case the "
            "prevalence. See chapter 12."
        )
    if m.model.lowest >= 0.5:
        yield (
            "No score is under 0.5. Check that this is the positive class's "
            "probability, and not the confidence in whichever class was predicted. "
            "See chapter 4."
        )
