"""The plain HTTP side: the page, the health check, and the exchange of a ticket for the token."""

import json
from http import HTTPStatus
from pathlib import PurePosixPath

from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from bleedout_bridge import BUILT, VERSION
from bleedout_bridge.protocol import PROTOCOL

from .access_token import AccessToken

CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
HEALTH = json.dumps(
    {"status": "ok", "service": "bleedout", "version": VERSION, "protocol": PROTOCOL}
)


class Pages:
    def __init__(self, token: AccessToken) -> None:
        self._token = token
        # Read once, so that no request ever names a file.
        page = BUILT / "page"
        self._files = {
            f"/{path.relative_to(page).as_posix()}": path.read_bytes()
            for path in page.rglob("*")
            if path.suffix in CONTENT_TYPES
        }

    def answer(self, _: ServerConnection, request: Request) -> Response | None:
        """None lets the request go on to become a WebSocket."""
        path = request.path.partition("?")[0]
        if path == "/ws":
            return None
        if path == "/health":
            response = _respond(HTTPStatus.OK, "application/json", HEALTH.encode())
            # The module asks from Foundry's page, to tell a stopped service from a blocked socket.
            response.headers["Access-Control-Allow-Origin"] = "*"
            return response
        if path == "/ticket":
            token = self._token.redeem("".join(request.headers.get_all("Ticket")))
            return _respond(HTTPStatus.OK, "application/json", json.dumps(token).encode())
        name = "/index.html" if path == "/" else path
        if name not in self._files:
            return _respond(HTTPStatus.NOT_FOUND, "text/plain", b"Not found.\n")
        return _respond(HTTPStatus.OK, CONTENT_TYPES[PurePosixPath(name).suffix], self._files[name])


def _respond(status: HTTPStatus, content_type: str, body: bytes) -> Response:
    headers = {
        "Content-Type": content_type,
        "Content-Length": str(len(body)),
        "Connection": "close",
        "Cache-Control": "no-store",
        "Content-Security-Policy": POLICY,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
    }
    return Response(status.value, status.phrase, Headers(headers), body)
