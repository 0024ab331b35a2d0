from contextlib import contextmanager

from tests.support.needs import missing, need


@contextmanager
def launch():
    # The shell is the same engine without a browser's own windows, which cost a second each.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    chromium = need("Chromium", *names)
    try:
        from playwright.sync_api import expect, sync_playwright
    except ImportError:
        missing("Playwright")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
