"""The errors that stop a command, with messages for the person who ran it."""

import errno
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError

from bleedout_bridge.protocol.errors import Rejected
from bleedout_rules.core import InvalidInput
from bleedout_rules.core.parsing import quote

WRONG_SHAPE = (
    *(ValueError, LookupError, TypeError, AttributeError, ArithmeticError),
    *(sqlite3.IntegrityError, sqlite3.ProgrammingError, zlib.error),
)
"""What code raises on a value that is not of the shape that it expects."""


class Unusable(Exception):
    """A file, folder, port or setting that stops a command from running."""

    def __init__(self, cause: str, *, in_terminal: str = "", on_page: str = "") -> None:
        """What to do about it may be a command in a terminal, and a button on the page."""
        super().__init__(f"{cause} {in_terminal}".rstrip())
        self.on_page = f"{cause} {on_page}".rstrip()


class AlreadyRunning(Unusable):
    """Another process holds the data folder."""


EXPECTED = (Unusable, Rejected, InvalidInput, UnicodeEncodeError, sqlite3.Error, OSError)
"""Errors that are no fault of Bleedout's. `explain` words them."""


def explain(error: Exception) -> str:
    match error:
        case UnicodeEncodeError():
            return f"{error.object!r} is not UTF-8 text."
        case sqlite3.Error():
            return f"The data file could not be used: {error}."
        case OSError():
            return f"{error.filename or 'A file'}: {error.strerror}."
    return str(error)


def explain_on_page(error: Exception) -> str:
    """For a GM who may have no terminal."""
    match error:
        case Unusable():
            return error.on_page
        case OSError(errno=errno.ENOSPC) | sqlite3.Error(sqlite_errorcode=sqlite3.SQLITE_FULL):
            return "The disk is full. Make some room on it, and try again."
        case PermissionError() | OSError(errno=errno.EROFS):
            return (
                f"Bleedout is not allowed to use {error.filename or 'a file'}. "
                "Check that its folder is not read-only, and that no other program has it open."
            )
    return explain(error)


class Unsound(Exception):
    """A stored world that cannot be read. The message is a clause that names the first fault."""


@contextmanager
def reading(subject: str) -> Iterator[None]:
    """Turns whatever a damaged row raises into an error that names the row."""
    try:
        yield
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"]))
        raise Unsound(f"{subject} cannot be read{place and f' at {quote(place)}'}") from None
    except InvalidInput as error:
        raise Unsound(f"{subject} cannot be read ({str(error).rstrip('.')})") from None
    except WRONG_SHAPE:
        raise Unsound(f"{subject} cannot be read") from None
    except sqlite3.OperationalError as error:
        # The one that Python raises for undecodable text has none of SQLite's codes.
        if hasattr(error, "sqlite_errorcode"):
            raise
        raise Unsound(f"{subject} is not UTF-8 text") from None
