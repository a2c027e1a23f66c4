"""Rules for every test run, the notebooks' included. pyproject.toml loads this."""

import os

import pytest

# A test that uses one of these fixtures needs a browser or a package index.
SLOW_FIXTURES = {"browser", "site", "wheel"}


def pytest_configure():
    # pytest-xdist's workers already fill the cores. Kernels inherit this.
    if "PYTEST_XDIST_WORKER" in os.environ:
        os.environ.setdefault("OMP_NUM_THREADS", "1")


def pytest_collectstart(collector):
    # Notebooks store plain text alone, which says all that their HTML would.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)


def pytest_itemcollected(item):
    if SLOW_FIXTURES.intersection(getattr(item, "fixturenames", ())):
        item.add_marker(pytest.mark.slow)
    if "site" in getattr(item, "fixturenames", ()):  # so that it is built only once
        item.add_marker(pytest.mark.xdist_group("site"))
    if item.path.suffix == ".ipynb":  # its cells share a kernel, and so a worker
        item.add_marker(pytest.mark.xdist_group(item.path.stem))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"CI allows no skipped test: {report.longrepr}"
    return report
