from contextlib import closing

import pytest

from benchmarks.serving import serving


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Started in a student's folder, which holds files that it must leave alone."""
    folder = tmp_path_factory.mktemp("served")
    (folder / "random.py").write_text("raise SystemExit('imported from the current folder')")
    (folder / "private.csv").write_text("x,y\n1,424242\n2,5\n")
    with serving(folder=folder) as running:
        yield running
        assert running.interrupt() == ""


@pytest.fixture
def connection(server):
    with closing(server.connect()) as opened:
        yield opened
