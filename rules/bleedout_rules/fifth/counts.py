"""Successes, failures and exhaustion, as someone has set them on a game system's sheet."""

from typing import Annotated

from bleedout_rules.core import Form, Step

from .context import Context
from .sheet import DECIDING_SAVES, Exhaustion, Saves
from .stable import become_stable

COUNTS = {"successes": "F2", "failures": "F2", "exhaustion": "F4"}
"""Each with its rule."""


class SetCounts(Step):
    successes: Annotated[Saves | None, Form(hidden=True)] = None
    failures: Annotated[Saves | None, Form(hidden=True)] = None
    exhaustion: Annotated[Exhaustion | None, Form(hidden=True)] = None


def set_counts(context: Context, step: SetCounts) -> None:
    creature = context.creature
    for count, rule in COUNTS.items():
        value = getattr(step, count)
        is_pointless = count == "successes" and not creature.is_dying
        if value not in (None, getattr(creature, count)) and not is_pointless:
            setattr(creature, count, value)
            context.tell(rule, "pool_set", pool=count, value=value)
    if creature.is_dying and creature.successes == DECIDING_SAVES:
        become_stable(context)
