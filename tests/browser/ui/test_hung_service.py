"""A service that keeps its socket open and says nothing."""

import re
import signal
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.ui.evening import api, indicator, pairing_window, panel, paste, state, tray
from tests.standin.foundry import eventually
from tests.support.service import ON_WINDOWS

pytestmark = [
    pytest.mark.long,
    pytest.mark.skipif(ON_WINDOWS, reason="Windows has no signal that stops a process."),
]

# As Chrome documents it: no frames, and a timer that is five deep in a chain waits for a minute.
AS_IF_HIDDEN = """{
  const plainTimeout = setTimeout;
  let depth = 0;
  window.requestAnimationFrame = () => 0;
  window.setTimeout = (work, delay, ...rest) => {
    const own = depth + 1;
    const run = () => { depth = own; try { work(...rest); } finally { depth = 0; } };
    return plainTimeout(run, own >= 5 ? Math.max(delay, 60_000) : delay);
  };
  const plainInterval = setInterval;
  window.setInterval = (work, delay) => plainInterval(work, Math.max(delay, 60_000));
}"""


@contextmanager
def hung(service):
    service.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        service.process.send_signal(signal.SIGCONT)


def test_every_screen_says_so_until_it_answers_again(evening, service):
    table = evening()
    gm = table.gm
    api(gm, "open")
    page = gm.page.context.new_page()
    page.add_init_script(AS_IF_HIDDEN)
    page.goto(f"{service.pairing}&world={table.world.world}")
    expect(page).to_have_title(re.compile("· Bleedout"))
    healthy = page.title()

    with hung(service):
        gm.damage(table.aldric, 10)
        expect(indicator(gm)).to_have_accessible_name(
            re.compile("Bleedout not answering, 1 hit waits")
        )
        indicator(gm).click()
        expect(tray(gm)).to_contain_text(f"The service at {service.address} has stopped answering.")
        expect(panel(gm)).to_contain_text("What you see is the last known state.")
        expect(page).not_to_have_title(healthy)

    expect(state(gm)).to_have_text("Bleedout")
    expect(tray(gm)).not_to_contain_text("stopped answering")
    expect(panel(gm)).not_to_contain_text("last known state")
    expect(page).to_have_title(healthy)
    eventually(lambda: table.view(table.aldric, "hp", "wp"), (0, 12))


def test_pairing_does_not_take_it_for_a_service_that_is_not_running(foundry, service):
    gm = foundry().join_gm()

    with hung(service):
        paste(gm, service.pairing)
        expect(pairing_window(gm).get_by_role("alert")).to_contain_text("has stopped answering")
