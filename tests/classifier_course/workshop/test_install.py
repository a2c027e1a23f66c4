"""Install the course as learners do, outside the checkout, from a package index."""

import os
import re
import shutil
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from classifier_course.cli import main
from classifier_course.workshop.folder import fingerprint
from classifier_course.workshop.pages import learner_files
from tests.support.book import CHAPTERS, NOTEBOOKS, ROOT, SOURCES, read
from tests.support.browser import command, jupyterlab, new_page, open_notebook
from tests.support.installs import UV, install, run

PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"
TALL = {"width": 1366, "height": 14000}  # so that JupyterLab shows every cell


def git_address(folder):
    """Commit the working tree to a repository of its own, so that edits count."""
    ignored = shutil.ignore_patterns(".*", "_build", "__pycache__")
    shutil.copytree(ROOT, folder, ignore=ignored)
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "test"]):
        run(*git, *step)
    return f"git+{folder.as_uri()}"


def assert_is_complete(folder, address=""):
    """It holds the same as from a checkout, which other tests search for solutions."""
    expected = learner_files(address)
    found = {
        path.relative_to(folder).as_posix() for path in folder.glob("[!.]*/**/*.*")
    }
    assert {name for name in found if "/." not in name} == set(expected)
    for name, content in expected.items():
        assert fingerprint((folder / name).read_bytes()) == fingerprint(content), name


def assert_chapter_1_runs(browser, tools, folder):
    with (
        jupyterlab(folder, tools=tools) as url,
        new_page(browser, viewport=TALL) as (page, _),
    ):
        open_notebook(page, url.replace("lab/tree/{}", "").removesuffix("&reset"))
        assert "chapters/01-accuracy.ipynb" in page.url
        command(page, "notebook:run-all-cells")
        outputs = (o for c in read(CHAPTERS[0]).cells for o in c.get("outputs", []))
        last = max(output.get("execution_count", 0) for output in outputs)
        expect(page.locator(f".jp-OutputPrompt:has-text('[{last}]')")).to_have_count(1)
        page.get_by_role("slider").press("End")
        expect(page.locator(".xp p")).to_contain_text("With 50% ill")
        assert page.locator(".jp-OutputArea [data-mime-type*=stderr]").count() == 0


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_a_clean_install_runs_a_chapter(browser, wheel, tmp_path, route):
    source = wheel if route == "wheel" else git_address(tmp_path / "repository")
    tools = install(
        tmp_path / "env", f"--constraint={ROOT / 'requirements.txt'}", source
    )
    installed = run(*UV, "pip", "freeze", "--python", tools / "python").lower()
    assert not re.search("nbgrader|jupyter-book|sphinx|nbval|slideshow", installed)
    assert_chapter_1_runs(browser, tools, tmp_path / "work")
    assert_is_complete(tmp_path / "work")


def test_binders_steps_leave_a_learners_folder(browser, tmp_path):
    clone, address = tmp_path / "home", "https://github.com/owner/book"
    git_address(clone)
    run("git", "-C", clone, "remote", "add", "origin", address)
    tools = install(
        tmp_path / "env", f"--constraint={clone / 'requirements.txt'}", clone
    )
    path = os.pathsep.join([str(tools), os.environ["PATH"]])
    run(clone / "postBuild", env=os.environ | {"PATH": path, "REPO_DIR": str(clone)})
    assert_is_complete(clone, address)
    assert_chapter_1_runs(browser, tools, clone)


@pytest.mark.skipif(sys.platform != "linux", reason="It installs the Linux wheels.")
def test_the_stick_installs_with_no_index(browser, site, tmp_path, monkeypatch, capsys):
    stick, work = tmp_path / "stick", tmp_path / "my work"
    own = "linux-arm" if os.uname().machine == "aarch64" else "linux"
    monkeypatch.chdir(ROOT)
    make = ["stick", str(stick), "--python", PYTHON, "--platform", own, "windows"]
    assert main(make) == 0
    assert (stick / "site" / "index.html").is_file()
    assert (stick / "notebooks" / "homework" / "hw5.ipynb").is_file()
    assert list(stick.glob("wheels/pywinpty-*-win_amd64.whl"))  # only Windows needs it
    assert main(make) == 1
    assert "is not empty" in capsys.readouterr().err

    # --help takes the place of JupyterLab, which the next line starts.
    assert "Next time" in run(
        sys.executable, stick / "install.py", work, "--help", env={}
    )
    assert_chapter_1_runs(browser, work / ".venv" / "bin", work)
    assert_is_complete(work)

    suits = stick / "wheels" / "suits.json"
    suits.write_text(suits.read_text().replace(PYTHON, "3.99"))
    done = subprocess.run([sys.executable, stick / "install.py"], capture_output=True)
    assert b"the stick suits Python 3.99" in done.stderr


def test_the_wheel_carries_the_chapters_and_no_clutter(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    notebooks = sorted(name.rpartition("/")[2] for name in names if ".ipynb" in name)
    assert notebooks == sorted(path.name for path in NOTEBOOKS + SOURCES)
    assert "helpers/data/penguins.csv" in names
