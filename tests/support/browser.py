"""A real Chromium and a real JupyterLab, for the tests and the benchmarks."""

import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from json import dumps, loads
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Page, Route, sync_playwright

NAMES = ["chromium", "chromium-browser", "google-chrome"]
TOOLS = Path(sys.executable).parent
SETTINGS = {
    "expose_app_in_browser": True,
    # These three would call other hosts.
    "news_url": None,
    "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    "extension_manager": "readonly",
}


def find_chromium() -> str | None:
    names = [os.environ["CHROMIUM"]] if "CHROMIUM" in os.environ else NAMES
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=find_chromium(), args=["--disable-quic"]
        )


@contextmanager
def new_page(browser: Browser, **options: Any) -> Iterator[tuple[Page, list[str]]]:
    """Yield a page that can reach only this machine, and a list of what goes wrong."""
    problems: list[str] = []
    options.setdefault("viewport", {"width": 1366, "height": 768})
    with browser.new_context(**options) as context:
        context.route("**/*", partial(_keep_local, problems))
        page = context.new_page()
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on(
            "console", lambda m: problems.append(m.text) if m.type == "error" else None
        )
        yield page, problems


def _keep_local(problems: list[str], route: Route) -> None:
    url = urlsplit(route.request.url)
    if url.scheme == "file" or url.hostname == "127.0.0.1":
        route.continue_()
    else:
        problems.append(f"asked another host for {route.request.url}")
        route.abort()


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: Any) -> None:
        pass


@contextmanager
def web_server(folder: Path) -> Iterator[str]:
    handler = partial(_QuietHandler, directory=str(folder))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@contextmanager
def jupyterlab(folder: Path, *options: str, tools: Path = TOOLS) -> Iterator[str]:
    """Run ``classifier-course start`` with none of the user's settings.

    Yield the address of a file, with {} in place of its name.
    """
    with tempfile.TemporaryDirectory() as home:
        Path(home, "jupyter_lab_config.json").write_text(dumps({"LabApp": SETTINGS}))
        settings = dict.fromkeys(["JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR"], home)
        # Which notebooks are trusted must outlast a restart, as it does for a learner.
        settings["JUPYTER_DATA_DIR"] = str(folder / ".jupyter")
        start = [str(tools / "classifier-course"), "start", str(folder), *options]
        server = subprocess.Popen(
            [*start, "--no-browser", "--allow-root"],
            cwd=home,
            env=os.environ | settings,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        try:
            info = _wait_for_server(Path(home))
            yield f"{info['url']}lab/tree/{{}}?token={info['token']}&reset"
        finally:
            server.terminate()
            server.wait(30)


def _wait_for_server(runtime: Path) -> Any:
    for _ in range(120):
        time.sleep(0.5)
        for info in runtime.glob("jpserver-*.json"):
            time.sleep(0.5)  # the file appears just before the server listens
            return loads(info.read_text())
    raise TimeoutError("JupyterLab did not start within a minute.")


def open_notebook(page: Page, url: str) -> None:
    page.goto(url)
    page.wait_for_function(
        """() => window.jupyterapp?.shell.currentWidget?.sessionContext
            ?.session?.kernel?.status === "idle" """,
        timeout=90_000,
    )


def command(page: Page, name: str) -> None:
    """Run one of JupyterLab's menu commands, and wait until it is done."""
    page.evaluate("async (name) => { await jupyterapp.commands.execute(name) }", name)
