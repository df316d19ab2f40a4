import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

PATIENCE_MS = 30_000
QUIET_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

expect.set_options(timeout=PATIENCE_MS)


def chromium_path():
    """None leaves the choice to Playwright, which fails if it has no browser of its own."""
    on_path = map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])
    return os.environ.get("BLEEDOUT_CHROMIUM") or next(filter(None, on_path), None)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=chromium_path(), args=QUIET_FLAGS)
        yield chromium
        chromium.close()
