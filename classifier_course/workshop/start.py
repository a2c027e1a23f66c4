"""Copy the chapters into a learner's folder, and open JupyterLab there."""

import os
import sys
from argparse import Namespace
from pathlib import Path

from classifier_course.files import replace_file
from helpers.locations import CHAPTERS, DATA

HERE = Path(__file__).parent
FIRST = Path("chapters", "01-accuracy.ipynb")
DEFAULT = Path("evaluating-classifiers")
CREDITS = DATA / "README.md"


def run(options: Namespace) -> None:
    # From inside the folder, a second copy would look as if the work had vanished.
    folder = (options.folder or (Path() if FIRST.exists() else DEFAULT)).resolve()
    copied, kept = copy_chapters(folder)
    print(f"Your notebooks are in {folder / 'chapters'}: {copied} new, {kept} kept.")
    print("Leave this window open while you work. Ctrl+C stops it.", flush=True)

    # Use this Python's kernel and commands, whatever else the computer has.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    _put_first("PATH", Path(sys.executable).parent)
    if not options.instructor:
        _put_first("JUPYTER_CONFIG_PATH", HERE / "learner")
    os.chdir(folder)
    from jupyterlab.labapp import LabApp  # it reads those settings as it is imported

    LabApp.launch_instance(
        [
            "--ip=127.0.0.1",
            f"--ServerApp.root_dir={folder}",
            f"--LabApp.default_url=/lab/tree/{FIRST.as_posix()}",
            *([f"--port={options.port}"] if options.port else []),
            *(["--no-browser"] if options.no_browser else []),
            *(["--allow-root"] if options.allow_root else []),
        ]
    )


def copy_chapters(folder: Path) -> tuple[int, int]:
    """Add whatever is missing. Return how many files were copied, and how many kept."""
    pages = [path for path in CHAPTERS.iterdir() if path.suffix in (".ipynb", ".md")]
    places = {page: folder / "chapters" / page.name for page in pages}
    places[CREDITS] = folder / "data" / CREDITS.name
    missing = {page: to for page, to in places.items() if not os.path.lexists(to)}
    for page, place in missing.items():
        place.parent.mkdir(parents=True, exist_ok=True)
        replace_file(place, page.read_bytes())  # half a copy would be kept for ever
    return len(missing), len(places) - len(missing)


def _put_first(variable: str, folder: Path) -> None:
    folders = [str(folder), os.environ.get(variable)]
    os.environ[variable] = os.pathsep.join(filter(None, folders))
