import os
import subprocess
import sys

import pytest

from tests.book import ROOT
from tests.browser import chromium, find_chromium


# Not for the whole session: Playwright's event loop would get in nbval's way.
@pytest.fixture(scope="module")
def browser():
    if find_chromium() is None:
        pytest.skip("Chromium is not installed. Put it on PATH, or set CHROMIUM.")
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def build():
    def run(folder):
        command = [
            sys.executable,
            "-c",
            "from jupyter_book.cli.main import main; main()",
        ]
        done = subprocess.run(
            [*command, "build", ".", "--warningiserror", "--keep-going"],
            cwd=folder,
            capture_output=True,
            text=True,
            env=os.environ | {"PYTHONPATH": str(folder)},
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return folder / "_build" / "html"

    return run


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "uv", "build", "--wheel", "--out-dir", folder]
    subprocess.run(build, cwd=ROOT, check=True)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="session")
def site(build):
    return build(ROOT)
