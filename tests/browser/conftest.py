from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from scripts.browsers import chromium_path
from tests.browser.profiles import Profiles
from tests.standin.foundry import PATIENCE_SECONDS, Foundry

QUIET_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# No test runs long enough to win back the cost of optimising its scripts.
NO_OPTIMISER = "--js-flags=--max-opt=1"
# A browser with this flag reports no requests or sockets, and `route` cannot intercept in it.
LEAN = "--lean-for-tests"
DRIVER = Path(__file__).with_name("driver.cjs")

expect.set_options(timeout=PATIENCE_SECONDS * 1000)


@pytest.fixture(scope="package")
def playwright():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NODE_OPTIONS", f'--require "{DRIVER.as_posix()}"')
        started = sync_playwright().start()
    yield started
    started.stop()


@pytest.fixture(scope="package")
def browser(playwright):
    flags = [*QUIET_FLAGS, NO_OPTIMISER, LEAN]
    chromium = playwright.chromium.launch(executable_path=chromium_path(), args=flags)
    yield chromium
    chromium.close()


@pytest.fixture(scope="package")
def profiles(browser):
    return Profiles(browser)


@pytest.fixture
def foundry(profiles, request):
    """Starts stand-in worlds. `module` is True for Bleedout, None, or another module's folder."""
    worlds = []

    def start(*arguments, module=True, browser=profiles, **options):
        folder = request.getfixturevalue("built") / "module" if module is True else module
        worlds.append(Foundry(browser, folder, *arguments, **options))
        return worlds[-1]

    yield start
    faults = [fault for world in worlds for fault in world.close()]
    if faults:
        pytest.fail("\n\n".join(["Faults in the stand-in Foundry:", *faults]), pytrace=False)
