"""A figure's controls: ipywidgets in Python, and plain form inputs on the page."""

from collections.abc import Iterable, Mapping
from html import escape
from numbers import Real
from typing import Any, TypeAlias

import ipywidgets
import numpy as np
import traitlets

Control: TypeAlias = ipywidgets.SelectionSlider | ipywidgets.ToggleButtons


class _NearestStop(traitlets.Any):
    """A slider's value, which may be set to a number between two stops."""

    def validate(self, control: Any, wanted: Any) -> Any:
        if wanted is None:  # while the slider is being made
            return None
        if not isinstance(wanted, Real) or not np.isfinite(float(wanted)):
            raise traitlets.TraitError(f"A slider takes a number, not {wanted!r}.")
        return min(values_of(control), key=lambda stop: abs(stop - wanted))


class _Slider(ipywidgets.SelectionSlider):  # type: ignore[misc]
    value = _NearestStop(None)


def slider(
    stops: Iterable[float],
    *,
    start: float | None = None,
    label: str = "",
    fmt: str = "",
) -> ipywidgets.SelectionSlider:
    """Make an ipywidgets slider that stops only at the given numbers.

    Setting its ``.value`` to any other number moves it to the nearest stop.

    Parameters
    ----------
    stops : iterable of numbers
    start : number, optional
        One of the stops; the first by default.
    label : str, optional
        Shown beside the slider. By default an `Explorable` uses its keyword.
    fmt : str, optional
        A format for the stops, such as ".0%".

    Examples
    --------
    >>> slider([0.01, 0.1, 0.5], start=0.1, fmt=".0%").label
    '10%'
    """
    values = [np.asarray(stop).item() for stop in stops]
    if start is not None and start not in values:
        raise ValueError(
            f"start={start} is not one of the stops. For exact decimals, write "
            "np.arange(101) / 100 rather than np.linspace(0, 1, 101)."
        )
    options = [(format(value, fmt or ".15g"), value) for value in values]
    index = 0 if start is None else values.index(start)
    return _Slider(options=options, index=index, description=label)


def labels_of(control: Control) -> list[str]:
    return [str(label) for label, _ in _pairs(control.options)]


def values_of(control: Control) -> list[Any]:
    return [value for _, value in _pairs(control.options)]


def _pairs(options: Any) -> list[Any]:
    """Read the three shapes of options that ipywidgets documents."""
    if isinstance(options, Mapping):
        return list(options.items())
    if all(isinstance(o, list | tuple) and len(o) == 2 for o in options):
        return list(options)
    return [(option, option) for option in options]


def control_html(name: str, control: Control) -> str:
    """Native inputs, because ipywidgets' slider has no name for a screen reader."""
    title = escape(control.description or name.replace("_", " "))
    labels = [escape(label) for label in labels_of(control)]
    # Without this attribute JupyterLab takes the arrow keys for itself.
    common = f'name="{escape(name)}" data-lm-suppress-shortcuts="true"'
    if isinstance(control, ipywidgets.SelectionSlider):
        now = labels[control.index]
        return (
            f'<label class="xp-control"><span>{title}</span><input type="range" '
            f'{common} max="{len(labels) - 1}" value="{control.index}" '
            f'aria-label="{title}" aria-valuetext="{now}"><span aria-hidden="true" '
            f'style="width:{max(map(len, labels)) + 1}ch">{now}</span></label>'
        )
    buttons = "".join(
        f'<label class="xp-choice"><input type="radio" {common} value="{index}"'
        f"{' checked' * (index == control.index)}>{label}</label>"
        for index, label in enumerate(labels)
    )
    return (
        f'<div class="xp-control xp-choices" role="radiogroup" aria-label="{title}">'
        f"<span>{title}</span>{buttons}</div>"
    )
