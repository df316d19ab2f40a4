"""Turns catalogue keys and the rules' data into plain English. Nothing here is markup."""

import json
import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from bleedout_rules.events import Event, Phrase, Roll
from bleedout_rules.status import Deadline

UNITS = (("days", 86_400), ("hours", 3_600), ("minutes", 60), ("seconds", 1))


@cache
def catalogue() -> Mapping[str, str]:
    words: dict[str, str] = json.loads((files("bleedout_rules") / "words.json").read_bytes())
    return words


def say(key: str, facts: Mapping[str, object] | None = None) -> str:
    """A `count` of 1 picks `<key>_one` where the catalogue has it."""
    known = facts or {}
    template = (known.get("count") == 1 and catalogue().get(f"{key}_one")) or catalogue().get(key)
    return re.sub(r"{(\w+)}", lambda blank: str(known.get(blank[1], blank[0])), template or key)


def say_duration(seconds: int) -> str:
    """The largest unit, and the next one down if it is not zero."""
    units = [unit for unit in UNITS if seconds >= unit[1]][:2] or [UNITS[-1]]
    parts: list[str] = []
    for unit, size in units:
        count, seconds = divmod(seconds, size)
        if count or not parts:
            parts.append(say(f"time.{unit}", {"count": count}))
    return " ".join(parts)


def say_rounds(rounds: int, round_seconds: int) -> str:
    """Rounds while they are few, then minutes."""
    seconds = rounds * round_seconds
    return say("time.rounds", {"count": rounds}) if seconds < 60 else say_duration(seconds)


def say_phrase(phrase: Phrase, name: str = "") -> str:
    """A text fact is worded where the catalogue has `<fact>.<value>`; `seconds` is a duration."""
    worded: dict[str, object] = {}
    for fact, value in phrase.facts.items():
        if fact == "seconds":
            worded[fact] = say_duration(int(value))
        elif isinstance(value, str):
            worded[fact] = catalogue().get(f"{fact}.{value}", value)
        else:
            worded[fact] = value
    return say(phrase.key, worded | {"name": name})


def say_event(event: Event, name: str | None = None) -> str:
    """The creature goes by its id, unless it is given a name."""
    phrase = Phrase(key=f"event.{event.kind}", facts=event.facts)
    return say_phrase(phrase, event.who if name is None else name)


def say_roll(roll: Roll) -> str:
    facts = {"dice": roll.dice, "faces": ", ".join(map(str, roll.faces)), "total": roll.total}
    if roll.target is None:
        return say("roll.plain", facts)
    check = {
        "check": say(f"check.{roll.check}"),
        "bonus": f"{'−' if roll.bonus < 0 else '+'} {abs(roll.bonus)}",
        "target": roll.target,
    }
    return say("roll.passed" if roll.passed else "roll.failed", facts | check)


def say_deadline(deadline: Deadline, round_seconds: int) -> str:
    when = say_rounds(deadline.rounds, round_seconds)
    return say("time.deadline", {"what": say_phrase(deadline.what), "when": when})
