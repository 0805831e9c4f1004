"""Starting workers, with what Python needs in order to run the course and nothing of the teacher's.

Loading the libraries takes longer than marking most notebooks. So on Linux one process loads them and
forks a worker for each job. Windows cannot fork, and on macOS it is unsafe, so there each worker starts anew.
"""

import atexit
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from threading import Lock

import psutil

from treecore.support.warming import warm_up

FORKS = sys.platform == "linux"
START = "from treecore.course.commands.marking.worker import main; main()"
HOMES = ["HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TMPDIR", "TEMP", "TMP"]
_one_at_a_time = Lock()


class Launcher:
    """A Python that is waiting for jobs."""

    def __init__(self, python_path: str, forks: bool) -> None:
        self.folder = tempfile.TemporaryDirectory(prefix="treecore-marking-", ignore_cleanup_errors=True)
        for fonts in _font_lists():
            shutil.copy(fonts, self.folder.name)
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", START, *(["fork"] if forks else [])],
            cwd=self.folder.name, env=_environment(self.folder.name, python_path), start_new_session=True,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True,
        )  # fmt: skip
        atexit.register(self.close)

    def start(self, job: Path) -> int | None:
        """The process id of a worker on this job, or None if Python did not start."""
        assert self.process.stdin and self.process.stdout
        with suppress(OSError, ValueError):
            print(json.dumps(str(job)), file=self.process.stdin, flush=True)
            return int(self.process.stdout.readline())
        return None

    def close(self) -> None:
        atexit.unregister(self.close)
        self.process.kill()
        with suppress(OSError), self.process:
            self.folder.cleanup()


_forking: dict[str, Launcher] = {}  # by the path on which it finds the course


@contextmanager
def worker(job: Path) -> Iterator[psutil.Process | None]:
    """A process on this job, or None if it has gone already. Afterwards, all that it started is ended."""
    python_path = os.pathsep.join(os.path.abspath(folder) for folder in sys.path if folder)
    with _one_at_a_time:
        own = None if FORKS else Launcher(python_path, forks=False)
        pid = None if own else _forker(python_path).start(job)
    pid = own.start(job) if own else pid
    process = None
    with suppress(psutil.Error):
        process = psutil.Process(pid) if pid else None
    try:
        yield process
    finally:
        _end(pid, process)
        if own:
            own.close()


def _forker(python_path: str) -> Launcher:
    if python_path not in _forking or _forking[python_path].process.poll() is not None:
        while _forking:
            _forking.popitem()[1].close()
        _forking[python_path] = Launcher(python_path, forks=True)
    return _forking[python_path]


def is_running(process: psutil.Process | None) -> bool:
    with suppress(psutil.Error):
        return process is not None and process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def _end(pid: int | None, process: psutil.Process | None) -> None:
    family = []
    with suppress(psutil.Error):
        family = [process, *process.children(recursive=True)] if process else []
    if pid and sys.platform != "win32":
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)
    for member in family:
        with suppress(psutil.Error):
            member.kill()
    psutil.wait_procs([member for member in family if is_running(member)], timeout=1)


def _environment(home: str, python_path: str) -> dict[str, str]:
    threads = ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"]
    # On Windows, conda's libraries find their DLLs through folders of the environment that are on the PATH.
    pythons_own = [folder for folder in os.get_exec_path() if Path(folder).is_relative_to(sys.base_prefix)]
    return {
        **dict.fromkeys([*HOMES, "MPLCONFIGDIR"], home),
        **dict.fromkeys(threads, "1"),
        **{name: os.environ[name] for name in ["SYSTEMROOT"] if name in os.environ},
        **_compiled(),
        "PATH": os.pathsep.join([*pythons_own, os.defpath]),
        "PYTHONPATH": python_path,
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "MPLBACKEND": "agg",
    }


@cache
def _compiled() -> dict[str, str]:
    """Compile the search, so that no worker does, and give the variables with which they find it."""
    return warm_up()


@cache
def _font_lists() -> list[Path]:
    """matplotlib's lists of fonts, which would take seconds to make again in an empty home."""
    import matplotlib.font_manager

    return list(Path(matplotlib.get_cachedir()).glob("fontlist-*.json"))
