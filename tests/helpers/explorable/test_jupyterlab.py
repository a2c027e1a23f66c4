"""The notebooks in a real JupyterLab."""

import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from classifier_course.outputs import METADATA
from tests.support.book import ROOT
from tests.support.browser import command, jupyterlab, new_page, open_notebook

NAME = "$1 <b>&$2"
CELLS = [
    f"""from helpers import threshold_explorer
explorer = threshold_explorer(["a", "{NAME}"], [0.2, 0.8], pos_label="{NAME}")
slider = explorer.controls["threshold"]
explorer""",
    'print("Python has", slider.value)',
    "slider.value = 0.9",
]
TALL = {"width": 1366, "height": 1100}


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    for name in ("linked", "saved"):
        cells = [new_code_cell(source) for source in CELLS]
        nbformat.write(
            new_notebook(cells=cells, metadata=METADATA), folder / f"{name}.ipynb"
        )
    shutil.copy(ROOT / "chapters/04-thresholds.ipynb", folder)
    with jupyterlab(folder) as url:
        yield url


def run_cell(page, number):
    page.evaluate(
        "n => { jupyterapp.shell.currentWidget.content.activeCellIndex = n }", number
    )
    command(page, "notebook:run-cell")


def test_the_slider_and_python_move_each_other(browser, lab):
    with new_page(browser, viewport=TALL) as (page, _):
        open_notebook(page, lab.format("linked.ipynb"))
        run_cell(page, 0)
        slider = page.get_by_role("slider", name="threshold")
        expect(slider).to_be_enabled()
        slider.press("ArrowLeft")
        expect(slider).to_have_attribute("aria-valuetext", "0.49")
        run_cell(page, 1)
        expect(page.get_by_text("Python has 0.49")).to_be_visible()

        before = page.locator(".xp-panels").inner_html()
        run_cell(page, 2)
        expect(slider).to_have_value("90")
        expect(page.locator(".xp p")).to_contain_text(f"Flags 0 of 1 {NAME} and")
        assert page.locator(".xp-panels").inner_html() != before


def test_a_saved_notebook_reopens_with_its_figure(browser, lab):
    with new_page(browser, viewport=TALL) as (page, _):
        open_notebook(page, lab.format("saved.ipynb"))
        command(page, "notebook:run-all-cells")
        expect(page.get_by_role("slider", name="threshold")).to_have_value("90")
        command(page, "docmanager:save")
        page.evaluate("() => jupyterapp.serviceManager.sessions.shutdownAll()")
    with new_page(browser, viewport=TALL) as (page, _):
        open_notebook(page, lab.format("saved.ipynb"))
        page.get_by_role("slider", name="threshold").press("Home")
        expect(page.locator(".xp p")).to_contain_text("Flags 1 of 1")
        expect(page.get_by_text("model not found")).to_have_count(0)


def test_chapter_4_runs_with_its_plain_slider(browser, lab):
    # Tall enough for JupyterLab to show every cell at once.
    with new_page(browser, viewport={"width": 1366, "height": 14000}) as (page, _):
        open_notebook(page, lab.format("04-thresholds.ipynb"))
        command(page, "notebook:run-all-cells")
        expect(page.locator(".xp fieldset:enabled")).to_have_count(2, timeout=30_000)
        assert page.locator(".jp-InputPlaceholder").count() == 1
        assert page.locator(".jp-Notebook details[open]").count() == 0
        plain = page.locator(".widget-interact")
        expect(plain).to_contain_text("[[81 0] [14 5]]")
        plain.locator(".noUi-handle").press("Home")
        expect(plain).to_contain_text("[[ 0 81] [ 0 19]]")
