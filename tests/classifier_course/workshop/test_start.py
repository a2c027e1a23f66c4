import re
import socket
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest

from classifier_course.workshop.start import copy_chapters
from tests.support.book import NOTEBOOKS
from tests.support.browser import jupyterlab, new_page, open_notebook


def test_starting_again_keeps_work_and_restores_what_is_missing(tmp_path):
    copied, _ = copy_chapters(tmp_path)
    mine, lost = (tmp_path / "chapters" / path.name for path in NOTEBOOKS[:2])
    mine.write_text("my work")
    lost.unlink()
    assert copy_chapters(tmp_path) == (1, copied - 1)
    assert mine.read_text() == "my work"
    assert lost.read_bytes() == NOTEBOOKS[1].read_bytes()


@pytest.mark.parametrize(
    "options", [[], ["--instructor"]], ids=["learner", "instructor"]
)
def test_the_server_is_private_and_shows_only_what_is_wanted(
    browser, tmp_path, options
):
    with jupyterlab(tmp_path, *options) as url, new_page(browser) as (page, _):
        address = urlsplit(url)
        listening = {
            connection.laddr.ip
            for child in psutil.Process().children(recursive=True)
            for connection in child.net_connections()
            if connection.laddr.port == address.port
            and connection.type == socket.SOCK_STREAM
        }
        assert listening == {"127.0.0.1"}
        with pytest.raises(HTTPError, match="403"):
            build_opener(ProxyHandler({})).open(f"http://{address.netloc}/api/contents")

        open_notebook(page, url.format("chapters/setup.ipynb"))
        commands = " ".join(page.evaluate("jupyterapp.commands.listCommands()"))
        found = set(re.findall("nbgrader|deck:|jupytext", commands))
        assert found == ({"nbgrader", "deck:", "jupytext"} if options else set())
        assert bool(page.get_by_role("menuitem", name="Nbgrader").count()) == bool(
            options
        )
