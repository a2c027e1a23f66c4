import re
import socket
from http.client import HTTPConnection
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest

from tests.support.browser import jupyterlab, new_page, open_notebook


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


def test_behind_codespaces_only_its_own_address_is_trusted(tmp_path, monkeypatch):
    monkeypatch.setenv("CODESPACE_NAME", "mine")
    monkeypatch.setenv("GITHUB_CODESPACES_PORT_FORWARDING_DOMAIN", "forwarded.test")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    ours, theirs = f"mine-{port}.forwarded.test", f"theirs-{port}.forwarded.test"
    upgrade = {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": "MDEyMzQ1Njc4OWFiY2RlZg==",
    }

    def ask(path, **headers):
        connection = HTTPConnection("127.0.0.1", port, timeout=30)
        connection.request("GET", path, headers=headers)
        return connection.getresponse()

    with jupyterlab(tmp_path, f"--port={port}") as url:
        token = f"/api/contents?{urlsplit(url).query}"
        assert ask(token, Host=ours).status == 200
        assert ask(token, Host=theirs).status == 403
        assert ask("/api/contents", Host=ours).status == 403
        # A page on another address could send the browser's cookie, but not the token.
        cookie = ask(token, Host="localhost").getheader("Set-Cookie").split(";")[0]
        for origin, status in [(ours, 101), (theirs, 403)]:
            headers = {
                "Host": "localhost",
                "Cookie": cookie,
                "Origin": f"https://{origin}",
            }
            assert ask("/api/events/subscribe", **headers, **upgrade).status == status
