"""Find the public address of the course, for its buttons and install commands."""

import json
import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

# Only hosts that both Binder and the theme can link to. Any user name or token in
# the remote is matched and left behind.
_REMOTE = re.compile(
    r"(?:\w+://)?(?:[^/]*@)?(?P<host>github\.com|gitlab\.com)(?::\d+(?=/))?[:/]"
    r"(?P<path>[\w.-]+/[\w.-]+?)(?:\.git)?/?"
)

ADDRESS = "REPOSITORY_ADDRESS"
_WITH = re.compile(r"<!-- with an address:(.*?)-->", re.DOTALL)
_WITHOUT = re.compile(r"<!-- without an address -->.*?<!-- end -->", re.DOTALL)
# The last argument of an install command. In a notebook's JSON its quotes are escaped.
_THIS_FOLDER = re.compile(r"""((?:pip install|--from) (?:--[\w-]+ )*\\?")\.(?=\\?")""")


@dataclass(frozen=True)
class Repository:
    url: str
    branch: str


def find_repository(root: Path) -> Repository | None:
    """Ask the CI environment, then git. Return None rather than guess."""
    env = os.environ
    if "GITHUB_REPOSITORY" in env:
        server = env.get("GITHUB_SERVER_URL", "https://github.com")
        remote = f"{server}/{env['GITHUB_REPOSITORY']}"
        # A pull request's own ref is not a branch of this repository.
        branch = env.get("GITHUB_BASE_REF") or env.get("GITHUB_REF_NAME")
    elif "CI_PROJECT_URL" in env:
        remote, branch = env["CI_PROJECT_URL"], env.get("CI_COMMIT_REF_NAME")
    else:
        remote = _git(root, "config", "--local", "remote.origin.url")
        branch = _git(root, "branch", "--show-current")
    return _repository(remote, branch)


def installed_from() -> Repository | None:
    """Return the repository that pip or uv installed the course from, if any."""
    try:
        origin = metadata.distribution("classifier-course").read_text("direct_url.json")
    except metadata.PackageNotFoundError:
        return None
    url = json.loads(origin or "{}").get("url", "")
    if url.startswith("file:"):  # a clone, as on Binder, or else a wheel
        clone = Path(url2pathname(urlsplit(url).path))
        url = _git(clone, "config", "--local", "remote.origin.url")
    return _repository(url, None)


def fill_in_address(page: str, url: str) -> str:
    """Pages are written to work with no address. Improve on that if there is one."""
    if not url:
        return _WITH.sub("", page)
    page = _WITH.sub(r"\1", _WITHOUT.sub("", page))
    return _THIS_FOLDER.sub(rf"\1git+{ADDRESS}", page).replace(ADDRESS, url)


def _repository(remote: str, branch: str | None) -> Repository | None:
    match = _REMOTE.fullmatch(remote)
    if match is None:
        return None
    return Repository(f"https://{match['host']}/{match['path']}", branch or "HEAD")


def _git(root: Path, *arguments: str) -> str:
    # An unpacked zip may lie inside some other project's checkout.
    if not (root / ".git").exists() or shutil.which("git") is None:
        return ""
    command = ["git", "-C", str(root), *arguments]
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()
