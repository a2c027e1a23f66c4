"""Which notebook sets each exercise."""

import pytest

from classifier_course.site.exercises.cells import exercise_cells
from helpers.exercises import all_exercises
from tests.support.book import NOTEBOOKS

SETTINGS = [(path, cell) for path in NOTEBOOKS for cell in exercise_cells(path)]
CELLS = {cell.name: cell for _, cell in SETTINGS}
CHAPTER_OF = {cell.name: path.stem for path, cell in SETTINGS}

every_exercise = pytest.mark.parametrize(
    "task",
    all_exercises().values(),
    ids=lambda task: f"{CHAPTER_OF.get(task.name)}-{task.name}",
)
