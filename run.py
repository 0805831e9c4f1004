"""Set the course up in .venv, once, and run it. This needs only Python 3.11 or newer.

python3 run.py                  open the course
python3 run.py COMMAND ...      any treecore command, such as doctor (--help lists them)
python3 run.py wheels           download into wheels/ all that a computer with no network needs
python3 run.py test ...         lint, type-check and test; further arguments go to pytest
"""

import hashlib
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import sysconfig
import venv
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
WINDOWS = os.name == "nt"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
RECEIPT = VENV / "treecore-installed.txt"
LOCK = ROOT / ".venv.lock"
PINNED = ["--only-binary=numba", "--only-binary=llvmlite", "-c", "constraints.txt"]  # Never build those two.
FAILED = """
The set-up did not finish. It needs the internet or, if there is a wheels folder, one that was made for
this release of the course, this system and this version of Python (see docs/setting-up.md).
Run this command again and it will carry on. If the error above is about numba or llvmlite, they have no
release for this Python: install Python 3.13, and run this with that one."""
# The versions of Python 3 for which Numba and the other pinned libraries come ready built.
PYTHONS = {
    "win-amd64": range(11, 16),
    "win-arm64": range(12, 15),
    "macosx-arm64": range(11, 16),
    "macosx-x86_64": range(11, 14),
    "linux-x86_64": range(11, 16),
    "linux-aarch64": range(11, 16),
}
POINTER = '''"""Written by run.py: the real package is in the course's folder."""
import sys
from importlib.util import module_from_spec, spec_from_file_location

spec = spec_from_file_location(__name__, {!a})
sys.modules[__name__] = module_from_spec(spec)
spec.loader.exec_module(sys.modules[__name__])
'''


def module(*words: str) -> int:
    # pip prints the folder's name, and a traceback at every line if the terminal lacks one of its letters.
    lenient = {"PYTHONIOENCODING": ":replace"} if words[0] in ("pip", "ensurepip") else {}
    return subprocess.call([str(PYTHON), "-m", *words], cwd=ROOT, env={**os.environ, **lenient})


def must(*words: str) -> None:
    if module(*words):
        sys.exit(FAILED)


def receipt() -> list:
    """Where, from which recipe and what the last set-up installed."""
    return RECEIPT.read_text().splitlines() if RECEIPT.exists() and PYTHON.exists() else []


def receipt_for(target: str) -> list:
    extensions = sorted(ROOT.glob("treecore/course/jupyter/labextensions/**/[!.]*.*"))  # These are copied.
    recipe = b"".join(map(Path.read_bytes, [ROOT / "constraints.txt", ROOT / "pyproject.toml", *extensions]))
    return [ascii((str(ROOT), str(PYTHON.resolve()))), hashlib.sha256(recipe).hexdigest(), target]


def installed(target: str) -> bool:
    """Whether this very thing was installed in this very place."""
    return receipt() in (receipt_for(target), receipt_for(".[dev]"))


def set_up(target: str) -> None:
    if installed(target):
        return
    LOCK.touch()
    # SQLite has the one lock in Python's library that suits every system, and ends with its process.
    with closing(sqlite3.connect(LOCK, timeout=1)) as lock:
        if is_taken(lock):
            print("Waiting for the set-up that is running in another window.", flush=True)
            while is_taken(lock):
                pass  # Each try waits for a second.
        if not installed(target):
            install(target)


def is_taken(lock: sqlite3.Connection) -> bool:
    """Take the lock, unless another process has it. A disk that has no locks goes without."""
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def this_system() -> str:
    name = sysconfig.get_platform()  # A Mac's says what Python was built for, which may be both processors.
    return f"macosx-{os.uname().machine}" if name.startswith("macosx") else name


def require_wheels(system: str, minor: int) -> None:
    if system not in PYTHONS:
        sys.exit(
            f"The course needs Numba, which has no release for this kind of Python ({system}).\n"
            "Use a 64-bit Python 3.13 from python.org, or see docs/setting-up.md for other ways."
        )
    if minor not in PYTHONS[system]:
        newest = f"3.{PYTHONS[system][-1]}"
        sys.exit(
            f"The course needs Numba, which has no release for Python 3.{minor} on this computer.\n"
            f"Install Python {newest} from python.org, beside the one that you have, and run:  "
            + (f"py -{newest} run.py" if system.startswith("win") else f"python{newest} run.py")
        )


def needs_new_venv() -> bool:
    """Whether there is none, or only what another Python left when its set-up failed."""
    if not PYTHON.exists():
        return True
    ours = f" = 3.{sys.version_info.minor}.".encode()
    return receipt() == ["unfinished"] and ours not in (VENV / "pyvenv.cfg").read_bytes()


def site_packages() -> Path:
    return next(VENV.glob("Lib/site-packages" if WINDOWS else "lib/*/site-packages"))


def point_to_checkout(target: str) -> None:
    """Swap the installed copy for a pointer to this folder, so that an update or an edit counts at once.

    `pip install -e` would use a .pth file. Python skips one that iCloud has marked as hidden, and on
    Windows misreads one that holds an accent.
    """
    package = site_packages() / "treecore"
    shutil.rmtree(package)
    package.mkdir()
    (package / "__init__.py").write_text(POINTER.format(str(ROOT / "treecore" / "__init__.py")))
    if target == ".[dev]":  # Only so that benchmarks can import from tests. A relative path has no accents.
        (site_packages() / "treecore-tests.pth").write_text(os.path.relpath(ROOT, site_packages()))


def install(target: str) -> None:
    if needs_new_venv():
        require_wheels(this_system(), sys.version_info.minor)
        venv.create(VENV, clear=True, symlinks=not WINDOWS)
    for editable in site_packages().glob("_*treecore.pth"):  # from 0.2.0, and it may stop Python starting
        editable.unlink()
    wanted = receipt_for(target)
    print("Setting up the course. This happens once, and takes about a minute.", flush=True)
    options = [*PINNED, "--no-index", "--find-links", "wheels"] if (ROOT / "wheels").is_dir() else [*PINNED]
    if receipt()[:1] not in ([], wanted[:1]):  # The last set-up was cut short, or the folder has moved.
        options.append("--force-reinstall")
    RECEIPT.write_text("unfinished")
    if module("ensurepip"):
        sys.exit("This Python lacks its venv package. On Debian or Ubuntu: sudo apt install python3-venv")
    must("pip", "install", "--quiet", "--disable-pip-version-check", *options, "uv")
    # uv is many times quicker, but only pip knows of a mirror or proxy in pip's own settings.
    uv = ["uv", "pip", "install", "--system-certs", "--python", str(PYTHON)]
    if sys.dont_write_bytecode:  # Then every kernel would compile its libraries anew.
        uv.append("--compile-bytecode")
    if module(*uv, *options, target):
        must("pip", "install", *options, target)
    point_to_checkout(target)
    module("treecore.support.warming")  # If it fails, the first fit or `doctor` says why.
    RECEIPT.write_text("\n".join(wanted))


def wheels() -> None:
    """The folder appears only when it is whole, because set-up trusts it from then on."""
    if (ROOT / "wheels").exists():
        sys.exit("There is a wheels folder already. Delete it to download a new one.")
    set_up(".")
    must("pip", "download", "--dest", "wheels.part", *PINNED, ".", "uv", "hatchling")
    (ROOT / "wheels.part").rename(ROOT / "wheels")
    print(f"Copy {ROOT}, without .venv, to each computer.")


def test(words: list) -> int:
    set_up(".[dev]")
    checks = [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"]]
    checks.append(["pytest", "-n", "2", "--dist", "loadscope", "--no-loadscope-reorder", *words])
    failed = [" ".join(check) for check in checks if module(*check)]
    if failed:
        print("Failed:", *failed, sep="\n  ")
    return len(failed)


def treecore(words: list) -> int:
    set_up(".")
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words = ["start", *words]
    os.environ["TREECORE_PROGRAM"] = f"{'py' if WINDOWS else 'python3'} run.py"
    command = [str(PYTHON), "-P", "-m", "treecore", *words]
    if not WINDOWS:
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for JupyterLab to answer.
    return subprocess.call(command)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"The course needs Python 3.11 or newer, from python.org. This is {sys.version.split()[0]}.")
    try:
        if sys.argv[1:] == ["wheels"]:
            wheels()
        else:
            sys.exit(test(sys.argv[2:]) if sys.argv[1:2] == ["test"] else treecore(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run this command again to carry on.")
    except OSError as error:
        sys.exit(f"{error}\nThe course must be in a folder that you can write to, with 1 GB free.")
