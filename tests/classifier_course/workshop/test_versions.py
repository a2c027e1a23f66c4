"""The libraries and Pythons that the course says it works with."""

import os
import re
import shutil
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from classifier_course.workshop.platforms import PLATFORMS, PYTHONS
from tests.support.book import ROOT
from tests.support.installs import UV, install, run

PINS = ROOT / "requirements.txt"


def test_each_dependency_runs_from_its_pin_to_a_limit():
    pins = dict(re.findall(r"^([\w-]+)==(\d+\.\d+)", PINS.read_text(), re.MULTILINE))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    needs = map(Requirement, project["dependencies"])
    for need in (need for need in needs if not need.marker):
        bounds = {bound.operator: bound.version for bound in need.specifier}
        assert bounds.keys() == {">=", "<"}, need
        assert bounds[">="] == pins[need.name], need


@pytest.mark.slow
@pytest.mark.parametrize("platform", PLATFORMS)
def test_the_pins_have_wheels_for_every_python_that_a_stick_offers(platform):
    for python in PYTHONS:
        run(
            *(*UV, "pip", "compile", ROOT / "pyproject.toml", f"--constraint={PINS}"),
            *("--only-binary=:all:", f"--python-version={python}"),
            f"--python-platform={PLATFORMS[platform].triple}",
            f"--python={sys.executable}",
        )


# On the pins, make test runs the same notebooks.
def test_every_notebook_gives_the_same_on_the_newest_libraries(wheel, tmp_path):
    python = os.environ.get("NEWEST_PYTHON") or shutil.which("python3.13")
    if not python or subprocess.run([python, "-V"], capture_output=True).returncode:
        pytest.skip("Put python3.13 on PATH, or set NEWEST_PYTHON.")
    tools = install(tmp_path / "env", wheel, "nbval", "pytest-xdist", python=python)
    path = os.pathsep.join([str(tools), os.environ["PATH"]])
    run(
        *(tools / "pytest", "chapters", "homework/source", "-p", "no:cacheprovider"),
        *("--numprocesses=logical", "--dist=loadgroup"),
        cwd=ROOT,
        env=os.environ | {"PATH": path},
    )
