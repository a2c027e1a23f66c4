"""The files of a learner's folder: the book's pages, made ready for JupyterLab."""

import json
import re
from functools import cache
from typing import Any

from classifier_course.homework.assignment import SOURCES, public_handouts
from classifier_course.repository import fill_in_address
from classifier_course.workshop.reference import fill_in_reference
from helpers.locations import CHAPTERS, DATA

ROOT = CHAPTERS.parent
_CHECK = re.compile(r"""^exercise\("\w+"\)\.check\(""", re.MULTILINE)
_SECTION_LINK = re.compile(r"\]\(([\w-]+\.(?:ipynb|md))#([\w-]+)\)")


def learner_files(address: str) -> dict[str, bytes]:
    """Return each file's contents, by its place in the folder."""
    files = {"data/README.md": (DATA / "README.md").read_bytes()}
    for path in sorted(CHAPTERS.iterdir()):
        if path.suffix in (".ipynb", ".md"):
            prepare = _notebook if path.suffix == ".ipynb" else _text
            page = prepare(path.read_text(encoding="utf-8"), address)
            files[f"chapters/{path.name}"] = page.encode()
    return files | handouts()


def handouts() -> dict[str, bytes]:
    """A wheel has these ready made, since it must not hold the sources."""
    if (ROOT / SOURCES).is_dir():
        files = public_handouts(ROOT / SOURCES)
    else:
        ready = ROOT / "homework"
        paths = sorted(path for path in ready.rglob("*") if path.is_file())
        files = {
            path.relative_to(ready).as_posix(): path.read_bytes() for path in paths
        }
    return {f"homework/{name}": content for name, content in files.items()}


def _notebook(text: str, address: str) -> str:
    notebook = json.loads(text)
    for cell in notebook["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)  # nothing has been run yet
            # So that a learner who jumps to an exercise gets feedback, not an error.
            source = _CHECK.sub(r"from helpers import exercise\n\g<0>", source)
        else:
            source = _text(source, address)
        cell["source"] = source.splitlines(keepends=True)
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def _text(text: str, address: str) -> str:
    text = fill_in_reference(fill_in_address(text, address))
    return _SECTION_LINK.sub(
        lambda link: f"](<{link[1]}#{_anchors(link[1])[link[2]]}>)", text
    )


@cache
def _anchors(page: str) -> dict[str, str]:
    """Map the site's anchor for each heading to JupyterLab's, which keeps its case."""
    text = (CHAPTERS / page).read_text(encoding="utf-8")
    if page.endswith(".ipynb"):
        cells: list[Any] = json.loads(text)["cells"]
        prose = (cell for cell in cells if cell["cell_type"] == "markdown")
        text = "\n".join("".join(cell["source"]) for cell in prose)
    headings = re.findall(r"^#+ (.*)", text.replace("`", ""), re.MULTILINE)
    dashed = [heading.replace(" ", "-") for heading in headings]
    return {re.sub(r"[^\w-]", "", anchor.lower()): anchor for anchor in dashed}
