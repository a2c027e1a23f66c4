"""Weigh each chapter beside a stock Jupyter Book, and time a rebuild.

No request leaves this machine. The stock book's CDN scripts are weighed from their npm
packages, and whatever they would fetch in turn is left out, in the stock book's favour.
"""

import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import time
from functools import cache
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser

from tests.support.browser import chromium
from tests.support.weight import compressed, first_visit

ROOT = Path(__file__).parents[1]
STOCK = """title: Evaluating Classifiers
only_build_toc_files: true
execute: {execute_notebooks: force, timeout: 300}
"""
NPM = re.compile(r"https://(?:cdn\.jsdelivr\.net/npm|unpkg\.com)/(@?[^@]+@[^/]+)/(.+)")


def build(book: Path) -> float:
    start = time.perf_counter()
    command = [str(Path(sys.executable).with_name("jupyter-book")), "build", "."]
    subprocess.run(command, cwd=book, check=True, capture_output=True)
    return time.perf_counter() - start


@cache
def from_cdn(url: str) -> int:
    if not (match := NPM.fullmatch(url)):
        return 0
    with tempfile.TemporaryDirectory() as folder:
        pack = ["npm", "pack", match[1].replace("%5E", "^")]
        subprocess.run(pack, cwd=folder, check=True, capture_output=True)
        with tarfile.open(next(Path(folder).iterdir())) as package:
            script = package.extractfile(f"package/{match[2]}")
            return compressed(script.read()) if script else 0


def kilobytes(browser: Browser, book: Path, chapter: str) -> float:
    own, elsewhere = first_visit(browser, book / "_build" / "html", chapter)
    return (own + sum(map(from_cdn, elsewhere))) / 1000


def time_rebuilds(book: Path, chapters: list[Path]) -> None:
    clean = build(book)
    print(f"| Build | Seconds | Share |\n|---|--:|--:|\n| Clean | {clean:.1f} | |")
    edits = []
    for chapter in chapters:
        text = chapter.read_text(encoding="utf-8")
        chapter.write_text(text.replace("What to take away", "To take away"), "utf-8")
        edits.append(build(book))
    for name, taken in {"median": median(edits), "slowest": max(edits)}.items():
        print(
            f"| After editing one chapter, {name} | {taken:.1f} | {taken / clean:.2f} |"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        ours, stock = Path(folder, "ours"), Path(folder, "stock")
        for book in (ours, stock):
            shutil.copytree(ROOT, book, ignore=shutil.ignore_patterns(".*", "_build"))
        (stock / "_config.yml").write_text(STOCK)
        chapters = sorted(ours.glob("chapters/[01]*.ipynb"))[1:]
        time_rebuilds(ours, chapters)
        build(stock)
        with chromium() as browser:
            weights = [
                (
                    kilobytes(browser, ours, c.stem),
                    kilobytes(browser, stock, c.stem),
                )
                for c in chapters
            ]
    print("\n| First visit | Ours, KB | Stock, KB | Ratio |\n|---|--:|--:|--:|")
    for chapter, (light, heavy) in zip(chapters, weights, strict=True):
        print(f"| {chapter.stem} | {light:.0f} | {heavy:.0f} | {light / heavy:.2f} |")
    print(f"\nMedian: {median(light for light, _ in weights):.0f} KB.")
