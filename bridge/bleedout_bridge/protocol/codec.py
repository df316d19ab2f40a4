"""Frames to messages and back."""

from typing import Any, TypeVar

import msgpack
from pydantic import BaseModel, TypeAdapter, ValidationError

from bleedout_bridge import limits
from bleedout_bridge.errors import Rejected

Message = TypeVar("Message")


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
    _check_nesting(fields)
    return fields


def validate(shape: TypeAdapter[Message], fields: dict[str, Any]) -> Message:
    try:
        return shape.validate_python(fields)
    except ValidationError as error:
        faults = error.errors(include_url=False, include_context=False, include_input=False)
        fault = max(faults, key=lambda fault: fault["type"] in ("too_long", "extra_forbidden"))
        # The first part is the message's type; the others with brackets or tags name a union's arm.
        place = ".".join(
            str(part)[: limits.NAME_LENGTH]
            for part in fault["loc"]
            if part not in (fields.get("type"), "rules", "constrained-str") and "[" not in str(part)
        ).replace(".world.", ".")
        past_limit = fault["type"] in ("too_long", "string_too_long", "less_than_equal")
        message = f"{place or 'message'}: {fault['msg'][:500]}."
        raise Rejected("limit" if past_limit else "invalid", message) from None


def _check_nesting(fields: dict[str, Any]) -> None:
    level: list[Any] = [fields]
    for _ in range(limits.NESTING):
        level = [
            item
            for container in level
            for item in (container.values() if isinstance(container, dict) else container)
            if isinstance(item, dict | list)
        ]
        if not level:
            return
    raise _too_deep()


def _too_deep() -> Rejected:
    return Rejected("limit", f"A message may nest {limits.NESTING} levels deep at most.")
