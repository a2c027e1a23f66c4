"""Find the public address of this checkout, for the launch and repository buttons."""

import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

# Only hosts that both Binder and the theme can link to. Any user name or token in
# the remote is matched and left behind.
_REMOTE = re.compile(
    r"(?:\w+://)?(?:[^/]*@)?(?P<host>github\.com|gitlab\.com)(?::\d+(?=/))?[:/]"
    r"(?P<path>[\w.-]+/[\w.-]+?)(?:\.git)?/?"
)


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
