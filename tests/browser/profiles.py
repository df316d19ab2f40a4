"""Browser profiles that are emptied after a test and used again.

Chromium loads a page three times as cheaply in a tab that has loaded it before. A profile is kept
only if it has had one tab, at one origin, and the test gave it nothing that outlasts a page.
"""

from collections import defaultdict
from urllib.parse import urlsplit

LASTING = {
    "page": (
        *("add_init_script", "add_locator_handler", "emulate_media", "expose_binding"),
        *("expose_function", "route", "route_from_har", "route_web_socket"),
        *("set_default_navigation_timeout", "set_default_timeout", "set_extra_http_headers"),
        *("once", "remove_listener", "set_viewport_size"),
    ),
    "context": (
        *("add_cookies", "add_init_script", "expose_binding", "expose_function"),
        *("grant_permissions", "new_cdp_session", "on", "once", "route", "route_from_har"),
        *("route_web_socket", "set_extra_http_headers", "set_geolocation", "set_offline"),
    ),
    "clock": (
        *("fast_forward", "install", "pause_at", "resume", "run_for", "set_fixed_time"),
        "set_system_time",
    ),
}
NETWORK_EVENTS = {"request", "requestfailed", "requestfinished", "response", "websocket"}
# The page runs on for a moment, and must store nothing more.
EMPTY_STORAGE = """() => {
    Storage.prototype.setItem = () => {};
    localStorage.clear();
    sessionStorage.clear();
}"""


class Profiles:
    """Stands where a Playwright browser would. Its contexts come back to it when closed."""

    def __init__(self, browser):
        self.browser = browser
        self.idle = defaultdict(list)

    def new_context(self, **options):
        if set(options) != {"viewport"}:
            return self.browser.new_context(**options)
        idle = self.idle[repr(options)]
        return idle.pop() if idle else Profile(self.browser.new_context(**options), idle)


class Profile:
    """Stands where a Playwright context would."""

    def __init__(self, context, idle):
        self._context, self._idle = context, idle
        self._page = page = context.new_page()
        self._devtools = context.new_cdp_session(page)
        self._page_is_taken = self._is_spent = False
        self._origins, self._listeners = set(), []
        context.on("page", self._spend)
        page.on("close", self._spend)
        page.on("crash", self._spend)
        page.on("framenavigated", self._note_origin)
        for kind, target in (("page", page), ("context", context), ("clock", context.clock)):
            for name in LASTING[kind]:
                _watch(target, name, self._spend)
        _watch(page, "on", self._note_listener)

    def __getattr__(self, name):
        return getattr(self._context, name)

    def new_page(self):
        if self._page_is_taken:
            return self._context.new_page()
        self._page_is_taken = True
        return self._page

    def close(self):
        if self._is_spent or len(self._origins) != 1 or not self._page.url.startswith("http"):
            self._context.close()
            return
        page = self._page
        page.evaluate(EMPTY_STORAGE)
        page.goto("about:blank")
        page.mouse.move(0, 0)
        stored = {"origin": self._origins.pop(), "storageTypes": "indexeddb"}
        self._devtools.send("Storage.clearDataForOrigin", stored)
        for listener in self._listeners:
            type(page).remove_listener(page, *listener)
        self._listeners, self._page_is_taken = [], False
        self._idle.append(self)

    def _spend(self, *_arguments):
        self._is_spent = True

    def _note_listener(self, event, listener):
        assert event not in NETWORK_EVENTS, f"This browser reports no {event}: see driver.cjs."
        self._listeners.append((event, listener))

    def _note_origin(self, frame):
        if (address := urlsplit(frame.url)).netloc:
            self._origins.add(f"{address.scheme}://{address.netloc}")


def _watch(target, name, note):
    method = getattr(target, name)

    def noted(*arguments, **options):
        note(*arguments)
        return method(*arguments, **options)

    setattr(target, name, noted)
