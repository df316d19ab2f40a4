"""Where the browser of the tests is."""

import os
import shutil

NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def chromium_path() -> str | None:
    """None leaves the choice to Playwright, which fails if it has no browser of its own."""
    on_path = map(shutil.which, NAMES)
    return os.environ.get("BLEEDOUT_CHROMIUM") or next(filter(None, on_path), None)
