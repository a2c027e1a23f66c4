"""An assignment's source, in nbgrader's format, and the students' version of it.

The site's build releases assignments too, and has no nbgrader. So the marked regions
are cut out here, and a test holds the result equal to nbgrader's own.
"""

import copy
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import nbformat
from nbformat import NotebookNode

SOURCES = Path("homework", "source")
CHECKOUT = Path(__file__).parents[2]
STUBS = {
    "code": "# YOUR CODE HERE\nraise NotImplementedError()",
    "markdown": "YOUR ANSWER HERE",
}
_MARKER = re.compile(r"(BEGIN|END) (SOLUTION|HIDDEN TESTS|MARK SCHEME)")
_REGION = re.compile(
    r"^([ \t]*).*BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME).*\n"
    r"(?:(?!.*(?:BEGIN|END) \2).*\n)*.*END \2.*\n",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Question:
    name: str  # nbgrader's grade_id
    points: float
    place: int  # the number of its cell
    automatic: bool


@dataclass(frozen=True)
class Assignment:
    name: str
    folder: Path
    source: NotebookNode
    files: dict[str, bytes]  # whatever lies beside the notebook, such as data

    @cached_property
    def questions(self) -> list[Question]:
        """The automatic questions, and then those that are marked by hand."""
        found = [
            Question(
                role(cell)["grade_id"],
                float(role(cell)["points"]),
                place,
                cell.cell_type == "code" and not role(cell).get("solution"),
            )
            for place, cell in enumerate(self.source.cells)
            if role(cell).get("grade") or role(cell).get("task")
        ]
        return sorted(found, key=lambda question: not question.automatic)

    @property
    def automatic(self) -> list[Question]:
        return [question for question in self.questions if question.automatic]

    @property
    def written(self) -> list[Question]:
        return [question for question in self.questions if not question.automatic]

    @cached_property
    def released(self) -> NotebookNode:
        """The notebook without its solutions, hidden tests, rubrics or outputs."""
        notebook = copy.deepcopy(self.source)
        kept = ("kernelspec", "language_info")  # saved widgets would hold outputs
        notebook.metadata = {k: v for k, v in notebook.metadata.items() if k in kept}
        for number, cell in enumerate(notebook.cells, 1):
            cell.source = _cut(cell)
            if marker := _MARKER.search(cell.source):
                raise ValueError(
                    f"Cell {number} of {self.name} has {marker[0]!r} without its "
                    "other half, so an answer might leak. Mend the source."
                )
            if cell.cell_type == "code":
                cell.outputs, cell.execution_count = [], None
            if role(cell).get("solution"):
                cell.pop("attachments", None)
            elif role(cell):
                cell.metadata.editable = False
            if role(cell):
                cell.metadata.deletable = False
        return notebook

    def handout(self) -> dict[str, bytes]:
        """Return the files that students get, by name."""
        notebook = nbformat.writes(self.released) + "\n"
        return {f"{self.name}.ipynb": notebook.encode(), **self.files}


def role(cell: NotebookNode) -> dict[str, str]:
    """Return a cell's nbgrader metadata, which says what the cell is for."""
    return dict(cell.metadata.get("nbgrader", {}))


def load_assignment(name: str, source: Path | None = None) -> Assignment:
    """Read ``source/name/name.ipynb``. `source` may also be that inner folder."""
    places = [source] if source else [CHECKOUT / SOURCES, SOURCES]
    folders = [place / name for place in places]
    if source and source.resolve().name == name:
        folders.append(source)
    folder = next((f for f in folders if (f / f"{name}.ipynb").is_file()), None)
    if folder is None:
        names = sorted({p.stem for place in places for p in place.glob("*/*.ipynb")})
        raise ValueError(
            f"There is no assignment called {name!r}. Choose from: {', '.join(names)}."
            if names
            else f"Found no {name}/{name}.ipynb in {places[-1]}. The sources are in "
            "the course's repository, and are never installed. Run this in a copy of "
            "the repository, or name a folder of sources with --source."
        )
    path = folder / f"{name}.ipynb"
    try:
        notebook = nbformat.read(path, as_version=4)
        assignment = Assignment(name, folder.resolve(), notebook, _files_in(folder))
        names = [question.name for question in assignment.questions]
    except (ValueError, KeyError, nbformat.ValidationError) as error:
        raise ValueError(f"{path} is not a notebook for nbgrader: {error}") from None
    if not assignment.automatic or len(set(names)) < len(names):
        raise ValueError(
            f"{path} needs nbgrader's test cells, each with a grade_id of its own."
        )
    if not any("BEGIN SOLUTION" in cell.source for cell in notebook.cells):
        raise ValueError(f"{path} has no solutions. Is it the students' version?")
    return assignment


def public_handouts(sources: Path) -> dict[str, bytes]:
    """Return the students' files for all of the course's own assignments."""
    files: dict[str, bytes] = {}
    for folder in sorted(sources.glob("hw*")):
        files |= load_assignment(folder.name, sources).handout()
    return files


def write_files(files: dict[str, bytes], folder: Path) -> None:
    """Write them all, or none if that would replace something different."""
    for name, content in files.items():
        if (folder / name).exists() and (folder / name).read_bytes() != content:
            raise ValueError(
                f"{folder / name} already exists, and differs. Move it, or choose "
                "another --out."
            )
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _files_in(folder: Path) -> dict[str, bytes]:
    # Leave out backups of the source, and its jupytext twin: they hold solutions.
    paths = {p.relative_to(folder).as_posix(): p for p in sorted(folder.rglob("*"))}
    files = {
        name: path.read_bytes()
        for name, path in paths.items()
        if path.is_file() and not re.search(r"(^|/)(\.|__pycache__)|\.ipynb", name)
    }
    return {name: data for name, data in files.items() if b"BEGIN SOLUTION" not in data}


def _cut(cell: NotebookNode) -> str:
    stub = STUBS.get(cell.cell_type, "")
    if role(cell).get("solution") and "BEGIN SOLUTION" not in cell.source:
        return stub

    def replacement(region: re.Match[str]) -> str:
        lines = stub.splitlines() if region[2] == "SOLUTION" else []
        return "".join(f"{region[1]}{line}\n" for line in lines)

    return _REGION.sub(replacement, f"{cell.source}\n").removesuffix("\n")
