"""Draw matplotlib artists as small pieces of SVG that can share a web page."""

import io
import re
import secrets
from contextlib import AbstractContextManager
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import matplotlib
from matplotlib.artist import Artist
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties

TextSizes = dict[tuple[str, FontProperties, Any], tuple[float, float, float]]

SLOT = "slot:"  # a group whose id starts like this is a gap for a moving artist
IMAGE_DPI = 144
_NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])
_DECIMAL = re.compile(r"-?\d+\.\d{3,}")
_REFERENCE = re.compile(r"(?<=url\(#)[^)]+")


def svg_settings() -> AbstractContextManager[None]:
    """Keep text as text, and make equal drawings come out as equal strings."""
    return matplotlib.rc_context(
        {
            "svg.fonttype": "none",
            "svg.hashsalt": "explorable",
            "svg.image_inline": True,
            "image.composite_image": False,
            # Nearly the same widths, and one of the two is on most computers.
            "font.sans-serif": ["DejaVu Sans", "Verdana"],
        }
    )


class _Renderer(RendererSVG):
    """Shares text sizes with others, since matplotlib keeps them for one alone."""

    def __init__(self, figure: Figure, out: io.StringIO, sizes: TextSizes) -> None:
        width, height = figure.bbox.size
        super().__init__(width, height, out, image_dpi=IMAGE_DPI, metadata=_NO_METADATA)
        self._sizes = sizes

    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: Any
    ) -> tuple[float, float, float]:
        key = (s, prop.copy(), ismath)  # a copy, since the font may be changed later
        if (size := self._sizes.get(key)) is None:
            size = super().get_text_width_height_descent(s, prop, ismath)
            self._sizes[key] = size
        return size


class Sheet:
    """One figure's SVG, with the markers and clip paths that its pieces share."""

    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        figure.set_dpi(72)  # SVG is measured in points
        self.width, self.height = (round(float(n), 2) for n in figure.bbox.size)
        self._prefix = f"x{secrets.token_hex(4)}"  # ids must be unique on the page
        self._text_sizes: TextSizes = {}
        self._shared: dict[str, Element] = {}
        # Lay the figure out once, so that the axes stay put while artists move.
        if (engine := figure.get_layout_engine()) is not None:
            engine.execute(figure)
            figure.set_layout_engine("none")

    def draw(self, artist: Artist) -> str:
        """Return matplotlib's own SVG document for this artist alone."""
        out = io.StringIO()
        renderer = _Renderer(self.figure, out, self._text_sizes)
        artist.draw(renderer)
        renderer.finalize()
        return out.getvalue()

    def tidy(self, document: str) -> Element:
        """Turn a document from `draw` into a compact group that follows the theme."""
        root = ElementTree.fromstring(document)
        for element in root.iter():
            _simplify(element)
        ids = {
            shared.attrib.pop("id"): self._share(shared)
            for defs in root.iter("defs")
            for shared in defs
            if "id" in shared.attrib
        }
        group = Element("g")
        group.extend(part for child in root for part in _unwrap(child, ids))
        return group

    def wrap(self, group: Element) -> str:
        """Return the ``<svg>`` that shows a tidied drawing of the whole figure."""
        root = Element("svg", viewBox=f"0 0 {self.width:g} {self.height:g}")
        root.set("style", f"--width:{self.width:g};--height:{self.height:g}")
        ElementTree.SubElement(root, "defs").extend(self._shared.values())
        root.append(group)
        return serialise(root)

    def _share(self, definition: Element) -> str:
        kept = self._shared.setdefault(serialise(definition), definition)
        return kept.attrib.setdefault("id", f"{self._prefix}-{len(self._shared)}")


def serialise(*elements: Element) -> str:
    return "".join(ElementTree.tostring(e, encoding="unicode") for e in elements)


def _simplify(element: Element) -> None:
    """Drop namespaces, white space and needless digits; swap black and white."""
    element.tag = element.tag.rpartition("}")[2]
    element.tail = None
    if element.tag not in ("text", "tspan") or len(element):
        element.text = None
    attributes = {key.rpartition("}")[2]: value for key, value in element.items()}
    for key in attributes.keys() & {"d", "x", "y"}:
        short = _DECIMAL.sub(lambda match: f"{float(match[0]):.2f}", attributes[key])
        attributes[key] = " ".join(short.split())
    if style := attributes.get("style"):
        style = style.replace("#000000", "currentColor")
        attributes["style"] = style.replace("#ffffff", "var(--xp-paper)")
    element.attrib = attributes


def _unwrap(element: Element, ids: dict[str, str]) -> list[Element]:
    """Point references at the shared definitions, and dissolve bare groups."""
    if element.tag == "defs":
        return []
    name = element.attrib.pop("id", "")
    if name.startswith(SLOT):
        return [Element("g", {"data-slot": name.removeprefix(SLOT)})]
    for key, value in element.items():
        if key == "href" and value.startswith("#"):
            element.set(key, f"#{ids[value[1:]]}")
        elif "url(#" in value:
            element.set(key, _REFERENCE.sub(lambda match: ids[match[0]], value))
    element[:] = [part for child in element for part in _unwrap(child, ids)]
    return list(element) if element.tag == "g" and not element.attrib else [element]
