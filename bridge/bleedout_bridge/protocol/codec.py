"""Frames to messages and back."""

from typing import Any, TypeVar

import msgpack
from pydantic import BaseModel, TypeAdapter, ValidationError

from bleedout_bridge.protocol import limits
from bleedout_bridge.protocol.errors import Rejected
from bleedout_bridge.protocol.validation_errors import explain

Message = TypeVar("Message")

JSON_TYPES = frozenset({dict, list, str, int, float, bool, type(None)})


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


def _check_values(fields: dict[str, Any]) -> None:
    """The journal keeps each request as JSON, even the steps that nothing else looks into."""
    level: list[Any] = [fields]
    for _ in range(limits.NESTING):
        items = [item for container in level for item in container]
        items += [item for each in level if type(each) is dict for item in each.values()]
        if not JSON_TYPES.issuperset(map(type, items)):
            raise Rejected("invalid", "A message cannot hold msgpack's binary or extension types.")
        level = [item for item in items if type(item) in (dict, list)]
        if not level:
            return
    raise _too_deep()


def _too_deep() -> Rejected:
    return Rejected("limit", f"A message may nest {limits.NESTING} levels deep at most.")
