"""Find the known mistake whose outputs an answer's match."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from helpers.exercises.attempts import Attempt, is_defined
from helpers.exercises.values import Numbers, as_numbers

Results = list[Numbers | None]  # for each case; None where it gave no numbers
Equal = Callable[[Numbers | None, Numbers | None], bool]
Mistakes = Iterable[tuple[str, Sequence[Any]]]


def diagnose(
    attempts: Sequence[Attempt],
    failed: Sequence[int],
    expected: Sequence[Any],
    mistakes: Mistakes,
    equal: Equal,
) -> tuple[str, int] | None:
    """Return the diagnosis that fits best, and the first failed case that shows it."""
    results = [each.numbers for each in attempts]
    # A result that is only rounded, or in spare brackets, shows no other mistake.
    telling = [
        n for n in failed if not _resembles(results[n], as_numbers(expected[n]), equal)
    ]
    near = []
    for diagnosis, outputs in mistakes:
        mistaken = list(map(as_numbers, outputs))
        if all(map(equal, results, mistaken)) or all(map(_raised, attempts, outputs)):
            # An error or NaN shows a mistake less well than a wrong number does.
            return diagnosis, min(failed, key=lambda n: not is_defined(results[n]))
        fits = [
            _resembles(*pair, equal) for pair in zip(results, mistaken, strict=True)
        ]
        odd = [(results[n], mistaken[n]) for n, fit in enumerate(fits) if not fit]
        showing = [n for n in telling if fits[n]]
        if showing and _can_be_excused(odd, len(results)):
            near.append((len(odd), diagnosis, showing[0]))
    return min(near, key=lambda fit: fit[0])[1:] if near else None


def _raised(attempt: Attempt, output: Any) -> bool:
    return isinstance(output, str) and attempt.recorded() == output


def _resembles(got: Numbers | None, wanted: Numbers | None, equal: Equal) -> bool:
    """Are they equal, but for spare brackets or rounding?"""
    if got is None or wanted is None:
        return False
    if got.size == wanted.size == 0:
        return True
    forms = [wanted, *(wanted.round(decimals) for decimals in range(2, 6))]
    return any(equal(got.squeeze(), form.squeeze()) for form in forms)


def _can_be_excused(
    pairs: Sequence[tuple[Numbers | None, Numbers | None]], cases: int
) -> bool:
    """Two people who make one mistake may handle an awkward case differently.

    So a few cases may disagree, if in each of them one side has no defined result.
    """
    if any(is_defined(ours) and is_defined(theirs) for ours, theirs in pairs):
        return False
    one_sided = sum(ours is not None or theirs is not None for ours, theirs in pairs)
    return one_sided <= cases / 3
