"""Stock Firefox over WebDriver BiDi, with the few of Playwright's methods that a Seat needs.

Playwright itself can drive only its own patched Firefox.
"""

import json
import os
import subprocess
from collections import defaultdict
from contextlib import contextmanager
from itertools import count
from types import SimpleNamespace

from websockets.sync.client import connect

from tests.standin.foundry import PATIENCE_SECONDS, eventually

PREFERENCES = {
    # The tests' servers are at 127.0.0.1, so no name ever needs looking up.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "app.shield.optoutstudies.enabled": False,
    "nimbus.rollouts.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "app.update.auto": False,
    "app.update.disabledForTesting": True,
    "extensions.update.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "toolkit.telemetry.enabled": False,
}


@contextmanager
def launch(program, profile):
    lines = [f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items()]
    (profile / "user.js").write_text("".join(lines), encoding="utf-8")
    options = ["--headless", "--no-remote", "--remote-debugging-port=0", "--profile", profile]
    # Without this variable, a release build ignores `services.settings.server`.
    environment = {**os.environ, "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    with subprocess.Popen([program, *options], env=environment) as process:
        try:
            announced = profile / "WebDriverBiDiServer.json"
            eventually(lambda: announced.exists() and announced.stat().st_size > 0, True)
            server = json.loads(announced.read_text(encoding="utf-8"))
            address = f"ws://{server['ws_host']}:{server['ws_port']}/session"
            with connect(address, proxy=None, max_size=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


class Firefox:
    def __init__(self, socket):
        self.socket, self.ids = socket, count()
        self.listeners = defaultdict(list)
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded"])

    def call(self, method, **params):
        call_id = next(self.ids)
        self.socket.send(json.dumps({"id": call_id, "method": method, "params": params}))
        while (reply := json.loads(self.socket.recv(PATIENCE_SECONDS)))["type"] == "event":
            self._log(reply["params"])
        assert (reply["id"], reply["type"]) == (call_id, "success"), reply
        return reply["result"]

    def new_context(self, viewport):
        return Context(self, viewport)

    def _log(self, entry):
        event = "pageerror" if entry["type"] == "javascript" else "console"
        level, text = entry["level"].replace("warn", "warning"), entry["text"]
        for listener in self.listeners[entry["source"].get("context"), event]:
            listener(SimpleNamespace(type=level, text=text, message=text, stack=None))


class Context:
    """One user's storage."""

    def __init__(self, firefox, viewport):
        self.firefox, self.viewport = firefox, viewport
        self.id = firefox.call("browser.createUserContext")["userContext"]

    def set_default_timeout(self, milliseconds):
        """Every call waits for the stand-in's own limit."""

    def new_page(self):
        # A tab behind another gets no animation frames, so each page has its own window.
        made = self.firefox.call("browsingContext.create", type="window", userContext=self.id)
        self.firefox.call(
            "browsingContext.setViewport", context=made["context"], viewport=self.viewport
        )
        return Page(self.firefox, made["context"])

    def close(self):
        self.firefox.call("browser.removeUserContext", userContext=self.id)


class Page:
    def __init__(self, firefox, page_id):
        self.firefox, self.id = firefox, page_id

    def on(self, event, listener):
        self.firefox.listeners[self.id, event].append(listener)

    def goto(self, url):
        self.firefox.call("browsingContext.navigate", context=self.id, url=url, wait="complete")

    def evaluate(self, script, argument=None):
        """`script` is an expression, or a function of `argument`. Both ways, values are JSON."""
        expression = f"""(async (found) => JSON.stringify(
            await (typeof found === "function" ? found({json.dumps(argument)}) : found) ?? null
        ))({script})"""
        outcome = self.firefox.call(
            "script.evaluate", expression=expression, target={"context": self.id}, awaitPromise=True
        )
        assert outcome["type"] == "success", outcome["exceptionDetails"]["text"]
        return json.loads(outcome["result"]["value"])
