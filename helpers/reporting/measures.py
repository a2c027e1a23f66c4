"""What a report measured, and the plain findings that follow from it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import bdtr, bdtrc

from helpers.inputs import Scored

FEW = 30  # below this many cases of a class, one case moves its rate by over 3 points


@dataclass(frozen=True)
class Measures:
    cases: Scored
    pos_label: object
    threshold: float | None
    metrics: pd.DataFrame  # estimate, low and high
    counts: dict[str, int] | None  # with a threshold
    bins: pd.DataFrame | None  # for probabilities: predicted, observed and cases
    brier: float | None

    @property
    def n(self) -> int:
        return len(self.cases.scores)

    @property
    def positives(self) -> int:
        return int(self.cases.is_positive.sum())

    @property
    def prevalence(self) -> float:
        return self.positives / self.n

    @property
    def baseline(self) -> float:
        """The accuracy of always answering with the more common class."""
        return max(self.positives, self.n - self.positives) / self.n


def findings(m: Measures) -> list[str]:
    """Say what a careful reader would want to check, and where it is explained."""
    found = []
    auc, auc_low, auc_high = m.metrics.loc["roc_auc"].to_numpy()
    if m.cases.are_hard:
        found.append(
            "No AUC: these are hard predictions, which have no ranking to measure. "
            "Save the model's scores to get the curves. See chapter 5."
        )
    lowest, highest = m.cases.scores.min(), m.cases.scores.max()
    if not m.cases.are_hard and np.isin(m.cases.scores, [lowest, highest]).all():
        found.append(
            "The scores take at most two values. If they are predicted classes, the "
            "AUC is only the balanced accuracy. See chapter 5."
        )
    if auc < 0.5:
        found.append(
            "The AUC is under 0.5, so the positive class or the score column may be "
            "flipped. See chapter 5."
        )
    if auc_low <= 0.5 <= auc_high:
        found.append(
            "The ranking is not clearly better than guessing: the AUC's interval "
            "includes 0.5. See chapter 11."
        )
    for name, count in [("positives", m.positives), ("negatives", m.n - m.positives)]:
        if count < FEW:
            found.append(
                f"Too few {name}: with only {count}, read the intervals and not the "
                "estimates. See chapter 11."
            )
    if m.counts is None:
        found.append(
            "No confusion matrix: the scores are not probabilities, so there is no "
            "default threshold. Give one with --threshold, or threshold= in Python. "
            "See chapter 4."
        )
    else:
        if m.counts["tp"] + m.counts["fp"] == 0:
            found.append(
                "Nothing is flagged, so precision is undefined. Check that the "
                "threshold is on the same scale as the scores. See chapter 3."
            )
        accuracy, accuracy_low, _ = m.metrics.loc["accuracy"].to_numpy()
        if accuracy_low <= m.baseline:
            verdict = "no better" if accuracy <= m.baseline else "not clearly better"
            found.append(
                f"The accuracy is {verdict} than the do-nothing baseline. That matters "
                "if both mistakes cost about the same. See chapter 1."
            )
    if m.bins is not None and _badly_calibrated(m.bins, m.baseline):
        found.append(
            "The scores are badly calibrated: do not read them as chances. "
            "See chapter 12."
        )
    if m.bins is not None and lowest >= 0.5:
        found.append(
            "No score is under 0.5. Check that this is the positive class's "
            "probability, and not the confidence in whichever class was predicted. "
            "See chapter 4."
        )
    if not m.cases.are_hard:
        found.append(
            "A threshold picked on these rows will look too good on them. Choose it "
            "on other rows. See chapter 4."
        )
    return found


def _badly_calibrated(bins: pd.DataFrame, baseline: float) -> bool:
    """Is the gap both too large to ignore and too large to be luck?"""
    gap = (
        (bins["predicted"] - bins["observed"]).abs()
        @ bins["cases"]
        / bins["cases"].sum()
    )
    # A binomial test in each bin, without scipy.stats, which is slow to import.
    n, chance = bins["cases"], bins["predicted"]
    hits = (bins["observed"] * n).round()
    p_value = 2 * np.minimum(bdtr(hits, n, chance), bdtrc(hits - 1, n, chance)).min()
    return bool(gap > min(0.05, (1 - baseline) / 4) and p_value * len(bins) < 0.01)
