"""A Jupyter kernel for someone else's code: bare environment, limited time and memory.

This guards against accidents. It is no sandbox: the code runs as the grader's user.
"""

import logging
import os
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from subprocess import DEVNULL

import matplotlib
import psutil
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from classifier_course.homework.assignment import CHECKOUT, Assignment, write_files

# Nothing is shown or asked for, exit() does not exit, and !pip changes nothing.
PREAMBLE = """
def _(shell=get_ipython(), nothing=lambda *_, **__: ""):
    import os, pdb, sys
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8", errors="ignore")
    shell.display_pub.publish = shell.kernel.raw_input = shell.kernel.getpass = nothing
    shell.ask_exit = shell.system = shell.getoutput = pdb.set_trace = nothing
    for magic in ("bash", "cmd", "script", "sh"):
        shell.register_magic_function(nothing, "cell", magic)
    shell.InteractiveTB.set_mode("Minimal")
_()
"""
_SILENT = logging.Logger("kernel", logging.CRITICAL)


@dataclass(frozen=True)
class Limits:
    seconds: float = 20  # for one statement or one test
    megabytes: int = 2000
    stop: threading.Event = field(default_factory=threading.Event, repr=False)


class OverrunError(Exception):
    """The kernel was ended for passing a limit. The message says which."""


@contextmanager
def kernel(
    client: NotebookClient, assignment: Assignment, limits: Limits
) -> Iterator[Callable[[str], NotebookNode]]:
    """Yield a function that runs code in a fresh kernel, and returns it as a cell."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        work = Path(folder, "work")
        work.mkdir()
        write_files(assignment.files, work)
        manager = AsyncKernelManager(
            # With no folders to search, the only kernel is this very Python.
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
            connection_file=str(Path(folder, "kernel.json")),
            log=_SILENT,
        )
        if os.name == "posix":  # no ports for other workers, or other users, to find
            manager.transport, manager.ip = "ipc", str(Path(folder, "ipc"))
        client.nb, client.km = new_notebook(cells=[new_code_cell()]), manager
        client.log, client.timeout, client.allow_errors = _SILENT, None, True
        client.shutdown_kernel, client.store_widget_state = "immediate", False
        launch = {"cwd": str(work), "stdout": DEVNULL, "stderr": DEVNULL}
        with (
            client.setup_kernel(cleanup_kc=True, env=_environment(work), **launch),
            _Watch(manager.provisioner.pid, limits) as watch,  # type: ignore[union-attr]
        ):

            def run(source: str) -> NotebookNode:
                watch.deadline = time.monotonic() + limits.seconds
                try:
                    return client.execute_cell(NotebookNode(_CELL, source=source), 0)
                except DeadKernelError:
                    if watch.reason:
                        raise OverrunError(watch.reason) from None
                    raise

            run(PREAMBLE)
            yield run


_CELL = {"cell_type": "code", "metadata": {}}


def error_in(cell: NotebookNode) -> NotebookNode | None:
    return next((out for out in cell.outputs if out.output_type == "error"), None)


def verify(assignment: Assignment, limits: Limits) -> None:
    """Run the source, since a fault in it would cost every student marks."""
    with kernel(NotebookClient(assignment.source), assignment, limits) as run:
        for number, cell in enumerate(assignment.source.cells, 1):
            try:
                error = error_in(run(cell.source)) if cell.cell_type == "code" else None
                fault = error and f"{error.ename}: {error.evalue}"
            except (OverrunError, DeadKernelError) as stopped:
                fault = str(stopped)
            if fault:
                raise ValueError(
                    f"The source of {assignment.name} fails at its own cell {number}, "
                    f"so nothing was written. {fault}"
                )


def _environment(home: Path) -> dict[str, str]:
    windows = {name: os.environ[name] for name in ["SYSTEMROOT"] if os.name == "nt"}
    return {
        **windows,
        **dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP"], str(home)),
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath]),
        "PYTHONPATH": str(CHECKOUT),  # the same helpers as the grader's
        "PYTHONBREAKPOINT": "0",
        "PYTHONUTF8": "1",
        "MPLBACKEND": "agg",
        "MPLCONFIGDIR": matplotlib.get_cachedir(),  # or each kernel lists the fonts
        "OMP_NUM_THREADS": "1",  # the workers already fill the cores
        "LOKY_MAX_CPU_COUNT": "1",  # or n_jobs=-1 could pass the memory limit
        "NBGRADER_EXECUTION": "autograde",
    }


class _Watch(threading.Thread):
    """Ends the kernel at a limit. Interrupting would not stop every kind of loop."""

    def __init__(self, pid: int, limits: Limits) -> None:
        super().__init__(daemon=True)
        self.process, self.limits = psutil.Process(pid), limits
        self.deadline, self.reason = float("inf"), ""
        self.finished = threading.Event()

    def __enter__(self) -> "_Watch":
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.finished.set()

    def run(self) -> None:
        while not self.reason and not self.finished.wait(0.05):
            with suppress(psutil.Error):  # a process may end while we look at it
                family = [self.process, *self.process.children(recursive=True)]
                used = sum(member.memory_info().rss for member in family)
                if used > self.limits.megabytes * 1e6:
                    self.reason = f"It needed over {self.limits.megabytes:,} MB."
                elif time.monotonic() > self.deadline or self.limits.stop.is_set():
                    self.reason = f"It ran for over {self.limits.seconds:g} seconds."
                for member in family if self.reason else []:
                    member.kill()
