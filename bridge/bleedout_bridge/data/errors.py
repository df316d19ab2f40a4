"""The errors that stop a command, with messages for the person who ran it."""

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
