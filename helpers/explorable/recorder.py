"""Visit every stop of a figure's controls, and keep the SVG of whatever changes."""

import copy
import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any
from xml.etree.ElementTree import Element

from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure

from helpers.explorable.svg import SLOT, Sheet, serialise, svg_settings


@dataclass(frozen=True)
class Track:
    """One moving artist: its distinct looks, and which of them each stop shows."""

    looks: list[Element]
    at: list[int]


@dataclass(frozen=True)
class Recording:
    """A figure at every stop. Stops count through the last control fastest."""

    panels: list[tuple[Sheet, Element]]  # what stays still, with a slot per track
    tracks: list[Track]
    captions: list[str]

    def svg(self, stop: int) -> str:
        """Return every panel as it looks at one stop."""
        panels = []
        for sheet, still in self.panels:
            drawing = copy.deepcopy(still)
            for slot in drawing.findall(".//g[@data-slot]"):
                track = self.tracks[int(slot.attrib["data-slot"])]
                slot.extend(track.looks[track.at[stop]])
            panels.append(sheet.wrap(drawing))
        return "".join(panels)

    def frames(self) -> list[dict[str, object]]:
        """Return the tracks in the form that the player reads."""
        return [
            {"looks": [serialise(*look) for look in track.looks], "at": track.at}
            for track in self.tracks
        ]


def record(
    figures: Sequence[Figure],
    update: Callable[..., str],
    options: Mapping[str, Sequence[object]],
    start: Mapping[str, object],
) -> Recording:
    """Call `update` with each combination of `options`; leave it at `start`."""
    stops = [
        dict(zip(options, values, strict=True))
        for values in itertools.product(*options.values())
    ]
    update(**start)
    with svg_settings(), ExitStack() as stack:
        panels = [stack.enter_context(_watch(figure)) for figure in figures]

        def visit(stop: Mapping[str, object]) -> tuple[str, list[str]]:
            caption = update(**stop)
            if not isinstance(caption, str) or not caption.strip():
                raise TypeError(
                    "update() must return one sentence that describes the figure, "
                    f"but at {stop} it returned {caption!r}."
                )
            return caption, [look for panel in panels for look in panel.looks(stop)]

        first = visit(start)
        visits = [visit(stop) for stop in stops]
        if not first == visits[stops.index(dict(start))] == visit(start):
            raise ValueError(
                f"update() drew two different figures at {start}. It must depend on "
                "its arguments alone: set everything that it ever changes on every "
                "call, and seed any random numbers inside it."
            )

        tracks: list[Track] = []
        stills = []
        histories = zip(*(looks for _, looks in visits), strict=True)
        for panel in panels:
            slots = {}
            for artist, history in zip(panel.movable, histories, strict=False):
                distinct = {look: n for n, look in enumerate(dict.fromkeys(history))}
                if len(distinct) > 1:
                    slots[artist] = len(tracks)
                    looks = [panel.sheet.tidy(look) for look in distinct]
                    tracks.append(Track(looks, [distinct[look] for look in history]))
            stills.append((panel.sheet, panel.sheet.tidy(panel.draw_without(slots))))
    return Recording(stills, tracks, [caption for caption, _ in visits])


class _Panel:
    """One figure, split into artists that may move and a frame that may not."""

    def __init__(self, figure: Figure) -> None:
        self.sheet = Sheet(figure)
        self.movable: list[Artist] = [*figure.texts]
        for ax in figure.axes:
            self.movable += [*ax.lines, *ax.patches, *ax.collections, *ax.images]
            self.movable += [*ax.texts, ax.title]
        self._frame = self._draw_frame()
        self._arrangement = self._arrange()

    def looks(self, stop: Mapping[str, object]) -> list[str]:
        """Draw each movable artist, after making sure that nothing else changed."""
        # Drawing the frame is slow, so matplotlib's stale flags say when to look.
        if self._arrange() != self._arrangement or (
            any(part.stale for part in self._parts)
            and self._draw_frame() != self._frame
        ):
            raise ValueError(
                f"At {stop}, update() made a change that cannot be recorded. It may "
                "change lines, patches, collections, images, texts and the title, but "
                "not axis limits, ticks, labels, legends or drawing order, and it may "
                "not add or remove artists. Set those up before update() is called."
            )
        # All of them, because an artist can be changed without becoming stale.
        return [self.sheet.draw(artist) for artist in self.movable]

    def draw_without(self, slots: Mapping[Artist, int]) -> str:
        """Draw the figure with a numbered, empty group in place of these artists."""
        try:
            for artist, number in slots.items():
                vars(artist)["draw"] = partial(_draw_slot, number)
            return self.sheet.draw(self.sheet.figure)
        finally:
            for artist in slots:
                del vars(artist)["draw"]

    def _draw_frame(self) -> str:
        frame = self.draw_without(dict.fromkeys(self.movable, 0))
        movable = set(self.movable)
        self._parts = self.sheet.figure.findobj(lambda part: part not in movable)
        for part in self._parts:
            part.stale = False
        return frame

    def _arrange(self) -> list[Any]:
        figure = self.sheet.figure
        return [
            figure.get_children(),
            [artist.get_zorder() for artist in self.movable],
            [(ax.viewLim.bounds, ax.get_children()) for ax in figure.axes],
        ]


@contextmanager
def _watch(figure: Figure) -> Iterator[_Panel]:
    """Keep movable artists from marking their axes stale, which would cry wolf."""
    panel = _Panel(figure)
    callbacks = {artist: artist.stale_callback for artist in panel.movable}
    try:
        for artist in callbacks:
            artist.stale_callback = None
        yield panel
    finally:
        for artist, callback in callbacks.items():
            artist.stale_callback = callback


def _draw_slot(number: int, renderer: RendererBase) -> None:
    renderer.open_group("slot", gid=f"{SLOT}{number}")
    renderer.close_group("slot")
