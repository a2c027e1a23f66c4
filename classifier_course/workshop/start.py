"""``copy`` and ``start``: make a learner's folder, and open JupyterLab in it."""

import os
import sys
from argparse import Namespace
from pathlib import Path

from classifier_course.repository import installed_from
from classifier_course.workshop.folder import RECORD, update_folder
from classifier_course.workshop.pages import handouts, learner_files

HERE = Path(__file__).parent
FIRST = Path("chapters", "01-accuracy.ipynb")
DEFAULT = Path("evaluating-classifiers")


def copy(options: Namespace) -> Path:
    folder = find_folder(options.folder)
    if (folder / "_toc.yml").is_file() and (folder / FIRST).is_file():
        update_folder(folder, handouts())  # its chapters are the book's own sources
        print(f"These are the course's own sources, in {folder / 'chapters'}.")
        return folder
    repository = installed_from()
    changes = update_folder(folder, learner_files(repository.url if repository else ""))
    counts = f"{len(changes.added)} new, {len(changes.updated)} updated"
    print(f"Your notebooks are in {folder}: {counts}.")
    for theirs, newer in changes.newer.items():
        print(f"You have worked on {theirs}, so its newer version is {newer}.")
    return folder


def find_folder(named: Path | None) -> Path:
    """From inside the folder, a second copy would look as if the work had vanished."""
    here = (named or Path()).resolve()
    # A folder that is named may be anywhere, but is never the chapters themselves.
    nearby = [here.parent] if here.name == "chapters" else []
    for folder in [here, *nearby] if named else [here, *here.parents]:
        if (folder / FIRST).is_file() or (folder / RECORD).is_file():
            return folder
    return here if named else here / DEFAULT


def start(options: Namespace) -> None:
    folder = copy(options)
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
            *_address_options(options.port),
            *(["--no-browser"] if options.no_browser else []),
            *(["--allow-root"] if options.allow_root else []),
        ]
    )


def _address_options(port: int | None) -> list[str]:
    """Codespaces forwards the port to one address. Trust that, and no other."""
    name = os.environ.get("CODESPACE_NAME")
    domain = os.environ.get("GITHUB_CODESPACES_PORT_FORWARDING_DOMAIN")
    if not name or not domain:
        return [f"--port={port}"] if port else []
    port = port or 8888
    host = f"{name}-{port}.{domain}"
    return [
        f"--port={port}",
        "--ServerApp.port_retries=0",  # another port would have another address
        "--ServerApp.local_hostnames=localhost",
        f"--ServerApp.local_hostnames={host}",
        f"--ServerApp.allow_origin=https://{host}",
        f"--ServerApp.custom_display_url=https://{host}",
    ]


def _put_first(variable: str, folder: Path) -> None:
    folders = [str(folder), os.environ.get(variable)]
    os.environ[variable] = os.pathsep.join(filter(None, folders))
