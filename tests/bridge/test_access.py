"""Who gets in, and where the token may never be."""

import asyncio
import json
import os
import re
import subprocess
from contextlib import ExitStack
from socket import create_connection
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import msgpack
import pytest
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from bleedout_bridge import VERSION
from bleedout_bridge.data.folder import DataFolder
from bleedout_bridge.protocol import limits
from bleedout_bridge.protocol.errors import Close, HelloRefused
from bleedout_bridge.server.access_token import AccessToken
from bleedout_bridge.server.authentication import Authenticator
from tests.support.service import BLEEDOUT, PAIRING, PATIENCE, bleedout, environment, open_socket
from tests.support.steps import add, hit, pools

NO_HURRY_FOR_A_HELLO = "from bleedout_bridge.protocol import limits\nlimits.HELLO_SECONDS = 10**6"

get = build_opener(ProxyHandler({})).open


@pytest.fixture(scope="module", autouse=True)
def silent(shared_service):
    """Opened first and tested last, so that its time runs out while the other tests run."""
    with open_socket(shared_service.socket_address) as socket:
        yield socket


def hello(service, **fields):
    return {"type": "hello", "protocol": 1, "token": service.token, "world": "world", **fields}


def close_code(service, first):
    """Fails if the service sends anything at all before it closes."""
    with open_socket(service.socket_address) as socket:
        socket.send(first if isinstance(first, str | bytes) else msgpack.packb(first))
        with pytest.raises(ConnectionClosed) as closed:
            socket.recv(timeout=PATIENCE)
    return closed.value.rcvd.code


@pytest.mark.parametrize("token", ["", "guess", "ü" * 40, None, 7, ["a"]])
def test_a_wrong_token_gets_a_close_and_no_data(shared_service, token):
    assert close_code(shared_service, hello(shared_service, token=token)) == Close.WRONG_TOKEN


@pytest.mark.parametrize(
    "first", ["text", b"\xc1", [1], {"type": "command", "id": "a", "steps": []}], ids=repr
)
def test_anything_but_a_hello_gets_a_close(shared_service, first):
    assert close_code(shared_service, first) == Close.BAD_HELLO


def test_another_protocol_is_told_apart_but_only_with_the_token(shared_service):
    newer = hello(shared_service, protocol=2, novelty=True)
    assert close_code(shared_service, newer) == Close.OTHER_PROTOCOL
    assert close_code(shared_service, newer | {"token": "guess"}) == Close.WRONG_TOKEN


def test_a_crowd_of_silent_connections_does_not_keep_the_gm_out(new_service):
    service = new_service(prelude=NO_HURRY_FOR_A_HELLO).start()
    with ExitStack() as crowd:
        strangers = [
            crowd.enter_context(open_socket(service.socket_address))
            for _ in range(limits.AWAITING_HELLO + 1)
        ]
        assert service.connect().seq == 0
        with pytest.raises(ConnectionClosed) as dropped:
            strangers[0].recv(timeout=PATIENCE)
        assert dropped.value.rcvd is None


def test_failed_tries_neither_lock_the_gm_out_nor_flood_the_log(service):
    for _ in range(30):
        close_code(service, hello(service, token="guess"))
    assert service.connect().seq == 0
    assert service.log.read_text(encoding="utf-8").count("wrong token") == 10


def test_a_hello_too_long_to_be_one_is_turned_away_unread(shared_service):
    padded = hello(shared_service, token="guess", padding=[[]] * 1_000_000)
    assert close_code(shared_service, padded) == Close.BAD_HELLO


def test_a_large_frame_before_the_hello_drops_the_connection(shared_service):
    socket = open_socket(shared_service.socket_address)
    with socket, pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
        socket.send(bytes(2 * limits.BYTES_BEFORE_ADMISSION))
        socket.recv(timeout=PATIENCE)
    assert closed.value.rcvd is None


@pytest.mark.parametrize(("length", "pauses"), [(20, 0), (19, 31)])
def test_only_tries_at_a_short_token_are_made_to_wait(tmp_path, monkeypatch, length, pauses):
    token, waited = "x" * length, []
    authenticator = Authenticator(AccessToken(DataFolder.at(tmp_path), override=token))

    async def pause(seconds):
        waited.append(seconds)

    async def answer(connection):
        try:
            await connection.send((await authenticator.admit(connection)).world)
        except HelloRefused as refusal:
            await connection.send(str(refusal))

    async def try_each(tokens):
        async with serve(answer, "127.0.0.1", 0, ping_interval=None) as server:
            address = f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}"
            monkeypatch.setattr(asyncio, "sleep", pause)
            for offered in tokens:
                async with connect(address, proxy=None, ping_interval=None) as client:
                    await client.send(msgpack.packb(hello(SimpleNamespace(token=offered))))
                    answers.append(await client.recv())

    answers = []
    asyncio.run(try_each(["guess"] * 30 + [token]))
    assert answers == ["Wrong token."] * 30 + ["world"]
    assert len([seconds for seconds in waited if seconds]) == pauses


def test_the_token_is_private_and_kept_across_restarts(service):
    token = service.token
    service.connect().request(type="nonsense", token=token)
    page = get(service.address).read().decode()
    service.stop()
    assert service.start().token == token
    assert token not in page + service.log.read_text(encoding="utf-8")
    if os.name == "posix":
        files = [service.data, service.data / "token", service.data / "bleedout.sqlite3"]
        assert [file.stat().st_mode & 0o077 for file in files] == [0, 0, 0]


def welcome_through(ends, data):
    """What `serve` prints into one end of a pipe or terminal, up to the end of its welcome."""
    reading, writing = ends
    command = [*BLEEDOUT, "serve", "--port", "0", "--data", data]
    process = subprocess.Popen(command, stdout=writing, stderr=writing, env=environment())
    os.close(writing)
    printed = ""
    try:
        with os.fdopen(reading, encoding="utf-8") as output:
            while not re.search("Ctrl-C|bleedout token", printed):
                printed += next(output)
    finally:
        process.kill()
        process.wait()
    return printed


def test_the_pairing_string_stays_out_of_piped_output(built, tmp_path):
    printed = welcome_through(os.pipe(), tmp_path)
    address, token = PAIRING.search(bleedout("token", "--data", tmp_path).stdout).groups()
    assert address in printed
    assert token not in printed


if hasattr(os, "openpty"):

    def test_a_terminal_gets_the_pairing_string(built, tmp_path):
        printed = welcome_through(os.openpty(), tmp_path)
        assert bleedout("token", "--data", tmp_path).stdout.strip() in printed


def test_the_demo_never_prints_the_real_token(new_service):
    demo = new_service(BLEEDOUT_TOKEN="the-real-token").launch(["demo", "--no-browser"])
    assert "the-real-token" not in demo.pairing
    assert demo.connect("demo").creatures
    assert demo.stop() == 0


def test_rotating_the_token_disconnects_old_clients(service):
    old = service.connect()
    rotated = bleedout("token", "--rotate", "--data", service.data)
    with pytest.raises(ConnectionClosed) as closed:
        old.receive()
    assert closed.value.rcvd.code == close_code(service, hello(service)) == Close.WRONG_TOKEN
    address, service.token = PAIRING.search(rotated.stdout).groups()
    assert (address, service.connect().seq) == (service.address, 0)


def test_the_environment_overrides_the_token(new_service):
    service = new_service(BLEEDOUT_TOKEN="open & sesame").start()
    assert (service.token, service.connect().seq) == ("open & sesame", 0)
    assert not (service.data / "token").exists()


def test_a_worlds_name_is_never_a_path_or_a_query(service, tmp_path):
    names = ["../../outside", "C:\\con", "a\0b", "'; DROP TABLE worlds; --", "世界", "A", "a"]
    for damage, name in enumerate(names, 1):
        service.connect(name).command(add(), hit(damage))
    service.stop()
    service.start()
    assert [pools(service.connect(name))[0] for name in names] == [7, 6, 5, 4, 3, 2, 1]
    assert sorted(tmp_path.iterdir()) == [service.data, service.log]
    with open_socket(service.socket_address) as socket:
        socket.send(msgpack.packb(hello(service, world=None)))
        assert [world["id"] for world in msgpack.unpackb(socket.recv())["worlds"]] == names


def test_the_page_has_a_strict_policy_and_serves_nothing_else(shared_service):
    policy = get(shared_service.address).headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    for path in ("../module/module.json", "%2e%2e/cli.py", "token"):
        with pytest.raises(HTTPError, match="404"):
            get(shared_service.address + path)


def test_health_needs_no_token_and_names_no_world(gm, shared_service):
    health = json.load(get(f"{shared_service.address}health"))
    assert health == {"status": "ok", "service": "bleedout", "version": VERSION, "protocol": 1}


def test_logs_are_json_lines_off_a_terminal(shared_service):
    shared_service.connect("line\nbreak").catch_up()
    lines = shared_service.log.read_text(encoding="utf-8").splitlines()
    assert "line\nbreak" in [json.loads(line).get("world") for line in lines]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--host", "0.0.0.0"], "in the clear"),
        (["--host", "0.0.0.0", "--behind-proxy"], "needs --url"),
        (["--behind-proxy", "--url", "http://localhost"], "https://"),
        (["--behind-proxy", "--url", "https://localhost"], "20 characters"),
        (["--cert", "cert.pem"], "go together"),
        (["--cert", "missing.pem", "--key", "missing.pem"], "missing.pem"),
    ],
)
def test_an_unsafe_way_to_listen_is_refused(tmp_path, arguments, words):
    refused = bleedout("serve", "--port", 0, "--data", tmp_path, *arguments, BLEEDOUT_TOKEN="short")
    assert (refused.returncode, words in refused.stderr) == (1, True), refused.stderr


def test_a_token_file_saved_in_another_encoding_is_named(tmp_path):
    (tmp_path / "token").write_text("my own token", encoding="utf-16")
    refused = bleedout("serve", "--port", 0, "--data", tmp_path)
    assert refused.stderr.startswith(f"Error: {tmp_path / 'token'} is not UTF-8")


def test_a_browsers_spare_connection_does_not_hold_up_a_stop(new_service):
    service = new_service(prelude=NO_HURRY_FOR_A_HELLO).start()
    with create_connection(("127.0.0.1", service.port)):
        # Connections are accepted in order, so the spare one is in by the time that this is.
        get(f"{service.address}health").close()

        assert service.stop() == 0


def test_a_silent_connection_times_out(silent):
    with pytest.raises(ConnectionClosed) as closed:
        silent.recv(timeout=PATIENCE)
    assert closed.value.rcvd.code == Close.SILENT
