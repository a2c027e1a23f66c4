"""A figure that holds still: an ipywidget in JupyterLab, and plain HTML on the site."""

import base64
import io
import os
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any

import anywidget
import numpy as np
import traitlets
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from PIL import Image, ImageDraw

from helpers.explorable.svg import Sheet, svg_settings

HERE = Path(__file__).parent
PLAYER_JS = (HERE / "player.js").read_text(encoding="utf-8")
PLAYER_CSS = (HERE / "player.css").read_text(encoding="utf-8")
PAGE_JS = (
    f'{PLAYER_JS}document.querySelectorAll(".xp-form")'
    ".forEach((form) => mountExplorable(form));\n"
)
# The site's build sets this for its kernels. Notebooks get a widget instead of HTML,
# because JupyterLab strips the SVG out of a notebook that it does not yet trust.
FOR_SITE = "CLASSIFIER_COURSE_SITE"
PNG_DPI = 150
ROW_INCHES = 9.1
NOTE_PIXELS = 50
SCREEN_DPI = 88

Bundle = tuple[dict[str, Any], dict[str, Any]]


class Picture(anywidget.AnyWidget):
    """Show matplotlib axes with a description for readers who cannot see them.

    The panels follow the light or dark theme, and stack on a phone.

    Parameters
    ----------
    axes : Axes or list of Axes
    alt : str
        What the figure shows, including its finding.

    Examples
    --------
    >>> from helpers import style
    >>> ax = style.panel("Squares grow", xlabel="x", ylabel="x squared")
    >>> _ = ax.plot([0, 1, 2], [0, 1, 4])
    >>> Picture(ax, alt="A curve that rises ever faster.")
    Figure: A curve that rises ever faster.
    """

    _esm = PLAYER_JS + (HERE / "widget.js").read_text(encoding="utf-8")
    _css = PLAYER_CSS
    _still_note = ""  # written under the picture that stands in for the widget
    markup = traitlets.Unicode().tag(sync=True)

    def __init__(self, axes: Axes | Sequence[Axes], *, alt: str, **state: Any) -> None:
        self.figures, self.alt = take_figures(axes), alt
        super().__init__(markup=self.to_html(), **state)

    def __repr__(self) -> str:
        return f"Figure: {self.alt}"

    def _repr_mimebundle_(self, **kwargs: Any) -> Bundle:
        # The text stands in for the figure in a notebook that has not been run yet.
        text = {"text/plain": f"[Run this cell to draw it] {self!r}"}
        if os.environ.get(FOR_SITE):
            return {"text/html": self.to_html(), **text}, {}
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        if self._is_as_drawn():  # for viewers with no widgets
            png, png_metadata = png_bundle(self.figures, self.alt, self._still_note)
            data, metadata = data | png, metadata | png_metadata
        return data | text, metadata

    def _is_as_drawn(self) -> bool:
        """Do the artists show what the page does?"""
        return True

    def to_html(self) -> str:
        """Return the figure for a page that also has `PLAYER_CSS` and `PAGE_JS`."""
        with svg_settings():
            sheets = [Sheet(figure) for figure in self.figures]
            svg = "".join(s.wrap(s.tidy(s.draw(s.figure))) for s in sheets)
        return figure_html(svg, self.alt)


def take_figures(axes: Axes | Sequence[Axes]) -> list[Figure]:
    """Return the figures that hold these axes, and keep pyplot from showing them."""
    given = np.ravel(np.array(axes, dtype=object))
    if not given.size or not all(isinstance(ax, Axes) for ax in given):
        raise TypeError(
            f"Expected matplotlib axes or a list of them, but got {axes!r}. "
            "style.panel() makes one."
        )
    figures = list(dict.fromkeys(ax.get_figure(root=True) for ax in given))
    for figure in figures:
        if figure.canvas.manager is not None:
            from matplotlib import pyplot  # slow to import, and only needed here

            pyplot.close(figure)
    return figures


def figure_html(svg: str, alt: str, controls: str = "") -> str:
    # The "ignore" classes keep MathJax from reading dollar signs as maths.
    return (
        '<div class="xp tex2jax_ignore mathjax_ignore"><div class="xp-panels" '
        f'role="img" aria-label="{escape(alt)}">{svg}</div>{controls}</div>'
    )


def png_bundle(figures: Sequence[Figure], alt: str, note: str) -> Bundle:
    """Lay the figures out in rows, as a wide page would, in one image."""
    placed = []
    left = top = width = height = 0
    for figure in figures:
        buffer = io.BytesIO()
        figure.savefig(buffer, format="tiff", dpi=PNG_DPI, facecolor="white")
        image = Image.open(buffer)
        if left and left + image.width > ROW_INCHES * PNG_DPI:
            left, top = 0, height
        placed.append((image, (left, top)))
        left += image.width
        width, height = max(width, left), max(height, top + image.height)
    page = Image.new("RGB", (width, height + (NOTE_PIXELS if note else 0)), "white")
    if note:
        middle = (width / 2, height + NOTE_PIXELS / 2)
        size = min(24, 2 * width / len(note))  # a letter is about half as wide as high
        ImageDraw.Draw(page).text(middle, note, "black", anchor="mm", font_size=size)
    for image, corner in placed:
        page.paste(image, corner)
    buffer = io.BytesIO()
    page.save(buffer, "png")
    return (
        {"image/png": base64.b64encode(buffer.getvalue()).decode()},
        {"image/png": {"width": width * SCREEN_DPI // PNG_DPI, "alt": alt}},
    )
