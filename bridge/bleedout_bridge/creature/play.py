"""The one transition: a record and a move in, a record and events out."""

from typing import Any, NamedTuple

from bleedout_bridge.creature import profile, waiting
from bleedout_bridge.creature.case import Case, Played, table_event
from bleedout_bridge.creature.record import Move, Record
from bleedout_rules.events import Event
from bleedout_rules.ruleset import Ruleset


class Aftermath(NamedTuple):
    record: Record | None
    events: list[Event]
    played: list[Played]
    created: bool = False


def play(ruleset: Ruleset[Any], who: str, record: Record | None, move: Move) -> Aftermath:
    do = move.do
    if do == "add" and record and record.profile.present:
        return Aftermath(record, [table_event("already_added", who, refused=True)], [])
    if do == "add" or (do == "track" and record is None):
        case = profile.create(ruleset, who, move.step)
        return Aftermath(case.record, case.events, [], created=True)
    if record is None or (do == "remove" and move.step["forget"]):
        return Aftermath(None, [], [])

    case = Case(ruleset, who, record)
    match do:
        case "track":
            profile.follow(case, move)
        case "remove":
            profile.remove(case)
        case "mark":
            profile.mark(case, move)
        case "answer":
            waiting.answer(case, move.step)
        case "override":
            waiting.overrule(case, move)
        case _:
            waiting.submit(case, move)
    return Aftermath(case.record, case.events, case.played)
