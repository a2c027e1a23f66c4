"""The built site's pages, and how to open one."""

import yaml
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.book import ROOT

TOC = yaml.safe_load((ROOT / "_toc.yml").read_text())
PAGES = [TOC["root"], *(page["file"] for p in TOC["parts"] for page in p["chapters"])]
PHONE = {"width": 375, "height": 667}
DESKTOP = {"width": 1366, "height": 768}
# Later versions of axe-core turn this rule on by default.
AXE_OPTIONS = {
    "resultTypes": ["violations"],
    "preload": False,
    "rules": {"label-content-name-mismatch": {"enabled": True}},
}


def visit(page, site, name):
    page.goto((site / f"{name}.html").as_uri())
    expect(page.locator(".xp fieldset[disabled]")).to_have_count(0)
    page.evaluate("async () => { await window.MathJax?.startup?.promise }")


def open_everything(page):
    page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")


def serious_faults(page):
    """Return what axe finds, with every answer on the page opened."""
    open_everything(page)
    page.wait_for_timeout(400)  # the theme makes wide code focusable after a pause
    return [
        (fault["id"], fault["nodes"][0]["html"][:200])
        for fault in Axe().run(page, options=AXE_OPTIONS).response["violations"]
        if fault["impact"] in ("serious", "critical")
    ]
