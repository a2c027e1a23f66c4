"""Fetch Pyodide and NumPy, and put them on the site beside the checker."""

import hashlib
import io
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import helpers.exercises

PYODIDE_VERSION, NUMPY_VERSION = "314.0.8", "2.6.0"
PLATFORM = "pyemscripten_2026_0_wasm32"
FOLDER = f"python/pyodide-{PYODIDE_VERSION}-numpy-{NUMPY_VERSION}"
CHECKER = [
    "attempts",
    "checker",
    "diagnosis",
    "differences",
    "feedback",
    "source",
    "values",
]
# Some web servers do not know that .mjs is JavaScript, and browsers then refuse it.
SCRIPTS = {"pyodide.mjs": "pyodide.js", "pyodide.asm.mjs": "pyodide.asm.js"}
DATA = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]
# Nearly half of NumPy's wheel, and of no use to a running program.
UNUSED = re.compile(r"/tests/|^numpy/(f2py|_core/(include|lib))/|\.(pyi|pxd|a)$")
NOTICE = f"""Pyodide {PYODIDE_VERSION} is under the Mozilla Public License 2.0.
Its source is at https://github.com/pyodide/pyodide.
It holds Python, which is under the PSF License.
numpy.zip is NumPy {NUMPY_VERSION} without its tests, and holds its own licences.
"""


class NotFetchedError(Exception):
    """A tool or the network is missing. The message is a few words on which."""


@dataclass(frozen=True)
class Download:
    tool: str
    arguments: list[str]  # which save it in the working folder
    file: str
    sha256: str


PYODIDE = Download(
    "npm",
    ["pack", f"pyodide@{PYODIDE_VERSION}", "--fetch-retry-maxtimeout=10000"],
    f"pyodide-{PYODIDE_VERSION}.tgz",
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
)
NUMPY = Download(
    "pip",
    [
        *("download", f"numpy=={NUMPY_VERSION}", "--no-deps", "--only-binary=:all:"),
        *("--python-version=3.14", f"--platform={PLATFORM}", "--retries=2"),
    ],
    f"numpy-{NUMPY_VERSION}-cp314-cp314-{PLATFORM}.whl",
    "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
)


def fetch(download: Download, cache: Path) -> bytes:
    """Return the pinned file, downloading it only if the cache lacks it."""
    kept = cache / download.file
    if kept.is_file() and _digest(content := kept.read_bytes()) == download.sha256:
        return content
    npm = shutil.which("npm")
    if download.tool == "npm" and npm is None:
        raise NotFetchedError("npm is not installed")
    tool = [str(npm)] if download.tool == "npm" else [sys.executable, "-m", "pip"]
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([*tool, *download.arguments], cwd=folder, capture_output=True)
        saved = Path(folder, download.file)
        if not saved.is_file():
            raise NotFetchedError(f"{download.tool} could not fetch {download.file}")
        content = saved.read_bytes()
    if _digest(content) != download.sha256:
        raise ValueError(f"{download.file} does not have its pinned hash.")
    cache.mkdir(parents=True, exist_ok=True)
    kept.write_bytes(content)
    return content


def install(static: Path, cache: Path) -> dict[str, object]:
    """Write Python's files under `static`. Return what the page must know of them."""
    folder = static / FOLDER
    if not (folder / "NOTICE.txt").is_file():  # it is written last
        files = _unpack(fetch(PYODIDE, cache), fetch(NUMPY, cache))
        shutil.rmtree(folder.parent, ignore_errors=True)
        folder.mkdir(parents=True)
        for name, content in (files | {"NOTICE.txt": NOTICE.encode()}).items():
            (folder / name).write_bytes(content)

    # Named after its contents, so that no browser pairs new keys with an old checker.
    checker = _checker()
    for stale in folder.glob("checker-*.zip"):
        stale.unlink()
    name = f"checker-{_digest(checker)[:12]}.zip"
    (folder / name).write_bytes(checker)
    packages = ["numpy.zip", name]
    sizes = {file: (folder / file).stat().st_size for file in DATA + packages}
    return {"folder": f"{FOLDER}/", "packages": packages, "sizes": sizes}


def _unpack(pyodide: bytes, numpy: bytes) -> dict[str, bytes]:
    files = {}
    with tarfile.open(fileobj=io.BytesIO(pyodide)) as archive:
        for name in [*SCRIPTS, *DATA]:
            if stream := archive.extractfile(f"package/{name}"):
                files[SCRIPTS.get(name, name)] = stream.read()
    with zipfile.ZipFile(io.BytesIO(numpy)) as wheel:
        used = [name for name in wheel.namelist() if not UNUSED.search(name)]
        files["numpy.zip"] = _zip({name: wheel.read(name) for name in used})
    return files


def _checker() -> bytes:
    source = Path(helpers.exercises.__file__).parent
    files = {
        f"helpers/exercises/{name}.py": (source / f"{name}.py").read_bytes()
        for name in CHECKER
    }
    in_page = Path(__file__).with_name("in_page.py")
    return _zip(files | {in_page.name: in_page.read_bytes()})


def _zip(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():  # undated, so that equal zips are equal
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
