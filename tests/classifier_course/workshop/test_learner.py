"""A learner's second day, in a real JupyterLab."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from classifier_course.workshop.pages import learner_files
from tests.support.browser import command, jupyterlab, new_page, open_notebook

TALL = {"width": 1366, "height": 16000}  # so that JupyterLab shows every cell
CHAPTER = "chapters/04-thresholds.ipynb"


@contextmanager
def sitting(browser, folder):
    """Start JupyterLab afresh on chapter 4, and save it before stopping."""
    with jupyterlab(folder) as url, new_page(browser, viewport=TALL) as (page, _):
        open_notebook(page, url.format(CHAPTER))
        yield page
        expect(page.get_by_text("Error displaying widget")).to_have_count(0)
        command(page, "docmanager:save")


def assert_live(page, count):
    expect(page.locator(".xp fieldset:enabled")).to_have_count(count, timeout=30_000)
    caption = page.locator(".xp p").first
    page.get_by_role("slider").first.press("End")
    before = caption.inner_text()
    page.get_by_role("slider").first.press("Home")
    expect(caption).not_to_have_text(before)
    expect(page.get_by_text("Loading widget")).to_have_count(0)


@pytest.mark.parametrize("figures", [2, 1], ids=["run all", "half run"])
def test_figures_outlast_two_restarts_with_a_save_between(browser, tmp_path, figures):
    with sitting(browser, tmp_path) as page:
        assert page.locator(".jp-OutputArea-output").count() == 0
        if figures == 1:
            page.get_by_role("heading", name="Every threshold at once").click()
        command(page, f"notebook:run-all-{'above' if figures == 1 else 'cells'}")
        assert_live(page, figures)
    for _ in range(2):
        with sitting(browser, tmp_path) as page:
            assert_live(page, figures)


def test_a_kernel_restart_before_any_save_leaves_pictures(browser, tmp_path):
    with sitting(browser, tmp_path) as page:
        command(page, "notebook:run-all-cells")
        assert_live(page, 2)
        page.evaluate(
            "() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()"
        )
    with sitting(browser, tmp_path) as page:
        expect(page.locator(".jp-RenderedImage img")).to_have_count(2)


def test_links_open_the_homework_and_the_section_that_they_name(browser, tmp_path):
    current = "jupyterapp.shell.currentWidget?.context?.path"
    with jupyterlab(tmp_path) as url, new_page(browser) as (page, _):
        page.goto(url.format("chapters/homework.md"))
        page.get_by_role("link", name="hw2.ipynb").click()
        page.wait_for_function(f"{current} === 'homework/hw2.ipynb'")

        source = learner_files("")["chapters/which-metric.md"].decode()
        # One whose heading has punctuation, and one that has none.
        for anchor in (r"ROC-or-PR\?", r"[\w-]+"):
            target, heading = re.search(rf"\]\(<([^#]+)#({anchor})>\)", source).groups()
            page.evaluate(
                """() => jupyterapp.commands.execute("docmanager:open",
                    { path: "chapters/which-metric.md" }).then(() => {})"""
            )
            page.locator(f"a[href*='{heading.rstrip('?')}']:visible").first.click()
            page.wait_for_function(f"{current} === 'chapters/{target}'")
            wanted = page.get_by_role("heading", name=heading.replace("-", " "))
            expect(wanted).to_be_in_viewport(timeout=15_000)
