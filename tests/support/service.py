"""The real service in a process of its own, and a blocking client for it."""

import os
import re
import signal
import socket
import subprocess
import sys
import uuid
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryFile
from urllib.parse import quote, unquote

import msgpack
from websockets.sync.client import connect

from tests.support.forking import Template

PAIRING = re.compile(r"(https?://\S+/)#token=([^&\s]+)\S*")
RUNNING = re.compile(r"is running at (\S+)")
BLEEDOUT = [sys.executable, "-m", "bleedout_bridge"]
FORKS_CAN_SET = ("BLEEDOUT_", "BROWSER", "PYTHONPATH", "XDG_")
PATIENCE = 60
UPLOAD_PART = 1_000
ON_WINDOWS = sys.platform == "win32"


def environment(**variables):
    """The developer's own token and data folder must never reach a test.

    Nor must a ban on bytecode, under which each process would compile all of Bleedout again.
    """
    left_out = ("BLEEDOUT_", "PYTHONDONTWRITEBYTECODE")
    return {k: v for k, v in os.environ.items() if not k.startswith(left_out)} | variables


@cache
def _templates(python_path):
    """Two take turns, so that a restart changes the seed of Python's hashes, as a real one does.

    Plug-ins are found at import, so each path that has some needs a template of its own.
    """
    if python_path is not None:
        return cycle([Template(environment(PYTHONPATH=python_path))])
    return cycle([Template(environment()), Template(environment())])


def _start(arguments, variables, stdout, stderr, command=None, prelude="", **options):
    """A fork is far quicker, but shares what was settled at import. Only Linux's is safe.

    The `prelude` is Python that runs before the command does.
    """
    can_fork = all(name.startswith(FORKS_CAN_SET) for name in variables)
    if sys.platform == "linux" and can_fork and not (command or options):
        template = next(_templates(variables.get("PYTHONPATH")))
        return template.fork(arguments, environment(**variables), stdout, stderr, prelude)
    if prelude:
        command = [sys.executable, "-c", f"{prelude}\nfrom bleedout_bridge.cli import main\nmain()"]
    return subprocess.Popen(
        [*(command or BLEEDOUT), *arguments],
        stdout=stdout,
        stderr=stderr,
        env=environment(**variables),
        creationflags=subprocess.CREATE_NEW_PROCESS_GROUP if ON_WINDOWS else 0,
        **options,
    )


def bleedout(*arguments, **variables):
    arguments = [str(argument) for argument in arguments]
    with TemporaryFile("w+", encoding="utf-8") as out, TemporaryFile("w+", encoding="utf-8") as err:
        process = _start(arguments, variables, out.fileno(), err.fileno())
        try:
            status = process.wait(PATIENCE)
        finally:
            process.kill()
        out.seek(0)
        err.seek(0)
        return subprocess.CompletedProcess(arguments, status, out.read(), err.read())


@contextmanager
def reserved_port():
    """On Linux, a server that names this port can listen on it, and no other is given it."""
    with socket.socket() as held:
        held.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        held.bind(("127.0.0.1", 0))
        port = held.getsockname()[1]
        if sys.platform != "linux":
            held.close()
        yield port


class ServiceError(Exception):
    def __init__(self, reply):
        super().__init__(f"{reply['code']}: {reply['message']}")
        self.code = reply["code"]


class Service:
    def __init__(self, data, *arguments, command=None, prelude="", **variables):
        self.data = data
        self.arguments = [str(argument) for argument in arguments]
        self.command, self.prelude = command, prelude
        self.variables = variables
        self.log = data.with_name(f"{data.name}.log")
        self.port = 0
        self.process = None
        self._exits = ExitStack()

    def start(self, **options):
        """After a stop, it comes back on the same port, which no other test can take meanwhile."""
        self.port = self.port or self._exits.enter_context(reserved_port())
        arguments = ["serve", "--port", str(self.port), "--data", str(self.data), *self.arguments]
        return self.launch(arguments, **options)

    def launch(self, arguments, **options):
        reading, writing = os.pipe()
        self._output = os.fdopen(reading, encoding="utf-8")
        with self.log.open("ab") as log, os.fdopen(writing, "wb"):
            self.process = _start(
                arguments,
                self.variables,
                writing,
                log.fileno(),
                self.command,
                self.prelude,
                **options,
            )
        for line in self._output:
            if running := RUNNING.search(line):
                line = f"{running[1]}#token={quote(self._stored_token(), safe='')}"
            if found := PAIRING.search(line):
                self.pairing, self.address, self.token = found[0], found[1], unquote(found[2])
                self.port = self.port or int(re.search(r":(\d+)/", self.address)[1])
                return self
        raise AssertionError(f"The service did not start: {self.log.read_text(encoding='utf-8')}")

    def stop(self):
        """As Ctrl-C does. Returns the exit status."""
        self.process.send_signal(signal.CTRL_BREAK_EVENT if ON_WINDOWS else signal.SIGINT)
        return self._wait()

    def kill(self):
        self.process.kill()
        self._wait()

    def close(self):
        if self.process and self.process.poll() is None:
            self.kill()
        self._exits.close()

    @property
    def socket_address(self):
        return f"ws{self.address.removeprefix('http')}ws"

    def connect(self, world="world", role="panel", ruleset="birthright", **options):
        hello = {"token": self.token, "world": world, "role": role, "ruleset": ruleset}
        return self._exits.enter_context(closing(Client(self.socket_address, hello, **options)))

    def upkeep(self, kind, upload=b"", headers=None, **fields):
        """One request of the page. To its `done` are added the `file` and `stages` that came."""
        hello = {"type": "hello", "protocol": 1, "token": self.token, "role": "upkeep"}
        file, stages, unsent = b"", set(), upload
        with open_socket(self.socket_address, additional_headers=headers) as socket:
            for message in (hello, {"type": kind, **fields}):
                socket.send(msgpack.packb(message))
            while (reply := msgpack.unpackb(socket.recv(timeout=PATIENCE)))["type"] != "done":
                if reply["type"] == "error":
                    raise ServiceError(reply)
                file += reply.get("data", b"")
                stages.add(reply.get("stage"))
                if unsent:
                    socket.send(unsent[:UPLOAD_PART])
                    unsent = unsent[UPLOAD_PART:]
        return reply | {"file": file, "stages": stages - {None}}

    def _stored_token(self):
        """`serve` prints it only on a terminal."""
        file = Path(self.variables.get("BLEEDOUT_DATA", self.data), "token")
        return self.variables.get("BLEEDOUT_TOKEN") or file.read_text(encoding="utf-8").strip()

    def _wait(self):
        status = self.process.wait(timeout=PATIENCE)
        self._output.close()
        return status


def open_socket(address, **options):
    plain = dict.fromkeys(("proxy", "max_size", "max_queue", "ping_interval"))
    return connect(address, **plain | options)


class Client:
    """Its copy of the world is as of the last message read; `catch_up` reads what is waiting."""

    def __init__(self, address, hello, **options):
        self._exits = ExitStack()
        self.socket = self._exits.enter_context(open_socket(address, **options))
        self.creatures, self.details, self.updates = {}, {}, []
        self.world, self.seq, self.lease = None, 0, False
        self.send({"type": "hello", "protocol": 1, **hello})
        self.welcome = self.receive()

    def send(self, message):
        self.socket.send(msgpack.packb(message))

    def receive(self):
        message = msgpack.unpackb(self.socket.recv(timeout=PATIENCE))
        kind = message["type"]
        if kind == "welcome" or (kind in ("result", "update") and message["seq"] > self.seq):
            for who in message.get("removed", ()):
                self.creatures.pop(who, None)
                self.details.pop(who, None)
            self.creatures |= message["creatures"]
            # A change leaves out any injuries, and any table of them, that are as they were.
            for who, details in message["details"].items():
                self.details[who] = {
                    "injuries": self.details.get(who, {}).get("injuries")
                } | details
            if world := message["world"]:
                table = self.world and self.world["options"]["injuries"]
                self.world = world | {"options": {"injuries": table} | world["options"]}
            self.seq = message["seq"]
        if kind == "update":
            self.updates.append(message)
        self.lease = self.lease or kind == "lease" or message.get("lease", False)
        return message

    def request(self, **message):
        """Returns the reply, even an error."""
        message.setdefault("id", uuid.uuid4().hex)
        self.send(message)
        while (reply := self.receive()).get("id") != message["id"]:
            pass
        return reply

    def ask(self, **message):
        reply = self.request(**message)
        if reply["type"] == "error":
            raise ServiceError(reply)
        return reply

    def command(self, *steps, **fields):
        return self.ask(type="command", steps=list(steps), **fields)

    def history(self, **query):
        return self.ask(type="history", **query)["entries"]

    def catch_up(self):
        self.request(type="ping")
        return self

    def close(self):
        self._exits.close()
