"""What the tests need from outside Python, and the switch that makes its absence a failure."""

import gc
import json
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.volume import THOROUGH

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
NO_SHARED_DATA = "the reference data in ../shared/data is absent"


def pytest_addoption(parser):
    parser.addoption(
        "--no-skips",
        action="store_true",
        help="fail any test that skips, unless it lacks only the reference data",
    )


def pytest_configure(config):
    gc.set_threshold(100_000)  # the libraries make a large heap, which is slow to go through
    # A job in the background ignores Ctrl-C, and so would every command that a test starts.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    config.addinivalue_line("markers", "slow: left to `make test-all`")
    config.addinivalue_line("markers", "needs(*programs): skip unless these are on the PATH")
    # Compiled templates stay out of the user's home, in the commands that tests start too.
    cache = tempfile.TemporaryDirectory(prefix="derive-cache-")
    patch = pytest.MonkeyPatch()
    patch.setenv("XDG_CACHE_HOME", cache.name)
    config.add_cleanup(cache.cleanup)
    config.add_cleanup(patch.undo)
    if config.getoption("--no-skips"):
        config.pluginmanager.register(NoSkips())


def pytest_collection_modifyitems(items):
    items[:] = [item for item in items if THOROUGH or not item.get_closest_marker("slow")]


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    for marker in item.iter_markers("needs"):
        for name in marker.args:
            program(name)


class NoSkips:
    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self):
        return self.refuse((yield))

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(self):
        return self.refuse((yield))

    @staticmethod
    def refuse(report):
        if report.skipped and not hasattr(report, "wasxfail"):
            reason = report.longrepr[2]
            if "shared/data" not in reason or SHARED_DATA.is_dir():
                report.outcome, report.longrepr = "failed", f"{reason} (--no-skips)"
        return report


def program(*names):
    """The path of the first of these programs that is installed."""
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(
        f"{names[0]} is not installed"
    )


@pytest.fixture(scope="session")
def shared_data():
    """The folder that holds nist/ and trees/."""
    if not SHARED_DATA.is_dir():
        pytest.skip(NO_SHARED_DATA)
    return SHARED_DATA


@pytest.fixture(scope="session")
def chromium():
    """The path of a Chromium browser."""
    return program("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="session")
def katex():
    """A function from (formula, displayed) pairs to KaTeX's complaints about them."""
    script = Path(__file__).with_name("katex_complaints.js")
    command = [program("node"), script]
    if not (script.parent / "node_modules" / "katex").is_dir():
        pytest.skip("KaTeX is not installed: npm install --prefix tests")

    def complaints(formulas):
        given = json.dumps(list(formulas))
        run = subprocess.run(command, input=given, capture_output=True, text=True, check=True)
        return json.loads(run.stdout)

    return complaints
