"""The Sphinx extension that makes the site: live, and needing no other host."""

import hashlib
import os
import shutil
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment

from classifier_course.homework.assignment import SOURCES, public_handouts, write_files
from classifier_course.repository import fill_in_address, find_repository
from classifier_course.site.exercises import Exercises
from classifier_course.site.theme import mend_theme
from helpers.explorable.picture import FOR_SITE, PAGE_JS, PLAYER_CSS

STATIC = Path(__file__).parent / "static"
# What a notebook's outputs depend on, besides the notebook.
INPUTS = [
    "helpers/**/*.py",
    "helpers/*.pyi",
    "helpers/**/*.js",
    "data/*.csv",
    "requirements.txt",
]


def setup(app: Sphinx) -> dict[str, Any]:
    os.environ[FOR_SITE] = "1"  # the kernels inherit it
    # When a value of this kind changes, Sphinx reads, and so runs, every page again.
    app.add_config_value("course_inputs", "", "env")
    app.add_config_value("course_address", "", "env")
    app.connect("source-read", _fill_in_address)
    app.connect("config-inited", _configure)
    app.connect("builder-inited", mend_theme)
    app.connect("builder-inited", _write_player)
    app.connect("builder-inited", _write_homework)
    app.connect("env-get-outdated", _unpublish_removed_pages)
    # Writing is quick, and a new title shows in every page's sidebar.
    app.connect("env-updated", lambda _, env: env.found_docs)
    app.connect("html-page-context", _drop_widget_scripts, priority=100)
    Exercises(app)
    app.add_css_file("course.css")
    app.add_css_file("exercises.css")
    return {"parallel_read_safe": True}


def _configure(app: Sphinx, config: Config) -> None:
    root = Path(app.srcdir)
    digest = hashlib.sha256()
    for path in sorted(path for pattern in INPUTS for path in root.glob(pattern)):
        digest.update(path.name.encode() + path.read_bytes())
    repository = find_repository(root)
    config.course_inputs = digest.hexdigest()
    config.course_address = repository.url if repository else ""
    config.html_static_path.append(str(STATIC))

    options = config.html_theme_options
    if repository:
        options["repository_url"] = repository.url
        options["repository_branch"] = repository.branch
        options["use_repository_button"] = True
        if repository.url.startswith("https://github.com/"):  # Colab reads no other
            options["launch_buttons"]["colab_url"] = "https://colab.research.google.com"
    else:
        # Left alone, the buttons would point at Jupyter Book's own repository.
        options.update(repository_url="", launch_buttons={})


def _fill_in_address(app: Sphinx, page: str, source: list[str]) -> None:
    source[0] = fill_in_address(source[0], app.config.course_address)


def _write_player(app: Sphinx) -> None:
    static = Path(app.outdir, "_static")
    static.mkdir(parents=True, exist_ok=True)
    (static / "player.js").write_text(PAGE_JS, encoding="utf-8")
    (static / "player.css").write_text(PLAYER_CSS, encoding="utf-8")
    app.add_js_file("player.js", loading_method="defer")
    app.add_css_file("player.css")


def _write_homework(app: Sphinx) -> None:
    """Put the students' versions where the homework page links to them."""
    sources, downloads = Path(app.srcdir, SOURCES), Path(app.outdir, "homework")
    shutil.rmtree(downloads, ignore_errors=True)
    write_files(public_handouts(sources), downloads)


def _unpublish_removed_pages(
    app: Sphinx, env: BuildEnvironment, added: Any, changed: Any, removed: set[str]
) -> list[str]:
    """Sphinx forgets a page that leaves the table of contents, but keeps its files."""
    for page in removed:
        Path(app.outdir, f"{page}.html").unlink(missing_ok=True)
        for source in Path(app.outdir, "_sources").glob(f"{page}.*"):
            source.unlink()
    return []


def _drop_widget_scripts(app: Sphinx, page: str, *_: Any) -> None:
    """Leave out the widget state, and the two scripts from CDNs that would show it."""
    notebooks = getattr(app.env, "nb_metadata", {})
    notebooks.get(page, {}).pop("js_files", None)
