"""Headless Chromium, for the tests of pages.

The browser is the one that FLOODRUN_CHROMIUM names, or else one on PATH, or else Playwright's own.
"""

import os
import shutil

import pytest

from support import lacking


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    found = map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])
    path = os.environ.get("FLOODRUN_CHROMIUM") or next(filter(None, found), None)
    with sync_playwright() as playwright:
        if path is None and not os.path.exists(playwright.chromium.executable_path):
            lacking("Chromium", "install it, or run `.venv/bin/playwright install chromium`")
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@pytest.fixture
def visit(browser):
    """Opens a file. The test fails if the page complains or asks for anything."""
    complaints, contexts = [], []

    def open_page(path, width=900, height=700, **options):
        url, viewport = path.as_uri(), {"width": width, "height": height}
        contexts.append(browser.new_context(viewport=viewport, offline=True, **options))
        page = contexts[-1].new_page()
        page.on("console", lambda note: note.type == "error" and complaints.append(note.text))
        page.on("pageerror", lambda error: complaints.append(error))
        page.on("request", lambda asked: asked.url == url or complaints.append(asked.url))
        page.goto(url)
        page.wait_for_selector("body:not([aria-busy])")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert complaints == []
