"""Compare a recorded figure with what matplotlib draws when it draws everything.

Both are reduced to a flat list of marks, by code that shares nothing with the
recorder's own tidying.
"""

import io
import itertools
import re

import numpy as np
from lxml import etree
from matplotlib.text import Text

from helpers.explorable.controls import values_of
from helpers.explorable.svg import IMAGE_DPI, svg_settings

NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:e[-+]?\d+)?")


def sampled_stops(explorable):
    """Yield the first, the last and three inner stops, with their arguments."""
    values = [values_of(control) for control in explorable.controls.values()]
    stops = list(itertools.product(*values))
    for share in (0.71, 0, 1, 0.23, 0.48):  # out of order, as a reader might go
        stop = round(share * (len(stops) - 1))
        yield stop, dict(zip(explorable.controls, stops[stop], strict=True))


def assert_equals_full_redraw(explorable):
    for stop, arguments in sampled_stops(explorable):
        assert explorable.recording.captions[stop] == explorable.update(**arguments)
        played = etree.fromstring(f"<all>{explorable.recording.svg(stop)}</all>")
        for figure, panel in zip(explorable.figures, played, strict=True):
            out = io.BytesIO()
            with svg_settings():
                figure.savefig(out, format="svg", dpi=IMAGE_DPI)
            ours, theirs = marks(panel), marks(etree.fromstring(out.getvalue()))
            assert len(ours) == len(theirs) > 0, arguments
            for mine, full in zip(ours, theirs, strict=True):
                assert mine[:2] == full[:2], arguments
                np.testing.assert_allclose(mine[2], full[2], atol=0.006)


def marks(root):
    by_id = {element.get("id"): element for element in root.iter("{*}*")}

    def describe(element):
        parts = []
        for key, value in element.items():
            key = etree.QName(key).localname
            if key in ("id", "data-slot"):
                continue
            for target in re.findall(r"(?:^|url\()#(\w[\w-]+)", value):
                if target in by_id:
                    inside = [describe(part) for part in by_id[target].iter("{*}*")]
                    value = value.replace(f"#{target}", " ".join(inside))
            parts.append(f"{key}={value}")
        text = " ".join(" ".join(sorted(parts)).split())
        return text.replace("currentColor", "#000000").replace(
            "var(--xp-paper)", "#ffffff"
        )

    def walk(element, inherited):
        tag = etree.QName(element).localname
        if tag in ("defs", "metadata"):
            return
        described = f"{inherited} {describe(element)}".strip()
        if tag != "g":
            numbers = [float(number) for number in NUMBER.findall(described)]
            words = (element.text or "").strip()
            yield (tag, words), NUMBER.sub("N", described), numbers
        for child in element.iterchildren("{*}*"):
            yield from walk(child, described)

    return [mark for child in root.iterchildren("{*}*") for mark in walk(child, "")]


def cut_off_text(figure):
    """Return the words that a reader would see running off the edge of a panel."""
    drawn, draw = [], Text.draw

    def note(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text():
            box = text.get_window_extent(renderer)
            page = figure.bbox.padded(1)
            if not (page.contains(*box.p0) and page.contains(*box.p1)):
                drawn.append(text.get_text())

    figure.draw_without_rendering()
    Text.draw = note
    try:
        figure.draw_without_rendering()
    finally:
        Text.draw = draw
    return drawn
