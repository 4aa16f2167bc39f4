"""Headless Chromium, with third-party cookies blocked.

A test file asks for it with `pytest_plugins = ["browsers"]`.
"""

import shutil

import pytest
from playwright.sync_api import sync_playwright


# For one file only: while Playwright runs, nothing else in its thread can call asyncio.run.
@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    assert chromium, "These tests need `chromium` on PATH. .ci/run installs it."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium, args=["--test-third-party-cookie-phaseout"]
        )


@pytest.fixture
def context(browser):
    """Cookies and storage of the test's own, and patience for a loaded machine."""
    with browser.new_context() as context:
        context.set_default_timeout(30_000)
        yield context


@pytest.fixture
def page(context):
    """A script that raises an error fails the test."""
    errors = []
    context.on("weberror", lambda event: errors.append(event.error.message))
    yield context.new_page()
    assert not errors
