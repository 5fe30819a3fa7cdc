"""What a real Jupyter kernel sends when a cell ends with one of our objects."""

import pytest

from tests.browser import browser, tab  # noqa: F401

# ruff: noqa: F811

QUADRATIC = "derive.fit(x=[1, 2, 3, 4], y=[2, 4, 9, 16], degree=2)"


@pytest.fixture(scope="module")
def cell(tmp_path_factory):
    """A function from a cell's code to its displayed value, by media type."""
    pytest.importorskip("ipykernel")
    jupyter = pytest.importorskip("jupyter_client")
    folder = tmp_path_factory.mktemp("kernel")
    with pytest.MonkeyPatch.context() as patch:
        for name in ("IPYTHONDIR", "JUPYTER_DATA_DIR"):  # none of the user's kernels or history
            patch.setenv(name, str(folder))
        kernel = jupyter.KernelManager(connection_file=str(folder / "kernel.json"))
        kernel.start_kernel()
    client = kernel.client()
    client.start_channels()

    def run(code):
        messages = []
        client.execute_interactive(
            f"import derive\n{code}", output_hook=messages.append, timeout=60
        )
        [shown] = [m for m in messages if m["msg_type"] not in ("status", "execute_input")]
        assert shown["msg_type"] == "execute_result", shown["content"]
        return shown["content"]["data"]

    try:
        client.wait_for_ready(60)
        yield run
    finally:
        client.stop_channels()
        kernel.shutdown_kernel(now=True)


def test_a_solution_displays_itself_with_its_figure_and_font(cell, tab):
    tab.set_content(cell(QUADRATIC)["text/html"])
    assert tab.evaluate("document.fonts.ready.then(all => [...all][0].status)") == "loaded"
    assert "1.55" in tab.text_content(".answer")
    assert tab.locator("figure svg").first.locator("circle").count() == 4


def test_a_check_displays_its_report(cell, tab):
    tab.set_content(cell(f"{QUADRATIC}.check('det = 80\\nC12 = 540')")["text/html"])
    assert "C12 = 540" in tab.text_content(".derive")
