"""The throw-away process in which a submission runs. It writes a log, which the supervisor follows."""

import gc
import json
import os
import random
import signal
import sys
import tempfile
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import treecore.course
from treecore.course import catalogue
from treecore.course.commands.marking.launcher import HOMES
from treecore.course.commands.marking.marker import Answer, Marker
from treecore.course.lesson import find
from treecore.support.warming import warm_up

LARGEST_FILE = 200_000_000
LESSONS_USE = [
    "matplotlib.pyplot", "sklearn.datasets", "sklearn.ensemble", "sklearn.impute", "sklearn.inspection",
    "sklearn.pipeline", "treecore.course.models", "treecore.course.notebook", "treecore.datasets",
    "treecore.estimators.boosting", "treecore.estimators.forests",
]  # fmt: skip


def main() -> None:
    """Take a job's path from each line of the input, and answer with the id of the process that does it."""
    forks = sys.argv.pop() == "fork"
    sys.argv[:] = ["marking"]
    if forks:
        for module in LESSONS_USE:
            import_module(module)
        warm_up()
        gc.freeze()  # Or each worker would go through all that is loaded, looking for garbage.
    for line in sys.stdin:
        if sys.platform == "linux" and forks:
            signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # Nobody waits for a worker that has ended.
            if os.fork():
                continue
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            os.setsid()
        try:
            print(os.getpid(), flush=True)
            _work(Path(json.loads(line)))
        finally:
            os._exit(0)


def _work(job_file: Path) -> None:
    job = json.loads(job_file.read_text())
    catalogue.outside += map(Path, job["outside"])
    _move_in(job_file.with_name("home"))
    _limit_resources(job["seconds"])
    if job["fits"] and (job["keep"] or Path(job["fits"]).exists()):
        from treecore.course.commands.marking import fits  # scikit-learn is slow to load.

        fits.share(Path(job["fits"]), job["keep"])
    random.seed(0)
    np.random.seed(0)
    with job_file.with_name("log").open("a", buffering=1) as log:
        marker = Marker(
            answers={id: Answer(find(id).exercises[id]) for id in job["exercises"]},
            cells=job["cells"],
            left_out=job["left_out"],
            shell=_quiet_shell(),
            tell=lambda *event: print(json.dumps(event), file=log),
        )
        # Checking is the marker's job, and the import is there even if its cell was deleted.
        course = dict.fromkeys(dir(treecore.course), _nothing)
        course |= {"check": marker.check, "solved": marker.solved}  # type: ignore[dict-item]
        vars(treecore.course).update(course)
        marker.shell.user_ns.update(course)
        marker.mark()
        marker.tell("finished")


def _move_in(home: Path) -> None:
    """As in a notebook, a module in the current folder can be imported. Nobody types, and nobody reads."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    os.chdir(home)
    os.environ.update(dict.fromkeys(HOMES, str(home)))
    tempfile.tempdir = None
    sys.path.append(str(home))
    sys.dont_write_bytecode = True  # A module that is written twice in one second would keep its old code.


def _nothing(*arguments: Any, **keywords: Any) -> None:
    """Stands in for whatever marking leaves undone."""


def _quiet_shell() -> InteractiveShell:
    """IPython, for its `%` commands. It draws nothing, and `!pip install` installs nothing."""
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    shell.system = shell.getoutput = _nothing  # type: ignore[method-assign]
    shell.display_formatter.format = lambda *arguments, **keywords: ({}, {})  # type: ignore[method-assign, union-attr]
    vars(shell)["ask_exit"] = _nothing
    shell.register_magic_function(_nothing, "line", "matplotlib")
    for name in ("bash", "sh", "script", "cmd"):
        shell.register_magic_function(_nothing, "cell", name)
    return shell


def _limit_resources(seconds: float) -> None:
    """These hold even if the supervisor is killed."""
    if sys.platform != "win32":
        import resource

        wanted = {
            resource.RLIMIT_CPU: 2 * int(seconds),
            resource.RLIMIT_FSIZE: LARGEST_FILE,
            resource.RLIMIT_CORE: 0,
        }
        for kind, most in wanted.items():
            if not 0 <= resource.getrlimit(kind)[1] < most:
                resource.setrlimit(kind, (most, most))
