"""The chapters' exercises. Each chapter keeps its own in a file named ``ch*.py``."""

import difflib
import importlib
import pkgutil
import re
from functools import cache

from helpers.exercises.definition import Exercise


@cache
def all_exercises() -> dict[str, Exercise]:
    modules = [
        importlib.import_module(f"{__name__}.{module.name}")
        for module in pkgutil.iter_modules(__path__)
        if re.match(r"ch\d\d_", module.name)
    ]
    return {item.name: item for module in modules for item in module.EXERCISES}


def exercise(name: str) -> Exercise:
    """Fetch an exercise by name.

    Returns
    -------
    Exercise
        ``.check(answer)`` tries your function on several cases and says what it
        found. ``.hint()`` and ``.solution()`` give help.

    Examples
    --------
    >>> def accuracy(y_true, y_pred):
    ...     return (y_true == y_pred).mean()
    >>> exercise("accuracy").check(accuracy).status
    'correct'
    """
    exercises = all_exercises()
    if name not in exercises:
        nearest = difflib.get_close_matches(str(name), exercises, cutoff=0)
        raise ValueError(
            f"There is no exercise called {name!r}. The nearest names are: "
            f"{', '.join(nearest)}."
        )
    return exercises[name]
