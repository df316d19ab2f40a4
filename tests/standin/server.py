"""Foundry's socket server: one world, and every operation told to every client in one order."""

import asyncio
import json
import threading
from collections import defaultdict
from contextlib import suppress
from copy import deepcopy
from dataclasses import asdict, dataclass, field
from socket import create_server
from urllib.parse import parse_qs, urlsplit
from weakref import WeakSet

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed

from tests.standin.database import Database, Refusal, by_id
from tests.standin.operations import advance_time, perform, server_request
from tests.standin.permissions import GAMEMASTER

CORE_OPTIONS = {
    "replacements",
    "diff",
    "recursive",
    "render",
    "keepId",
    "modifiedTime",
    "combatTurn",
    "direction",
}
SETUP = {"_id": "setup00000000000", "name": "Setup", "role": GAMEMASTER}

# Browsers cache files and compiled code by address, so a module's next world takes over the port.
SPARE_PORTS = defaultdict(list)


@dataclass
class Write:
    user: str
    action: str
    kind: str
    parent: str | None
    entries: list
    options: dict


@dataclass(eq=False)
class Client:
    socket: object
    user: dict
    tab: str
    # While a list, what would be sent to this client, or was asked by it, waits there.
    held: dict = field(default_factory=lambda: {"replies": None, "requests": None})
    is_present: asyncio.Event = field(default_factory=asyncio.Event)


class Server:
    """Runs on its own thread. Tests reach in through `call`."""

    def __init__(self, site, setup, quirks, tls):
        self.site, self.setup, self.quirks = site, setup, quirks
        self.database = Database()
        self.connections = WeakSet()
        self.clients = []
        self.writes = []
        self.received = defaultdict(list)
        self.loop = asyncio.new_event_loop()
        self.thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self.thread.start()
        spare = SPARE_PORTS[site.module]
        self.bound = spare.pop() if spare else create_server(("127.0.0.1", 0))
        self.port = self.bound.getsockname()[1]
        self.listener = self._await(self._listen(tls))
        self.call(self.create, "Setting", {"key": "core.time", "value": "0", "user": None})
        self.call(self.create, "Scene", {"name": "The old road", "active": True, "tokens": []})

    def call(self, function, *arguments):
        async def on_the_loop():
            return function(*arguments)

        return self._await(on_the_loop())

    def stop(self):
        self._await(self._close())
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join()
        self.loop.close()
        SPARE_PORTS[self.site.module].append(self.bound)

    def create(self, kind, document):
        request = server_request("create", kind, document | {"flags": {}})
        told = perform(self.database, SETUP, request)
        self._tell_everyone(told, None)
        return told["entries"][0]["_id"]

    def hold(self, tab, what):
        self._client(tab).held[what] = []

    def release(self, tab, what):
        if client := self._client(tab):
            waiting, client.held[what] = client.held[what] or [], None
            for message in waiting:
                (self._send if what == "replies" else self._operate)(client, message)

    def call_roll(self, tabs, seconds):
        """Returns once these tabs have handled all that has been sent to them."""

        async def ask():
            clients = [self._client(tab) for tab in tabs]
            for client in clients:
                client.is_present.clear()
                broadcast([client.socket], json.dumps({"type": "roll call"}))
            for client in clients:
                await client.is_present.wait()

        if tabs:
            self._await(asyncio.wait_for(ask(), seconds))

    def _client(self, tab):
        return next((each for each in reversed(self.clients) if each.tab == tab), None)

    def _await(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result()

    async def _close(self):
        """Waits for no browser: one may keep a spare connection open, and never send on it."""
        self.listener.close()
        closed = asyncio.create_task(self.listener.wait_closed())
        while not closed.done():
            for connection in self.connections:
                if transport := getattr(connection, "transport", None):
                    transport.abort()
            await asyncio.wait([closed], timeout=0.05)

    def _connect(self, *arguments, **options):
        connection = ServerConnection(*arguments, **options)
        self.connections.add(connection)
        return connection

    async def _listen(self, tls):
        return await serve(
            self._attend,
            create_connection=self._connect,
            sock=self.bound.dup(),
            ssl=tls,
            process_request=self.site.respond,
            max_size=None,
            compression=None,
            ping_interval=None,
            close_timeout=0.1,
            open_timeout=None,
        )

    async def _attend(self, socket):
        query = parse_qs(urlsplit(socket.request.path).query)
        user = by_id(self.database.data["users"], query["user"][0])
        client = Client(socket, user, query["tab"][0])
        self._announce(user, active=True)
        self.clients.append(client)
        self._send(client, {"type": "world", **self._greeting(user)})
        with suppress(ConnectionClosed):
            async for text in socket:
                self._receive(client, json.loads(text))
        self.clients.remove(client)
        if self.quirks.any_tab_disconnects or all(each.user is not user for each in self.clients):
            self._announce(user, active=False)

    def _greeting(self, user):
        return self.setup | {
            "quirks": asdict(self.quirks),
            "userId": user["_id"],
            "activeUsers": [each.user["_id"] for each in self.clients],
            "documents": self.database.data,
        }

    def _announce(self, user, active):
        for client in self.clients:
            if client.user is not user:
                self._send(client, {"type": "activity", "userId": user["_id"], "active": active})

    def _receive(self, client, message):
        if message["type"] == "ping":
            broadcast([client.socket], json.dumps({"type": "pong", "id": message["id"]}))
        elif message["type"] == "present":
            client.is_present.set()
        elif client.held["requests"] is not None:
            client.held["requests"].append(message)
        else:
            self._operate(client, message)

    def _operate(self, client, request):
        try:
            told = [perform(self.database, client.user, request)]
        except Refusal as refusal:
            self._send(client, {"type": "refusal", "id": request["id"], "reason": str(refusal)})
            return
        parts = (request[key] for key in ("action", "kind", "parentUuid", "entries", "options"))
        self.writes.append(Write(client.user["name"], *deepcopy(tuple(parts))))
        seconds = request["options"].get("worldTime", {}).get("delta", 0)
        if request["kind"] == "Combat" and seconds:
            tick = advance_time(self.database, client.user, seconds)
            told.insert(0 if self.quirks.time_first else 1, tick)
        for operation in told:
            self._tell_everyone(operation, client)

    def _tell_everyone(self, operation, initiator):
        for client in self.clients:
            message = operation | {"type": "operation"}
            if client is not initiator:
                message.pop("id", None)
                if not self.quirks.options_travel:
                    options = message["options"]
                    message["options"] = {key: options[key] for key in CORE_OPTIONS & set(options)}
            self._send(client, message)

    def _send(self, client, message):
        if client.held["replies"] is not None:
            client.held["replies"].append(message)
            return
        text = json.dumps(message, ensure_ascii=False)
        self.received[client.user["name"]].append(text)
        broadcast([client.socket], text)
