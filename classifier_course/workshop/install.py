"""Install the course from this memory stick, with no network, and start it.

It runs before anything is installed, so it uses only the standard library. Give it a
folder to use in place of evaluating-classifiers in your home folder.
"""

import json
import os
import platform
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

WHEELS = Path(__file__).resolve().parent / "wheels"


def check_computer() -> None:
    suits = json.loads((WHEELS / "suits.json").read_text())
    python = ".".join(platform.python_version_tuple()[:2])
    computer = f"{sys.platform} {platform.machine()}"
    if os.name == "nt":  # where an Arm computer can run an ordinary Python
        computer = sysconfig.get_platform().replace("-", " ")
    if python not in suits["pythons"] or computer not in suits["platforms"].values():
        sys.exit(
            f"This is Python {python} on {computer}, but the stick suits Python "
            f"{', '.join(suits['pythons'])} on {', '.join(suits['platforms'])}. Run it "
            "with one of those if you have it. You can still read site/index.html."
        )


def main() -> None:
    check_computer()
    named = sys.argv[1:2] and not sys.argv[1].startswith("-")
    folder = Path(sys.argv.pop(1)) if named else Path.home() / "evaluating-classifiers"
    environment = folder.resolve() / ".venv"
    tools = environment / ("Scripts" if os.name == "nt" else "bin")
    print(f"Installing into {folder}. This takes a minute or two...", flush=True)
    venv.create(environment, with_pip=True, symlinks=os.name != "nt")
    pip = [str(tools / "python"), "-m", "pip", "--isolated", "install", "--quiet"]
    course = next(WHEELS.glob("classifier_course-*.whl"))
    if subprocess.call([*pip, "--no-index", f"--find-links={WHEELS}", str(course)]):
        sys.exit("The install failed, as shown above. You can still read the site.")
    start = [str(tools / "classifier-course"), "start", str(folder.resolve())]
    print("Next time, run:", subprocess.list2cmdline(start), flush=True)
    sys.exit(subprocess.call([*start, *sys.argv[1:]]))


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
