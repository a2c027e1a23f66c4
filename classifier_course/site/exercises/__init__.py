"""Turn each exercise's cell into a box in which a reader can answer it."""

import hashlib
import json
import os
from pathlib import Path

import jinja2
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import ExtensionError

from classifier_course.site.exercises import runtime
from classifier_course.site.exercises.cells import ExerciseCell, exercise_cells
from classifier_course.site.exercises.in_page import CHECK, SECONDS

SCRIPTS = Path(__file__).parent / "scripts"
# Joined into one plain script, since a page opened from a folder cannot load modules.
PAGE_SCRIPTS = ["answers.js", "progress.js", "editor.js", "python.js", "box.js"]
PROGRESS = "<!-- the reader's progress -->"  # a page writes this where it wants it
_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__name__), autoescape=True, trim_blocks=True
)


class Exercises:
    """One build's exercises. Sphinx calls the three public methods in order."""

    def __init__(self, app: Sphinx) -> None:
        self.cells: dict[str, list[ExerciseCell]] = {}  # by page
        self.left_out = ""  # why the site has no Python
        app.connect("env-updated", self.write_scripts)
        app.connect("doctree-resolved", self.place_boxes)
        app.connect("build-finished", self.say_what_is_left_out)

    def write_scripts(self, app: Sphinx, env: BuildEnvironment) -> None:
        paths = {page: Path(env.doc2path(page)) for page in sorted(env.found_docs)}
        self.cells = {
            page: cells
            for page, path in paths.items()
            if path.suffix == ".ipynb" and (cells := list(exercise_cells(path)))
        }
        static = Path(app.outdir, "_static")
        if not self.cells or not (python := self._install_python(static)):
            return
        worker = (SCRIPTS / "worker.js").read_bytes()
        (static / "exercise-worker.js").write_bytes(worker)
        settings = {
            "python": python,
            "worker": f"exercise-worker.js?v={hashlib.sha256(worker).hexdigest()[:8]}",
            "seconds": SECONDS,
            "home": f"{app.config.root_doc}.html",
            "pages": {
                f"{page}.html": [cell.name for cell in cells if not cell.needs]
                for page, cells in self.cells.items()
            },
        }
        code = "".join((SCRIPTS / name).read_text("utf-8") for name in PAGE_SCRIPTS)
        script = f"{{\nconst SETTINGS = {json.dumps(settings)};\n{code}}}\n"
        (static / "exercises.js").write_text(f'"use strict";\n{script}', "utf-8")
        app.add_js_file("exercises.js", loading_method="defer")

    def _install_python(self, static: Path) -> dict[str, object] | None:
        try:
            return runtime.install(static, static.parents[1] / "downloads")
        except runtime.NotFetchedError as error:
            if os.environ.get("CI"):  # a published site must not lack its exercises
                raise ExtensionError(f"The exercises need Python: {error}.") from None
            self.left_out = str(error)
            return None

    def place_boxes(self, app: Sphinx, doctree: nodes.document, page: str) -> None:
        cells = {cell.name: cell for cell in self.cells.get(page, [])}
        for node in list(doctree.findall(nodes.container)):
            is_cell = node.get("nb_element") == "cell_code"
            if is_cell and (found := CHECK.search(node.astext())):
                box = _TEMPLATES.get_template("box.html").render(
                    cell=cells[found[1]],
                    has_python=not self.left_out,
                    root="../" * page.count("/"),
                    page=page,
                )
                node.replace_self(nodes.raw("", box, format="html"))
        for raw in list(doctree.findall(nodes.raw)):
            if raw.astext().strip() == PROGRESS:
                summary = _TEMPLATES.get_template("progress.html").render()
                raw.replace_self(nodes.raw("", summary, format="html"))

    def say_what_is_left_out(self, app: Sphinx, error: Exception | None) -> None:
        if self.left_out:  # printed, since a warning would fail the build
            print(f"Left out: checking the exercises in the page, as {self.left_out}.")
