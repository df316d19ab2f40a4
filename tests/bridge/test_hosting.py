"""wss://, directly and through the reverse proxy that the manual configures."""

import re
import shutil
import socket
import ssl
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest
import trustme

from tests.support.service import environment, reserved_port
from tests.support.steps import add, hit, pools

MANUAL = Path(__file__).parents[2] / "docs" / "hosting.md"


@pytest.fixture
def certificate(tmp_path):
    authority = trustme.CA()
    issued, trust = authority.issue_cert("localhost", "127.0.0.1"), ssl.create_default_context()
    authority.configure_trust(trust)
    issued.cert_chain_pems[0].write_to_path(tmp_path / "cert.pem")
    issued.private_key_pem.write_to_path(tmp_path / "key.pem")
    return tmp_path / "cert.pem", tmp_path / "key.pem", trust


@pytest.fixture
def proxy_port():
    with reserved_port() as port:
        yield port


def is_listening(port):
    with closing(socket.socket()) as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_the_service_speaks_tls_itself(new_service, certificate):
    cert, key, trust = certificate
    service = new_service("--cert", cert, "--key", key).start()
    assert service.pairing.startswith("https://127.0.0.1:")
    gm = service.connect(ssl=trust)
    gm.command(add(), hit(10))
    assert pools(gm) == (0, 12, 0)


def test_the_manuals_proxy_carries_the_socket(new_service, certificate, proxy_port, tmp_path):
    cert, key, trust = certificate
    site = f"localhost:{proxy_port}"
    service = new_service("--behind-proxy", "--url", f"https://{site}/bleedout")
    service.start()

    (documented,) = re.findall(r"```caddyfile\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    # Only the names and ports change, and the certificate is ours in place of a public one.
    here = f'{site} {{\n bind 127.0.0.1\n tls "{cert.as_posix()}" "{key.as_posix()}"'
    config = documented.replace("foundry.example.com {", here).replace("30330", str(service.port))
    config = config.replace("30000", str(service.port))
    (tmp_path / "Caddyfile").write_text(f"{{\n admin off\n auto_https off\n}}\n{config}", "utf-8")
    caddy = shutil.which("caddy") or shutil.which("caddy", path=Path(sys.executable).parent)
    assert caddy, "Caddy is missing: scripts/check.py installs it."
    scratch = dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))
    proxy = subprocess.Popen([caddy, "run"], cwd=tmp_path, env=environment(**scratch))
    try:
        while not is_listening(proxy_port):
            assert proxy.poll() is None
            time.sleep(0.05)
        assert service.socket_address == f"wss://{site}/bleedout/ws"
        gm = service.connect(ssl=trust)
        gm.command(add(), hit(10))
        assert pools(gm) == (0, 12, 0)
    finally:
        proxy.kill()
        proxy.wait()
