"""Turns the keys of `words.json` and the rules' data into plain English. Nothing here is markup."""

import json
import re
from collections.abc import Callable, Mapping
from functools import cache
from importlib.resources import files

from .events import Event, Phrase, Roll
from .status import Deadline

UNITS = (("days", 86_400), ("hours", 3_600), ("minutes", 60), ("seconds", 1))


@cache
def common_words() -> dict[str, str]:
    words: dict[str, str] = json.loads((files(__package__) / "words.json").read_bytes())
    return words


class Words:
    def __init__(self, templates: Callable[[], Mapping[str, str]]) -> None:
        self.templates = cache(templates)

    def say(self, key: str, facts: Mapping[str, object] | None = None) -> str:
        """A `count` of 1 picks `<key>_one` where there is one."""
        known, words = facts or {}, self.templates()
        template = (known.get("count") == 1 and words.get(f"{key}_one")) or words.get(key)
        return re.sub(r"{(\w+)}", lambda blank: str(known.get(blank[1], blank[0])), template or key)

    def say_duration(self, seconds: int) -> str:
        """The largest unit, and the next one down if it is not zero."""
        units = [unit for unit in UNITS if seconds >= unit[1]][:2] or [UNITS[-1]]
        parts: list[str] = []
        for unit, size in units:
            count, seconds = divmod(seconds, size)
            if count or not parts:
                parts.append(self.say(f"time.{unit}", {"count": count}))
        return " ".join(parts)

    def say_rounds(self, rounds: int, round_seconds: int) -> str:
        """Rounds while they are few, then minutes."""
        seconds = rounds * round_seconds
        if seconds < 60:
            return self.say("time.rounds", {"count": rounds})
        return self.say_duration(seconds)

    def say_phrase(self, phrase: Phrase, name: str = "") -> str:
        """A text fact is worded by `<fact>.<value>` if there is one. `seconds` is a duration."""
        worded: dict[str, object] = {}
        for fact, value in phrase.facts.items():
            if fact == "seconds":
                worded[fact] = self.say_duration(int(value))
            elif isinstance(value, str):
                worded[fact] = self.templates().get(f"{fact}.{value}", value)
            else:
                worded[fact] = value
        return self.say(phrase.key, worded | {"name": name})

    def say_event(self, event: Event, name: str | None = None) -> str:
        """The creature goes by its id, unless it is given a name."""
        phrase = Phrase(key=f"event.{event.kind}", facts=event.facts)
        return self.say_phrase(phrase, event.who if name is None else name)

    def say_roll(self, roll: Roll) -> str:
        total = str(roll.total).replace("-", "−")
        facts = {"dice": roll.dice, "faces": ", ".join(map(str, roll.faces)), "total": total}
        if roll.target is None:
            return self.say("roll.plain", facts | {"purpose": self.say(f"purpose.{roll.purpose}")})
        check = {
            "check": self.say(f"check.{roll.check}"),
            "bonus": f"{'−' if roll.bonus < 0 else '+'} {abs(roll.bonus)}",
            "target": roll.target,
        }
        key = "roll.passed" if roll.passed else "roll.failed"
        # A check that is not rolled against a DC has sentences of its own.
        own = f"for.{roll.check}.{key}"
        return self.say(own if own in self.templates() else key, facts | check)

    def say_deadline(self, deadline: Deadline, round_seconds: int) -> str:
        when = self.say_rounds(deadline.rounds, round_seconds)
        return self.say("time.deadline", {"what": self.say_phrase(deadline.what), "when": when})
