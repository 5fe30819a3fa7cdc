"""Headless Chromium. To use it: `from tests.browser import browser, tab`."""

import os

import pytest


@pytest.fixture(scope="module")
def browser(chromium):
    playwright = pytest.importorskip("playwright.sync_api")
    with playwright.sync_playwright() as driver:
        launched = driver.chromium.launch(
            executable_path=chromium,
            chromium_sandbox=os.geteuid() != 0,  # Chromium has no sandbox for root
            args=["--disable-background-networking"],
        )
        yield launched
        launched.close()


@pytest.fixture
def tab(browser):
    """A fresh page. The test fails if anything is reported to its console as an error."""
    page = browser.new_page()
    page.set_default_timeout(20_000)
    errors = []
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("console", lambda line: line.type == "error" and errors.append(line.text))
    yield page
    page.close()
    assert not errors
