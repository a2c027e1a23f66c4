"""The interactive figure: a picture with controls, and a drawing for every stop."""

import base64
import gzip
import json
import math
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from html import escape
from typing import Any

import numpy as np
import traitlets
from matplotlib.axes import Axes

from helpers.explorable.controls import Control, control_html, labels_of, values_of
from helpers.explorable.picture import Picture, figure_html, take_figures
from helpers.explorable.recorder import record

MOST_STOPS = 2500


class Explorable(Picture):
    """A matplotlib figure with controls, which also works with no kernel behind it.

    Every stop is drawn in advance, so keep to a few hundred; the limit is 2,500.

    Parameters
    ----------
    axes : Axes or list of Axes
        Already drawn, with everything that `update` will move.
    update : function
        Takes one keyword per control, moves artists, and returns one sentence, the
        caption. It may change lines, patches, collections, images, texts and the
        title. Any other change raises an error.
    alt : str
        What the figure shows, for readers who cannot see it.
    **controls
        A `slider` for each quantity, and ``ipywidgets.ToggleButtons`` for each choice.

    Attributes
    ----------
    controls : dict
        The same ipywidgets, by keyword. Read, set or observe their ``.value``.
    caption : str
        The sentence for the current stop.

    Examples
    --------
    >>> from helpers import slider, style
    >>> ax = style.panel("A line", xlim=(0, 1), ylim=(0, 3))
    >>> (line,) = ax.plot([0, 1], [0, 0])
    >>> def update(slope):
    ...     line.set_ydata([0, slope])
    ...     return f"The line rises by {slope}."
    >>> figure = Explorable(ax, update, alt="A line.", slope=slider([1, 2, 3]))
    >>> figure.controls["slope"].value = 3
    >>> figure.caption
    'The line rises by 3.'
    """

    _still_note = "To move this, run its cell and those above it."
    position = traitlets.List(traitlets.Int()).tag(sync=True)  # an index per control

    def __init__(
        self,
        axes: Axes | Sequence[Axes],
        update: Callable[..., str],
        *,
        alt: str,
        **controls: Control,
    ) -> None:
        _check(controls)
        self.update, self.controls = update, controls
        self.recording = record(
            take_figures(axes),
            update,
            {name: values_of(control) for name, control in controls.items()},
            {name: control.value for name, control in controls.items()},
        )
        self._start = [control.index for control in controls.values()]
        super().__init__(axes, alt=alt, position=self._start)
        for number, control in enumerate(controls.values()):
            control.observe(partial(self._follow_control, number), "index")

    @property
    def caption(self) -> str:
        return self.recording.captions[self._stop]

    @property
    def _stop(self) -> int:
        controls = self.controls.values()
        sizes = [len(labels_of(control)) for control in controls]
        return int(np.ravel_multi_index([c.index for c in controls], sizes))

    def _is_as_drawn(self) -> bool:
        return self.position == self._start  # where the artists were left

    def _follow_control(self, number: int, change: Any) -> None:
        position = list(self.position)
        position[number] = change.new
        self.position = position

    @traitlets.observe("position")
    def _follow_page(self, change: Any) -> None:
        for control, index in zip(self.controls.values(), change.new, strict=True):
            control.index = index

    @cached_property
    def _packed(self) -> str:
        data = {
            "labels": {name: labels_of(c) for name, c in self.controls.items()},
            "tracks": self.recording.frames(),
            "captions": self.recording.captions,
        }
        return base64.b64encode(gzip.compress(json.dumps(data).encode())).decode()

    def to_html(self) -> str:
        inputs = "".join(control_html(*item) for item in self.controls.items())
        # The longest caption reserves room, so that the slider never jumps.
        longest = escape(max(self.recording.captions, key=len))
        form = (
            f'<form class="xp-form" autocomplete="off" data-recording="{self._packed}">'
            f'<fieldset disabled>{inputs}</fieldset><div class="xp-caption" '
            f'data-longest="{longest}"><p aria-live="polite">{escape(self.caption)}</p>'
            "</div></form>"
        )
        return figure_html(self.recording.svg(self._stop), self.alt, form)

    def __repr__(self) -> str:
        return f"Interactive figure: {self.alt}\n{self.caption}"


def _check(controls: dict[str, Control]) -> None:
    if not controls or not all(isinstance(c, Control) for c in controls.values()):
        raise TypeError(
            "Give each argument of update() a control: slider(stops) for a quantity, "
            "or ipywidgets.ToggleButtons(options=...) for a choice. For a figure "
            "with no controls, use Picture."
        )
    stops = math.prod(len(labels_of(control)) for control in controls.values())
    if not 2 <= stops <= MOST_STOPS:
        raise ValueError(
            f"These controls make {stops:,} stops, and a figure needs between 2 and "
            f"{MOST_STOPS:,}, since each one is drawn in advance."
        )
