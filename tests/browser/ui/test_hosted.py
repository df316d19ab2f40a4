"""Foundry on another site. Every name here is made up, and leads to this machine's loopback."""

import base64
import hashlib
import json
import shutil
import ssl
from http.client import HTTPConnection
from threading import Thread

import pytest
import trustme
from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from playwright.sync_api import expect
from websockets.sync.server import serve

from bleedout_bridge import VERSION
from tests.browser.conftest import QUIET_FLAGS, chromium_path
from tests.browser.ui.evening import cards, choose_as_written, pair, pairing_window, paste, tray


class Certificate:
    def __init__(self, folder):
        issued = trustme.CA().issue_cert("table.test", "bleedout.test", "127.0.0.1")
        self.file = folder / "certificate.pem"
        issued.private_key_and_cert_chain_pem.write_to_path(self.file)
        self.arguments = ["--cert", self.file, "--key", self.file]
        self.context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        issued.configure_cert(self.context)
        key = x509.load_pem_x509_certificate(issued.cert_chain_pems[0].bytes()).public_key()
        encoded = key.public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
        self.fingerprint = base64.b64encode(hashlib.sha256(encoded).digest()).decode()


@pytest.fixture
def trusted(tmp_path_factory):
    return Certificate(tmp_path_factory.mktemp("trusted"))


@pytest.fixture
def launch(browser, trusted):
    """Starts a Chromium that takes one port for the internet, and trusts one certificate."""
    launched = []

    def start(public_port):
        flags = [
            "--no-proxy-server",
            "--host-resolver-rules=MAP *.test 127.0.0.1",
            f"--ip-address-space-overrides=127.0.0.1:{public_port}=public",
            f"--ignore-certificate-errors-spki-list={trusted.fingerprint}",
        ]
        chromium = browser.browser_type
        launched.append(chromium.launch(executable_path=chromium_path(), args=QUIET_FLAGS + flags))
        return launched[-1]

    yield start
    for each in launched:
        each.close()


@pytest.fixture
def hosted_gm(launch, foundry, trusted):
    def join(https=True, allowed=False):
        world = foundry(host="table.test", tls=trusted.context if https else None)
        world.browser = launch(world.server.port)
        return world.join_gm(permissions=["local-network-access"] if allowed else [])

    return join


def refusal(gm, pairing):
    choose_as_written(gm)
    paste(gm, pairing)
    return pairing_window(gm).get_by_role("alert")


def play_a_hit(gm):
    gm.damage(gm.add("Aldric", owner="Anna"), 10)
    expect(cards(gm)).to_contain_text("Aldric Moderate Stunned")


def test_a_site_on_https_reaches_loopback_once_the_browser_allows_it(hosted_gm, service):
    gm = hosted_gm()

    alert = refusal(gm, service.pairing)
    expect(alert).to_contain_text(f"does not let Foundry’s site reach {service.address}")
    expect(alert).to_contain_text("allow this site access")

    gm.context.grant_permissions(["local-network-access"])
    pair(gm, service)
    play_a_hit(gm)


def test_a_public_site_on_plain_http_is_told_to_use_https(hosted_gm, service):
    alert = refusal(hosted_gm(https=False), service.pairing)

    expect(alert).to_contain_text("does not let a site on plain http reach")


def test_the_browser_plays_over_wss_at_the_address_as_typed_if_it_trusts_the_certificate(
    hosted_gm, new_service, trusted, tmp_path
):
    service = new_service(*trusted.arguments).start()
    gm, sockets = hosted_gm(allowed=True), []
    untrusted = new_service(*Certificate(tmp_path).arguments).start()
    expect(refusal(gm, untrusted.pairing)).to_contain_text("does not trust its certificate")

    gm.page.on("websocket", lambda socket: sockets.append(socket.url))
    paste(gm, service.pairing.replace("127.0.0.1", "bleedout.test"))

    expect(pairing_window(gm)).to_contain_text("Paired.")
    play_a_hit(gm)
    assert set(sockets) == {f"wss://bleedout.test:{service.port}/ws"}


def test_a_proxy_that_passes_pages_but_no_websocket_is_named(foundry, service):
    upstream = HTTPConnection("127.0.0.1", service.port)
    upstream.request("GET", "/health")
    health = upstream.getresponse().read().decode()

    def answer(connection, request):
        found = request.path == "/health"
        response = connection.respond(200 if found else 400, health if found else "No upgrade")
        response.headers["Access-Control-Allow-Origin"] = "*"
        return response

    with serve(None, "127.0.0.1", 0, process_request=answer) as proxy:
        Thread(target=proxy.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{proxy.socket.getsockname()[1]}/"

        alert = refusal(foundry().join_gm(), f"{address}#token={service.token}")

        expect(alert).to_contain_text(f"running at {address}, but its WebSocket does not get")


@pytest.fixture
def other_module(built, tmp_path):
    """A copy of the module with one text changed in one file."""

    def copy(name, old, new):
        file = shutil.copytree(built / "module", tmp_path / "module") / name
        text = file.read_text(encoding="utf-8")
        assert old in text
        file.write_text(text.replace(old, new), encoding="utf-8")
        return file.parent

    return copy


def test_a_module_of_another_protocol_is_named(foundry, service, other_module):
    gm = foundry(module=other_module("bleedout.js", "protocol: PROTOCOL", "protocol: 99")).join_gm()

    alert = refusal(gm, service.pairing)

    expect(alert).to_contain_text("The module and the service are of different versions.")
    expect(alert).to_contain_text("install the module again")


def test_a_module_of_another_version_plays_and_says_so(foundry, service, other_module):
    gm = foundry(module=other_module("module.json", json.dumps(VERSION), '"0.0.9"')).join_gm()

    pair(gm, service)

    expect(tray(gm)).to_contain_text(f"The module is version 0.0.9, and the service is {VERSION}.")
    play_a_hit(gm)
