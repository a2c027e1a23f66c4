"""Where a threshold slider should stop, for scores on any scale."""

from itertools import pairwise

import numpy as np
from matplotlib.ticker import MaxNLocator

from helpers.columns import Floats
from helpers.thresholds import Ranked

# Even stops are kept while they leave at most this share of the positive-negative
# pairs unseparated: more would hide a visible piece of the ROC curve in one step.
MOST_HIDDEN = 0.1


def choose_stops(ranked: Ranked) -> tuple[Floats, bool]:
    """Return about 100 round, rising thresholds, and whether they are evenly spaced."""
    low = float(min(ranked.negatives[0], ranked.positives[0]))
    high = float(max(ranked.negatives[-1], ranked.positives[-1]))
    hundredths = np.arange(101) / 100
    if low >= 0 and high <= 1 and (high - low >= 0.25 or high == low):
        candidates = [hundredths, _even(low, high)]
    else:
        candidates = [_even(low, high)]
    uneven = _by_rank(ranked, high)
    # Tied scores hide pairs from any stops, so judge against the best available.
    allowed = _hidden(ranked, uneven) + MOST_HIDDEN
    for stops in candidates:
        if _hidden(ranked, stops) <= allowed:
            return stops, True
    return uneven, False


def sample_scores(ranked: Ranked, count: int) -> Floats:
    """Return `Ranked.sample` as the decimals that a person would type."""
    # Through text, so that float32 0.7 becomes 0.7 and not 0.699999988.
    return ranked.sample(count).astype(str).astype(float)


def _hidden(ranked: Ranked, stops: Floats) -> float:
    table = ranked.table(np.r_[-np.inf, stops, np.inf])
    return float(np.diff(table["recall"]) @ np.diff(table["fpr"]))


def _even(low: float, high: float) -> Floats:
    margin = (high - low) / 1000 or abs(high) / 10 or 1  # so the last flags nothing
    ticks = MaxNLocator(125, steps=[1, 2, 5, 10]).tick_values(low, high + margin)
    decimals = 1 - int(np.floor(np.log10(ticks[1] - ticks[0])))
    return np.array([round(float(tick), decimals) + 0.0 for tick in ticks])


def _by_rank(ranked: Ranked, high: float) -> Floats:
    scores = [*sample_scores(ranked, 50), high + (abs(high) / 10 or 1)]
    first = _roundest(scores[0] - (abs(scores[0]) or 1), scores[0])
    return np.array([first, *(_roundest(*gap) for gap in pairwise(scores))])


def _roundest(below: float, above: float) -> float:
    """Return a number with few digits that flags `above` but not `below`."""
    middle = below / 2 + above / 2
    rounded = (float(f"{middle:.{digits}g}") for digits in range(1, 17))
    return next((number for number in rounded if below < number <= above), above)
