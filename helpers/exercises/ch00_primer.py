"""Exercises for the primer."""

import numpy as np

from helpers.exercises.cases import Array
from helpers.exercises.definition import Exercise


def share_at_least(values: Array, limit: float) -> float:
    return (values >= limit).mean()


EXERCISES = [
    Exercise(
        share_at_least,
        cases=[
            {"values": np.array([1, 5, 9, 12]), "limit": 4},
            {"values": np.array([3, 4, 4, 1, 0]), "limit": 4},
            {"values": np.array([0.2, 0.9, 0.1, 0.7, 0.6, 0.8]), "limit": 0.5},
            {"values": np.array([-3, -1, -2]), "limit": -2},
            {"values": np.array([1, 2, 6, 0, 3, 5, 2]), "limit": 7},
        ],
        clue="Make a mask with >=, then take the mask's mean.",
        mistakes={
            "This is a count. For a share, take the mask's mean, not its sum.": (
                lambda values, limit: (values >= limit).sum()
            ),
            "A value equal to the limit should count too: use >=, not >.": (
                lambda values, limit: (values > limit).mean()
            ),
            "This is the mean of the chosen values. Take the mean of the mask.": (
                lambda values, limit: values[values >= limit].mean()
            ),
            "This is the share that is at most the limit. At least means >=.": (
                lambda values, limit: (values <= limit).mean()
            ),
            "This is the share that is below the limit. At least means >=.": (
                lambda values, limit: (values < limit).mean()
            ),
            "This is the mask itself. Its mean is the share that is True.": (
                lambda values, limit: values >= limit
            ),
            "This is a percentage. Return a share between 0 and 1.": (
                lambda values, limit: 100 * share_at_least(values, limit)
            ),
            "These are the chosen values. Their share is the mean of the mask.": (
                lambda values, limit: values[values >= limit]
            ),
        },
    ),
]
