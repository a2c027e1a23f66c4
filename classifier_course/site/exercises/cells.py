"""Find the exercises that a notebook sets, and what each one may rely on."""

import ast
import inspect
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import nbformat

from classifier_course.site.exercises.in_page import CHECK, LIBRARIES, pack
from helpers import exercise
from helpers.exercises.definition import Exercise

IN_THE_PAGE = {"numpy", *sys.stdlib_module_names}


@dataclass(frozen=True)
class ExerciseCell:
    name: str
    starter: str  # the cell, without its last line
    earlier: tuple[ast.stmt, ...]  # the statements of the cells above it

    @property
    def task(self) -> Exercise:
        return exercise(self.name)

    @property
    def needs(self) -> str:
        """Name the library that keeps this exercise out of the page, or return ""."""
        used = [*inspect.getclosurevars(self.task.reference).globals.values()]
        used += [value for case in self.task.cases for value in case.values()]
        modules = (getattr(each, "__module__", "") for each in used)
        packages = {module.partition(".")[0] for module in modules}
        return " and ".join(LIBRARIES[name] for name in LIBRARIES if name in packages)

    def packed(self) -> str:
        imports, absent = set(), set()
        for statement in self.earlier:
            if isinstance(statement, ast.FunctionDef | ast.ClassDef):
                absent.add(statement.name)
            elif isinstance(statement, ast.Import | ast.ImportFrom):
                if _package(statement) in IN_THE_PAGE:
                    imports.add(ast.unparse(statement))
                else:
                    absent.update(name.asname or name.name for name in statement.names)
        return pack(self.task.key, sorted(imports), sorted(absent))


def exercise_cells(path: Path) -> Iterator[ExerciseCell]:
    cells = nbformat.read(path, as_version=4).cells
    sources = [cell.source for cell in cells if cell.cell_type == "code"]
    for place, source in enumerate(sources):
        if found := CHECK.search(source):
            earlier = ast.parse("\n".join(sources[:place])).body
            starter = source[: found.start()].rstrip()
            yield ExerciseCell(found[1], starter, tuple(earlier))


def _package(statement: ast.Import | ast.ImportFrom) -> str:
    module = getattr(statement, "module", None) or statement.names[0].name
    return module.partition(".")[0]
