"""Rules for every test run, the notebooks' included. pyproject.toml loads this."""

import os

import pytest


def pytest_collectstart(collector):
    # Notebooks store plain text alone, which says all that their HTML would.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"CI allows no skipped test: {report.longrepr}"
    return report
