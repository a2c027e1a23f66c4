"""Which notebook sets each exercise."""

import re

import pytest

from helpers.exercises import all_exercises
from tests.support.book import NOTEBOOKS, read

# Each exercise's name, its notebook, and the cell in which it is answered.
SETTINGS = [
    (found[1], path, cell)
    for path in NOTEBOOKS
    for cell in read(path).cells
    if cell.cell_type == "code"
    and (found := re.search(r'exercise\("(\w+)"\)', cell.source))
]
CELLS = {name: cell for name, _, cell in SETTINGS}
CHAPTER_OF = {name: path.stem for name, path, _ in SETTINGS}

every_exercise = pytest.mark.parametrize(
    "task",
    all_exercises().values(),
    ids=lambda task: f"{CHAPTER_OF.get(task.name)}-{task.name}",
)
