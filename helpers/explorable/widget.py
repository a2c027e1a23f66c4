"""The interactive figure: an ipywidget in JupyterLab, and plain HTML on the site."""

import base64
import gzip
import json
import math
import os
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from html import escape
from pathlib import Path
from typing import Any

import anywidget
import numpy as np
import traitlets
from matplotlib.axes import Axes

from helpers.explorable.controls import Control, control_html, labels_of, values_of
from helpers.explorable.picture import (
    FOR_SITE,
    Bundle,
    figure_html,
    png_bundle,
    take_figures,
    text_bundle,
)
from helpers.explorable.recorder import record

HERE = Path(__file__).parent
PLAYER_JS = (HERE / "player.js").read_text(encoding="utf-8")
PLAYER_CSS = (HERE / "player.css").read_text(encoding="utf-8")
PAGE_JS = (
    f'{PLAYER_JS}document.querySelectorAll(".xp-form")'
    ".forEach((form) => mountExplorable(form));\n"
)
MOST_STOPS = 2500


class Explorable(anywidget.AnyWidget):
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

    _esm = PLAYER_JS + (HERE / "widget.js").read_text(encoding="utf-8")
    _css = PLAYER_CSS
    markup = traitlets.Unicode().tag(sync=True)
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
        self.figures = take_figures(axes)
        self.update, self.alt, self.controls = update, alt, controls
        self.recording = record(
            self.figures,
            update,
            {name: values_of(control) for name, control in controls.items()},
            {name: control.value for name, control in controls.items()},
        )
        self._start = [control.index for control in controls.values()]
        super().__init__(position=self._start, markup=self.to_html())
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
        """Return the figure for a page that also has `PLAYER_CSS` and `PAGE_JS`."""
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

    def _repr_mimebundle_(self, **kwargs: Any) -> Bundle:
        text = text_bundle(self)
        if os.environ.get(FOR_SITE):
            return {"text/html": self.to_html(), **text}, {}
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        # For viewers with no widgets. The artists were left at the starting stop.
        if self.position == self._start:
            png, png_metadata = png_bundle(self.figures, self.alt)
            data, metadata = data | png, metadata | png_metadata
        return data | text, metadata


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
