"""The site on paper."""

import io
import re
import unicodedata

import pytest
from pypdf import PdfReader

from tests.support.book import NOTEBOOKS, read
from tests.support.browser import new_page
from tests.support.site import visit

A4 = {"width": 718, "height": 1047}  # pixels, inside margins of a centimetre
MARGINS = dict.fromkeys(["top", "right", "bottom", "left"], "1cm")
CUT_OFF = """(all) => all
  .filter((e) => e.scrollWidth > e.clientWidth + 1
    || e.getBoundingClientRect().right > innerWidth)
  .map((e) => e.textContent.slice(0, 60))"""


def printed(page, paper="A4"):
    pages = PdfReader(io.BytesIO(page.pdf(format=paper, margin=MARGINS))).pages
    texts = [unicodedata.normalize("NFKC", sheet.extract_text()) for sheet in pages]
    return [re.sub(r"\s", "", text) for text in texts]


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_formula_sheet_fits_one_side(browser, site, paper):
    with new_page(browser) as (page, _):
        visit(page, site, "chapters/formulas")
        (sheet,) = printed(page, paper)
        assert "Formulasheet" in sheet
        assert "Eigenvectors" in sheet


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_chapter_prints_whole_in_black_and_without_its_answers(browser, site, path):
    with new_page(browser, viewport=A4, color_scheme="dark") as (page, _):
        visit(page, site, f"chapters/{path.stem}")
        page.emulate_media(media="print")
        blocks = page.locator("article :is(pre, table, p, div.math, .xp)")
        assert blocks.evaluate_all(CUT_OFF) == []
        colours = page.locator("article :is(p, pre span, td):visible").evaluate_all(
            "all => all.map((e) => getComputedStyle(e).color)"
        )
        assert set(colours) == {"rgb(0, 0, 0)"}
        sheets = printed(page)
        assert all(sheets)
        text = "".join(sheets)
        assert "Right." not in text
        assert "Search" not in text.replace("GridSearch", "")  # nor any of the menus
        title = read(path).cells[0].source.splitlines()[0]
        assert re.sub(r"[#\s]", "", title) in sheets[0]
