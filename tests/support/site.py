"""The built site's pages, and how to open one."""

import yaml
from playwright.sync_api import expect

from tests.support.book import ROOT

TOC = yaml.safe_load((ROOT / "_toc.yml").read_text())
PAGES = [TOC["root"], *(page["file"] for p in TOC["parts"] for page in p["chapters"])]
PHONE = {"width": 375, "height": 667}
DESKTOP = {"width": 1366, "height": 768}


def visit(page, site, name):
    page.goto((site / f"{name}.html").as_uri())
    expect(page.locator(".xp fieldset[disabled]")).to_have_count(0)
    page.evaluate("async () => { await window.MathJax?.startup?.promise }")


def open_everything(page):
    page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
