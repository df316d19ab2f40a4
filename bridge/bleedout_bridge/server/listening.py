"""Where and how the service listens, and the address that it gives out."""

import ipaddress
import socket
import ssl
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, urlsplit

from websockets.datastructures import Headers

from bleedout_bridge.data.errors import Unusable
from bleedout_bridge.data.folder import DataFolder

from .access_token import UNGUESSABLE_LENGTH

DEFAULT_PORT = 30330
PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Real-IP")


@dataclass(frozen=True)
class Listening:
    host: str = "127.0.0.1"
    port: int = DEFAULT_PORT
    cert: Path | None = None
    key: Path | None = None
    url: str | None = None
    behind_proxy: bool = False

    @property
    def is_loopback(self) -> bool:
        return _is_loopback(self.host)

    def is_local(self, peer: str, headers: Headers) -> bool:
        """Whether a client is a browser on this machine. A proxy here also connects by loopback."""
        names = [*(f"//{host}" for host in headers.get_all("Host")), *headers.get_all("Origin")]
        is_proxied = self.behind_proxy or any(name in headers for name in PROXY_HEADERS)
        places = [peer, *(urlsplit(name).hostname or "" for name in names)]
        return not is_proxied and all(map(_is_loopback, places))

    def check(self, token: str) -> None:
        if bool(self.cert) != bool(self.key):
            raise Unusable("--cert and --key go together.")
        if self.url and not self.url.startswith("https://"):
            raise Unusable(
                "--url must begin with https://, or the token would travel in the clear."
            )
        if self.behind_proxy and not self.url:
            raise Unusable("--behind-proxy needs --url, the https address of the proxy.")
        if not (self.is_loopback or self.cert or self.behind_proxy):
            raise Unusable(
                f"Listening on {self.host} would send the token over the network in the clear. "
                "Give --cert and --key, or --behind-proxy with --url."
            )
        if (self.behind_proxy or not self.is_loopback) and len(token) < UNGUESSABLE_LENGTH:
            raise Unusable(
                f"A service that others can reach needs a token of {UNGUESSABLE_LENGTH} "
                "characters or more."
            )

    def tls(self) -> ssl.SSLContext | None:
        if self.cert is None:
            return None
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        try:
            context.load_cert_chain(self.cert, self.key)
        except OSError as error:
            raise Unusable(
                f"{self.cert} and {self.key} are not a PEM certificate and its key ({error})."
            ) from None
        return context

    def address(self, port: int) -> str:
        if self.url:
            return self.url.rstrip("/") + "/"
        host = socket.gethostname() if self.host in ("0.0.0.0", "::") else self.host
        return (
            f"{'https' if self.cert else 'http'}://{f'[{host}]' if ':' in host else host}:{port}/"
        )


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def is_listening(address: str) -> bool:
    place = urlsplit(address)
    try:
        socket.create_connection((place.hostname, place.port or 443), timeout=3).close()
    except OSError:
        return False
    return True


def last_address(folder: DataFolder, port: int | None = None) -> str:
    if port is None and folder.address.exists():
        return folder.address.read_text(encoding="utf-8")
    return Listening().address(port or DEFAULT_PORT)


def pairing_string(address: str, token: str) -> str:
    """Also the link to the page. A browser sends no fragment, so no proxy can log the token."""
    return f"{address}#token={quote(token, safe='')}"
