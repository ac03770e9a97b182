import pytest
from playwright.sync_api import expect, sync_playwright

import chromium

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium.on_path())


@pytest.fixture
def visit(browser, server):
    """Open a link. A script error, a breach of policy or a foreign request fails the test."""
    contexts, faults = [], []

    def open_page(link="", *, origin=server, **options):
        contexts.append(browser.new_context(**{"reduced_motion": "reduce", **options}))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda m: "Content Security" in m.text and faults.append(m.text))
        page.on("request", lambda r: r.url.startswith(origin) or faults.append(r.url))
        page.goto(origin + link)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
