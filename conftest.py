import os
import re
from pathlib import Path

import pytest

from treecore.support.warming import warm_up

SLOW = re.compile(  # what --quick leaves out
    r"^tests/browser/|^notebooks/|test_(assignments|build|compiling|doctor|environments|marking|platforms)\.py"
    r"|test_(released|trust|wheel)\.py|test_nbval|full_marks|untouched|passes_mypy|test_dependencies"
)
LONGEST = re.compile(r"test_(environments|lesson_widgets|released|all_lessons|trust|dependencies)\.py")


@pytest.fixture(scope="session")
def reference():
    """The folder of other people's data. It sits beside the checkout and is never shipped."""
    folder = Path(__file__).resolve().parents[1] / "shared" / "reference"
    if not folder.is_dir():
        pytest.skip("the reference data is not beside this checkout")
    return folder


@pytest.fixture(scope="session")
def online(request):
    if not request.config.getoption("--wheel"):
        pytest.skip("this needs the internet: pass --wheel")


def pytest_addoption(parser):
    parser.addoption("--wheel", action="store_true", help="also try real installs (needs the internet)")
    parser.addoption("--every-release", action="store_true", help="also run the lessons of older releases")
    parser.addoption("--quick", action="store_true", help="leave out browsers, kernels and whole lessons")
    parser.addoption("--no-skips", action="store_true", help="fail if any test is skipped")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """Each worker takes a file at a time. If a long one came last, the other worker would sit idle."""
    items.sort(key=lambda item: not LONGEST.search(item.nodeid))
    if config.getoption("--quick"):
        slow = [item for item in items if SLOW.search(item.nodeid)]
        items[:] = [item for item in items if not SLOW.search(item.nodeid)]
        config.hook.pytest_deselected(items=slow)


def pytest_sessionstart(session):
    """Compile the search before any test's kernel would, and would say so in its output."""
    # Tests run side by side. scikit-learn's threads wait for each other by spinning, and then crawl.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    if not hasattr(session.config, "workerinput"):
        os.environ.update(warm_up())


def pytest_collectstart(collector):
    """For `pytest --nbval notebooks/solutions`: a stored picture is a PNG where a kernel sends HTML."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nFAILED: --no-skips was given, and tests were skipped.", red=True)
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED
