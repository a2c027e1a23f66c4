"""Run each notebook, and look at its figures and exercises as they are made."""

import re

import pytest

from helpers import Explorable, Picture, exercise
from helpers.reporting.display import Report
from tests.support.book import CHAPTERS, NOTEBOOKS, interactive_figures, read, run_cells
from tests.support.redraw import assert_equals_full_redraw, cut_off_text, sampled_stops


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_figures_are_faithful_and_solutions_paste_in(path):
    interactive = 0
    for cell, result, namespace in run_cells(read(path)):
        value = result
        if isinstance(result, Report):
            panels = [panel for picture in result.figures for panel in picture.figures]
            assert not any(map(cut_off_text, panels))
            value = result.figures[0]
        if isinstance(value, Explorable):
            interactive += 1
            assert_equals_full_redraw(value)
            for _, arguments in sampled_stops(value):
                value.update(**arguments)
                assert not any(map(cut_off_text, value.figures)), (value.alt, arguments)
        elif isinstance(value, Picture):
            assert not any(map(cut_off_text, value.figures)), value.alt
        elif found := re.search(r'exercise\("(\w+)"\)', cell.source):
            # With only what the chapter has imported so far.
            task, scope = exercise(found[1]), dict(namespace)
            exec(task.solution().text, scope)
            assert task.check(scope[task.name]), task.name
    assert interactive == interactive_figures(path)
    assert interactive or path not in CHAPTERS
