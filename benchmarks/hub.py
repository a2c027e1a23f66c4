"""Take a class through a chapter at once, on a real JupyterHub on this machine.

The hub is installed apart, with the course's wheel, and is set up by the lines that
the instructor's pack gives. Each learner logs in, then runs every cell in turn.
"""

import json
import os
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

import psutil
import websocket

ROOT = Path(__file__).parents[1]
LEARNERS = [f"learner{number}" for number in range(20)]
CHAPTERS = ["04-thresholds", "07-cross-validation"]  # a usual one, and the slowest
SETTINGS = """
c.JupyterHub.bind_url = "http://127.0.0.1:{ports[0]}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{ports[1]}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{ports[2]}"
c.JupyterHub.authenticator_class = "null"
c.Authenticator.allow_all = True
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = "{folder}/{{username}}"
c.Spawner.args = ["--allow-root"]
c.Spawner.env_keep = ["PATH"]
c.JupyterHub.services = [dict(name="class", api_token="{token}")]
c.JupyterHub.load_roles = [
    dict(name="class", services=["class"],
         scopes=["admin:users", "admin:servers", "access:servers"])
]
"""


@dataclass(frozen=True)
class Hub:
    host: str
    token: str
    process: psutil.Process

    def ask(self, path: str, body: object = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        headers = {"Authorization": f"token {self.token}"}
        request = Request(f"http://{self.host}/{path}", data, headers)
        with build_opener(ProxyHandler({})).open(request, timeout=600) as reply:
            return json.loads(reply.read() or "null")

    def megabytes(self) -> float:
        """Memory that several processes share is counted once."""
        family = [self.process, *self.process.children(recursive=True)]
        return sum(member.memory_full_info().pss for member in family) / 1e6

    def log_in(self, learner: str) -> None:
        self.ask(f"hub/api/users/{learner}", {})
        self.ask(f"hub/api/users/{learner}/server", {})
        wait_until(lambda: self.ask(f"hub/api/users/{learner}")["server"])

    def run_all(self, learner: str, chapter: str) -> None:
        api, path = f"user/{learner}/api", f"course/chapters/{chapter}.ipynb"
        cells = self.ask(f"{api}/contents/{path}")["content"]["cells"]
        session = {"path": path, "type": "notebook", "kernel": {"name": "python3"}}
        kernel = self.ask(f"{api}/sessions", session)["kernel"]["id"]
        channel = websocket.create_connection(
            f"ws://{self.host}/{api}/kernels/{kernel}/channels",
            timeout=600,
            header=[f"Authorization: token {self.token}"],
            http_no_proxy=["127.0.0.1"],
        )
        with closing(channel):
            for cell in cells:
                if cell["cell_type"] == "code":
                    execute(channel, cell["source"])


def execute(channel: websocket.WebSocket, code: str) -> None:
    header = {"msg_id": secrets.token_hex(), "msg_type": "execute_request"}
    request = {
        "header": header | {"session": "", "username": "", "version": "5.3"},
        "content": {"code": code, "silent": False},
        **{"channel": "shell", "metadata": {}, "parent_header": {}},
    }
    channel.send(json.dumps(request))
    while (reply := json.loads(channel.recv()))["msg_type"] != "execute_reply":
        pass
    if reply["content"]["status"] != "ok":
        raise RuntimeError(f"A cell failed: {reply['content']}")


def wait_until(ready: Callable[[], object]) -> None:
    for _ in range(600):
        with suppress(OSError):
            if ready():
                return
        time.sleep(0.5)
    raise TimeoutError("The hub did not answer within five minutes.")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def install(folder: Path) -> str:
    """Install the hub, its proxy and the course. Return the PATH that finds them."""
    uv, tools = [sys.executable, "-m", "uv", "--quiet"], folder / "env" / "bin"
    pip = [*uv, "pip", "install", "--compile-bytecode", f"--python={tools / 'python'}"]
    for command in (
        [*uv, "venv", f"--python={sys.executable}", "env"],
        [*pip, f"--constraint={ROOT / 'requirements.txt'}", str(ROOT), "jupyterhub"],
        ["npm", "install", "--silent", "--prefix=.", "configurable-http-proxy"],
    ):
        subprocess.run(command, cwd=folder, check=True)
    proxy = folder / "node_modules" / ".bin"
    return os.pathsep.join([str(tools), str(proxy), os.environ["PATH"]])


@contextmanager
def running_hub(folder: Path) -> Iterator[Hub]:
    path, token = install(folder), secrets.token_hex()
    ports = [free_port() for _ in range(3)]
    advice = (ROOT / "teaching" / "jupyterhub_config.py").read_text(encoding="utf-8")
    settings = SETTINGS.format(ports=ports, folder=folder, token=token)
    (folder / "jupyterhub_config.py").write_text(advice + settings, encoding="utf-8")
    with subprocess.Popen(
        [folder / "env" / "bin" / "jupyterhub"],
        cwd=folder,
        env=os.environ | {"PATH": path},
        stderr=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
    ) as process:
        try:
            hub = Hub(f"127.0.0.1:{ports[0]}", token, psutil.Process(process.pid))
            wait_until(lambda: hub.ask("hub/api/"))
            yield hub
        finally:
            process.terminate()


def all_at_once(hub: Hub, name: str, step: Callable[..., None], *more: str) -> None:
    before, start = hub.megabytes(), time.perf_counter()
    with ThreadPoolExecutor(len(LEARNERS)) as pool:
        list(pool.map(lambda learner: step(learner, *more), LEARNERS))
    seconds = time.perf_counter() - start
    added = (hub.megabytes() - before) / len(LEARNERS)
    print(f"| {name} | {seconds:.0f} | {added:.0f} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, running_hub(Path(scratch)) as served:
        print(f"The hub alone: {served.megabytes():.0f} MB.\n")
        print("| Step | Seconds for all | MB more for each |\n|---|--:|--:|")
        all_at_once(served, "Log in", served.log_in)
        for each in CHAPTERS:
            all_at_once(served, f"Run {each}", served.run_all, each)
        notebooks = list(Path(scratch).rglob("hw*.ipynb"))
        leaks = sum(b"BEGIN SOLUTION" in path.read_bytes() for path in notebooks)
        print(f"\n{leaks} of the hub's {len(notebooks)} assignments hold solutions.")
