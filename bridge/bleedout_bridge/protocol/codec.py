"""Frames to messages and back."""

from collections.abc import Sized
from typing import Any, TypeVar

import msgpack
from pydantic import BaseModel, TypeAdapter, ValidationError

from . import limits
from .errors import Rejected
from .validation_errors import explain

Message = TypeVar("Message")

SCALARS = frozenset({str, int, float, bool, type(None)})


def pack(message: BaseModel | dict[str, Any]) -> bytes:
    packed: bytes = msgpack.packb(message if isinstance(message, dict) else message.model_dump())
    return packed


def unpack(frame: bytes | str) -> dict[str, Any]:
    if isinstance(frame, str):
        raise Rejected("invalid", "That was a text frame. Send one msgpack map in a binary frame.")
    values = 0

    def count(container: Sized) -> Sized:
        """Unpacked, a frame of empty lists takes seventy times its size."""
        nonlocal values
        values += len(container) + 1
        if values > limits.FRAME_VALUES:
            raise Rejected("limit", f"A message may hold {limits.FRAME_VALUES:,} values at most.")
        return container

    # A value takes a byte or more and counts twice at most, so a small frame cannot have too many.
    hook = count if 2 * len(frame) > limits.FRAME_VALUES else None
    try:
        fields = msgpack.unpackb(frame, list_hook=hook, object_hook=hook)
    except msgpack.StackError:
        raise _too_deep() from None
    except ValueError as error:
        cause = str(error) or "it holds an unknown type"
        raise Rejected("invalid", f"That frame is not one msgpack value: {cause}.") from None
    if not isinstance(fields, dict):
        raise Rejected("invalid", "A message must be a msgpack map.")
    return fields


def validate(shape: TypeAdapter[Message], fields: dict[str, Any]) -> Message:
    is_file = type(fields.get("file")) is bytes
    _check_values(fields | {"file": None} if is_file else fields)
    try:
        return shape.validate_python(fields)
    except ValidationError as error:
        raise explain(error, fields) from None


def _check_values(container: Any, depth: int = 1) -> None:
    """The journal keeps each request as JSON, even the steps that nothing else looks into."""
    if depth > limits.NESTING:
        raise _too_deep()
    for item in (*container, *container.values()) if type(container) is dict else container:
        if type(item) in SCALARS:
            continue
        if type(item) not in (dict, list):
            raise Rejected("invalid", "A message cannot hold msgpack's binary or extension types.")
        _check_values(item, depth + 1)


def _too_deep() -> Rejected:
    return Rejected("limit", f"A message may nest {limits.NESTING} levels deep at most.")
