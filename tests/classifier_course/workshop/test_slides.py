"""Chapters 1 to 9 as slides, in a real JupyterLab on a small projector."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.support.book import CHAPTERS, read
from tests.support.browser import command, jupyterlab, new_page, open_notebook

PROJECTOR = {"width": 1280, "height": 720}
# With every answer opened, which is as tall as a slide gets.
OVERFLOWING = """() => {
  const cells = [...document.querySelectorAll(".jp-Cell.jp-deck-mod-visible")];
  cells.forEach((c) => c.querySelectorAll("details").forEach((d) => (d.open = true)));
  const outside = ({ top, bottom, left, right }) =>
    top < 0 || left < 0 || bottom > innerHeight || right > innerWidth;
  const clipped = (cell) =>
    [cell, ...cell.querySelectorAll(".cm-scroller, .jp-OutputArea-output, .xp")].some(
      (e) => e.scrollWidth > e.clientWidth + 2 || e.scrollHeight > e.clientHeight + 12);
  if (!cells.length) return ["an empty slide"];
  return cells
    .filter((cell) => outside(cell.getBoundingClientRect()) || clipped(cell))
    .map((cell) => cell.innerText.slice(0, 60));
}"""
ACTIVE = "jupyterapp.shell.currentWidget.content.activeCellIndex"


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("slides")
    for path in CHAPTERS[:9]:
        shutil.copy(path, folder)
    with jupyterlab(folder, "--instructor") as url:
        yield url


@pytest.mark.parametrize("path", CHAPTERS[:9], ids=lambda path: path.stem)
def test_no_slide_overflows_and_the_sliders_are_live(browser, lab, path):
    cells = read(path).cells
    kinds = [cell.metadata.get("slideshow", {}).get("slide_type") for cell in cells]
    shown = [n for n, kind in enumerate(kinds) if kind not in ("notes", "skip")]
    assert kinds.count("slide") >= 15
    with new_page(browser, viewport=PROJECTOR) as (page, _):
        open_notebook(page, lab.format(path.name))
        command(page, "notebook:run-all-cells")
        page.evaluate(f"() => {{ {ACTIVE} = 0 }}")
        command(page, "deck:start")
        moved = set()
        for number in shown:
            page.wait_for_function(f"{ACTIVE} === {number}", timeout=5000)
            if "Interactive figure: " in str(cells[number].get("outputs")):
                move_a_control(page.locator(".jp-mod-active .xp").last)
                assert page.evaluate(ACTIVE) == number  # the key moved no slide
                moved.add(number)
            page.wait_for_timeout(100)
            assert page.evaluate(OVERFLOWING) == []
            page.locator(".jp-Cell.jp-mod-active").focus()
            page.keyboard.press("Space")
        assert len(moved) == str(cells).count("Interactive figure: ")
        page.evaluate("() => jupyterapp.serviceManager.sessions.shutdownAll()")


def move_a_control(figure):
    control = figure.locator("input[type=range], input:checked").first
    expect(control).to_be_enabled()
    caption = figure.locator("p").inner_text()
    at_start = control.input_value() == "0"
    control.press("ArrowRight" if at_start else "ArrowLeft")
    if control.get_attribute("type") == "range":  # one step may pass no case
        control.press("End" if at_start else "Home")
    expect(figure.locator("p")).not_to_have_text(caption)
