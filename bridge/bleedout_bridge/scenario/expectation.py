"""A step's `expect`: checked for sense when the file is read, and against the game after."""

import json
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from pydantic import create_model

from bleedout_rules import Game, Played
from bleedout_rules.core import Input, InvalidInput, View
from bleedout_rules.core.parsing import parse, quote


def check_expectation(view: type[View], expect: object) -> dict[str, Any]:
    """Raises InvalidInput for a field that no view has, or a value that it could never hold."""
    if expect is None:
        return {}
    if not isinstance(expect, dict):
        raise InvalidInput(f"expect must be a map, such as {{hp: 3}}, not {quote(expect)}.")
    return parse(_expectable(view), expect, "expect").model_dump(exclude_unset=True)


def unmet(
    expect: Mapping[str, Any], game: Game, who: tuple[str, ...] | None, played: Played
) -> Iterator[str]:
    """A sentence for each thing expected that does not hold."""
    if expect.get("refused", played.refused) != played.refused:
        yield f"The step was {'' if played.refused else 'not '}refused, against expectation."
    fields = [field for field in expect if field != "refused"]
    for creature in (game.creatures if who is None else who) if fields else ():
        if creature not in game.creatures:
            yield f"{creature} has left the game, so has no {fields[0]} to expect."
            continue
        view = game.view(creature).model_dump()
        for field in fields:
            if _in_order(view[field]) != _in_order(expect[field]):
                found, expected = written(view[field]), written(expect[field])
                yield f"{creature}: expected {field} {expected}, but it is {found}."


@cache
def _expectable(view: type[View]) -> type[Input]:
    fields: dict[str, Any] = {
        name: (field.annotation, None) for name, field in view.model_fields.items()
    }
    return create_model("Expect", __base__=Input, refused=(bool, False), **fields)


def _in_order(value: object) -> object:
    return sorted(value) if isinstance(value, list) else value


def written(value: object) -> str:
    return json.dumps(value, ensure_ascii=False).replace('"', "")
