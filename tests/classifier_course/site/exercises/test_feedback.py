"""In a real browser, the page says what the notebook would."""

import re

import pytest

from helpers.exercises.feedback import RUN_ABOVE
from tests.support.answers import MODEL_WRITTEN, judge, known_mistakes
from tests.support.boxes import Box
from tests.support.browser import new_page
from tests.support.exercises import CELLS, CHAPTER_OF
from tests.support.site import DESKTOP, PHONE, serious_faults

LIBRARY = re.compile(r"\b(sklearn|scipy|pandas)\b")


def as_shown(feedback):
    return " ".join(repr(feedback).replace(RUN_ABOVE, "").split())


@pytest.mark.parametrize("chapter", sorted(set(CHAPTER_OF.values())))
def test_each_answer_gets_the_notebooks_feedback(browser, served, chapter):
    with new_page(browser) as (page, problems):
        page.goto(f"{served}/chapters/{chapter}.html")
        for name in (name for name in CELLS if CHAPTER_OF[name] == chapter):
            cell, box = CELLS[name], Box(page, name)
            assert box.root.count() == 1
            if cell.needs:
                assert f"needs {cell.needs}" in box.root.inner_text()
                link = box.root.get_by_role("link", name="notebook")
                assert name in page.request.get(link.evaluate("a => a.href")).text()
                continue
            assert box.editor.input_value() == cell.starter
            assert box.status.inner_text() == ""
            assert box.check().startswith("Not attempted.")
            assert box.check(cell.task.solution().text).startswith("Correct.")
            for code in known_mistakes(cell.task):
                feedback = judge(name, code)
                if not isinstance(feedback.error, NameError):  # it needs a library
                    assert feedback.status == "mistake"
                    assert box.check(code) == as_shown(feedback)
            for answer in MODEL_WRITTEN:
                if answer.name == name and not LIBRARY.search(answer.code):
                    expected = as_shown(judge(name, answer.code))
                    assert box.check(answer.code) == expected, answer.about
        assert problems == []


def test_a_library_that_is_not_there_is_explained(browser, served):
    with new_page(browser) as (page, _):
        box = Box.open(page, served, "flag")
        for module, name in {
            "sklearn.metrics": "scikit-learn",
            "scipy": "SciPy",
        }.items():
            said = box.check(f"import {module}")
            assert said.startswith(f"Not checked. This page cannot load {name}.")
        assert box.root.get_by_role("link", name="notebook").is_visible()


@pytest.mark.parametrize(("theme", "viewport"), [("light", DESKTOP), ("dark", PHONE)])
def test_text_stays_text_and_axe_finds_nothing_serious(
    browser, served, theme, viewport
):
    text = "</textarea><img src=x onerror=alert(1)> $x$ " * 4
    code = f"def flag(a, b):\n    print({text!r})\n    raise ValueError({text!r})"
    with new_page(browser, color_scheme=theme, viewport=viewport) as (page, problems):
        box = Box.open(page, served, "flag")
        Box(page, "scores_for").solve()
        assert text.strip() in box.check(code)
        assert text in box.root.locator(".exercise-printed").inner_text()
        assert box.root.locator("img, mjx-container").count() == 0
        assert (
            page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
        )
        assert serious_faults(page) == []
        page.goto(f"{served}/chapters/welcome.html")  # which now shows some progress
        assert serious_faults(page) == []
        assert Box.open(page, served, "flag").editor.input_value() == code
        assert problems == []
