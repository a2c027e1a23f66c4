"""What a reader downloads on a first visit to a page of the site."""

import gzip
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Browser

from tests.support.browser import new_page, web_server


def compressed(content: bytes) -> int:
    return min(len(content), len(gzip.compress(content, 6)))


def first_visit(browser: Browser, site: Path, chapter: str) -> tuple[int, set[str]]:
    """Return the compressed bytes from the site, and what is asked of other hosts."""
    asked: set[str] = set()
    with web_server(site) as address, new_page(browser) as (page, _):
        page.on("request", lambda request: asked.add(request.url))
        page.goto(f"{address}/chapters/{chapter}.html", wait_until="networkidle")
    ours = {url for url in asked if url.startswith(address)}
    files = {site / urlsplit(url).path[1:] for url in ours}
    sizes = [compressed(path.read_bytes()) for path in files if path.is_file()]
    return sum(sizes), asked - ours
