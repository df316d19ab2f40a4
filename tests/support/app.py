"""What the app's tests share: a browser that only notes the links that it is given."""

import json
import shlex
import sys
import time
from urllib.request import ProxyHandler, Request, build_opener

from tests.support.service import PATIENCE

NOTE_LINK = "import sys; open(sys.argv[1], 'a').write(sys.argv[2] + '\\n')"


class RecordingBrowser:
    def __init__(self, folder):
        self._links = folder / "links"
        self._links.touch()
        command = [sys.executable, "-c", NOTE_LINK, str(self._links)]
        self.variables = {"BROWSER": f"{shlex.join(command)} %s"}

    def link(self, number):
        """Waits until it has been given this many."""
        deadline = time.monotonic() + PATIENCE
        while len(links := self._links.read_text().splitlines()) < number:
            assert time.monotonic() < deadline, links
            time.sleep(0.02)
        return links[number - 1]

    def follow(self, number):
        """The token that the page would get for that link."""
        return redeem(*self.link(number).split("#ticket="))


def redeem(address, ticket):
    request = Request(f"{address}ticket", headers={"Ticket": ticket})
    with build_opener(ProxyHandler({})).open(request) as answer:
        return json.load(answer)
