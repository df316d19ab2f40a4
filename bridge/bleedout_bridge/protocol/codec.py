"""Frames to messages and back."""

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
    try:
        fields = msgpack.unpackb(frame)
    except msgpack.StackError:
        raise _too_deep() from None
    except ValueError as error:
        cause = str(error) or "it holds an unknown type"
        raise Rejected("invalid", f"That frame is not one msgpack value: {cause}.") from None
    if not isinstance(fields, dict):
        raise Rejected("invalid", "A message must be a msgpack map.")
    return fields


def validate(shape: TypeAdapter[Message], fields: dict[str, Any]) -> Message:
    _check_values(fields)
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
