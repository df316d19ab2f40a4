"""The secret that opens the service."""

import os
import secrets
import time
from dataclasses import dataclass, field

from bleedout_bridge.data.errors import Unusable
from bleedout_bridge.data.folder import DataFolder, whole_file

VARIABLE = "BLEEDOUT_TOKEN"
UNGUESSABLE_LENGTH = 20
TICKET_SECONDS = 300
NEW_TOKEN_ON_PAGE = (
    "Delete that file, open Bleedout again, and give Foundry the new pairing string."
)


@dataclass(frozen=True)
class AccessToken:
    folder: DataFolder
    override: str = field(default_factory=lambda: os.environ.get(VARIABLE, "").strip(), repr=False)

    def current(self) -> str:
        """Read afresh each time, so that a rotation by another process counts at once."""
        if self.override:
            return self.override
        if not self.folder.token.exists():
            return self.rotate()
        try:
            return self.folder.token.read_text(encoding="utf-8-sig").strip() or self.rotate()
        except UnicodeDecodeError:
            raise Unusable(
                f"{self.folder.token} is not UTF-8 text.",
                in_terminal="Run `bleedout token --rotate`.",
                on_page=NEW_TOKEN_ON_PAGE,
            ) from None

    def rotate(self) -> str:
        if self.override:
            raise Unusable(f"{VARIABLE} is set, and overrides the stored token. Change it instead.")
        token = secrets.token_hex(20)
        self.folder.make()
        with whole_file(self.folder.token) as file:
            file.write_text(f"{token}\n", encoding="utf-8")
        return token

    def new_ticket(self) -> str:
        """A secret for a link. It can be exchanged for the token once, and only soon."""
        ticket = secrets.token_hex(20)
        self.folder.tickets.mkdir(mode=0o700, exist_ok=True)
        (self.folder.tickets / ticket).touch()
        return ticket

    def redeem(self, offered: str) -> str | None:
        token = None
        for ticket in self.folder.tickets.glob("*"):
            is_fresh = time.time() - ticket.stat().st_mtime < TICKET_SECONDS
            if is_fresh and same_token(offered, ticket.name):
                token = self.current()
            elif is_fresh:
                continue
            ticket.unlink()
        return token


def same_token(offered: str, token: str) -> bool:
    return secrets.compare_digest(offered.encode(errors="replace"), token.encode())
