import re

import pytest
from playwright.sync_api import expect

from tests.browser.panel.screen import Screen
from tests.support.service import reserved_port

KEY_FAMILIES = "panel|page|wait|step|event|field|sheet|change|condition|ability"
UNWORDED = re.compile(rf"\b(?:{KEY_FAMILIES})\.[a-z_]+|{{\w+}}")


@pytest.fixture(scope="session")
def usual_port():
    """Browsers keep compiled code by address."""
    with reserved_port() as port:
        yield port


@pytest.fixture
def service(new_service, usual_port):
    service = new_service()
    service.port = usual_port
    return service.start()


@pytest.fixture
def new_page(profiles):
    """Fails the test on a script error, a breach of the security policy or an unworded key."""
    contexts, faults = [], []

    def note_console(message):
        if message.type == "error" and not message.text.startswith("WebSocket connection"):
            faults.append(message.text)

    def make(**options):
        contexts.append(
            profiles.new_context(**{"viewport": {"width": 760, "height": 900}} | options)
        )
        page = contexts[-1].new_page()
        page.on("console", note_console)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("dialog", lambda dialog: faults.append(f"a dialog: {dialog.message}"))
        return page

    yield make
    for context in contexts:
        shown = context.pages[0].locator("header, .card, .frame").all_inner_texts()
        faults.extend(UNWORDED.findall(" ".join(shown)))
        context.close()
    assert faults == []


@pytest.fixture
def visit(service, new_page):
    def open_panel(page=None, **options):
        page = page or new_page(**options)
        page.goto(f"{service.pairing}&world=world")
        expect(page.get_by_role("tablist")).to_be_visible()
        return Screen(page)

    return open_panel


@pytest.fixture
def birthright(service):
    return service.connect("world", ruleset="birthright")


@pytest.fixture
def novus(service):
    return service.connect("world", ruleset="novus")
