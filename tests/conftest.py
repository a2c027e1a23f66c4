import subprocess
import sys

import pytest

from tests.support.book import ROOT, build_site


# Not for the whole session: Playwright's event loop would get in nbval's way.
@pytest.fixture(scope="module")
def browser(chromium_is_installed):
    from tests.support.browser import chromium  # so that other tests need not wait

    with chromium() as running:
        yield running


# Wider fixtures are made first, so this skips before the site or the wheel is built.
@pytest.fixture(scope="session")
def chromium_is_installed():
    from tests.support.browser import find_chromium

    if find_chromium() is None:
        pytest.skip("Chromium is not installed. Put it on PATH, or set CHROMIUM.")


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "uv", "build", "--wheel", "--out-dir", folder]
    subprocess.run(build, cwd=ROOT, check=True)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="session")
def site():
    return build_site(ROOT)


@pytest.fixture(scope="session")
def served(site):
    from tests.support.browser import web_server

    with web_server(site) as address:
        yield address
