"""Make a folder that runs the course with no network: site, notebooks and wheels."""

import json
import shutil
import subprocess
import sys
import tempfile
from argparse import Namespace
from importlib.util import find_spec
from pathlib import Path

from classifier_course.workshop.folder import update_folder
from classifier_course.workshop.pages import learner_files
from classifier_course.workshop.platforms import PLATFORMS, Platform

README = """Evaluating Classifiers

To read the course, open site/index.html. The figures work with nothing installed.
To have its exercises checked too, type this in the folder called site (on Windows,
py in place of python3), and open http://127.0.0.1:8000:

    python3 -m http.server --bind 127.0.0.1

To run the notebooks, open a terminal in this folder and type:

    Windows:          py install.py
    macOS or Linux:   python3 install.py

It needs no network. It makes a folder called evaluating-classifiers in your home
folder, prints the command for next time, and opens JupyterLab. Your work is saved
there, so you can pass the stick on as soon as JupyterLab opens.

This stick suits Python {pythons}, on: {platforms}.
If you already have the course installed, the notebooks are also in notebooks/.
"""


def run(options: Namespace) -> None:
    root, out = Path.cwd(), options.folder.resolve()
    if not (root / "_toc.yml").is_file() or not (root / "requirements.txt").is_file():
        raise ValueError("Run this in the top folder of the course's repository.")
    if not find_spec("uv") or not find_spec("jupyter_book"):
        raise ValueError(
            "This needs the instructor's tools. Install them with: "
            "python -m pip install -r requirements-dev.txt"
        )
    if out.exists() and any(out.iterdir()):
        raise ValueError(f"{out} is not empty. Name a new folder.")

    # Made aside, so that a failed download leaves no stick that looks finished.
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder, "stick")
        _python("Packing the course", "uv", "build", "--wheel", "-o", draft / "wheels")
        for name in options.platform:
            for python in options.python:
                _download(PLATFORMS[name], python, draft / "wheels", Path(folder))
        _python("Building the site", "classifier_course.site")
        shutil.copytree(root / "_build" / "html", draft / "site")
        update_folder(draft / "notebooks", learner_files(address=""))
        shutil.copyfile(Path(__file__).with_name("install.py"), draft / "install.py")
        suits = {
            "pythons": options.python,
            "platforms": {name: PLATFORMS[name].reports for name in options.platform},
        }
        (draft / "wheels" / "suits.json").write_text(json.dumps(suits))
        words = {key: ", ".join(values) for key, values in suits.items()}
        (draft / "README.txt").write_text(README.format(**words), newline="\r\n")
        # Contents alone, since a stick's file system may keep no permissions.
        for path in sorted(draft.rglob("*")):
            if path.is_file():
                place = out / path.relative_to(draft)
                place.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, place)
    size = sum(path.stat().st_size for path in out.rglob("*") if path.is_file())
    print(f"Copy {out} to each stick. It holds {size / 1e6:.0f} MB.")


def _download(platform: Platform, python: str, wheels: Path, scratch: Path) -> None:
    # pip alone would list the packages that this computer needs, not the target's.
    needed = scratch / "needed.txt"
    needed.unlink(missing_ok=True)
    _python(
        f"Listing the packages for Python {python} on {platform.triple}",
        *("uv", "pip", "compile", "pyproject.toml", "--constraint=requirements.txt"),
        *(f"--python-platform={platform.triple}", f"--python-version={python}"),
        *(f"--python={sys.executable}", f"--output-file={needed}"),
    )
    _python(
        "Downloading them",
        *("pip", "download", "--no-deps", "--only-binary=:all:", f"--dest={wheels}"),
        *(f"--platform={tag}" for tag in platform.tags),
        *(f"--python-version={python}", f"--requirement={needed}"),
    )


def _python(step: str, *arguments: str | Path) -> None:
    print(f"{step}...", file=sys.stderr, flush=True)
    command = [sys.executable, "-m", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        last = "\n".join((done.stderr or done.stdout).splitlines()[-8:])
        raise ValueError(f"{step} failed, so no stick was made.\n{last}")
