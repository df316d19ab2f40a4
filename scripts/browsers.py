"""Where the browsers of the tests are. None means that Playwright's own build is to be used."""

import os
import shutil


def chromium_path() -> str | None:
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return _find("BLEEDOUT_CHROMIUM", names)


def firefox_path() -> str | None:
    return _find("BLEEDOUT_FIREFOX", ("firefox-esr", "firefox"))


def _find(variable: str, names: tuple[str, ...]) -> str | None:
    return os.environ.get(variable) or next(filter(None, map(shutil.which, names)), None)
