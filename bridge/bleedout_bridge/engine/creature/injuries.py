"""What the service adds to the rules of injuries, so that they outlast a replay and a ruleset."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from bleedout_rules.core import limits
from bleedout_rules.core.injuries.table import Injury, named

from .draft import AppliedStep, CreatureDraft
from .record import Move, Record

USE_THE_TABLE = frozenset({"damage", "correct", "injure", "reroll_injury", "swap_injury"})
"""A correction is among them because it can be recast as a blow."""


def drawn_by(played: Iterable[AppliedStep]) -> dict[str, str]:
    """For `Move.drawn`: the injury that each of these steps drew from the table."""
    return {
        move.key: str(event.facts["injury_name"])
        for step, events, move in played
        if move and step.do in ("damage", "reroll_injury")
        for event in events
        if event.kind in ("injured", "injury_replaced")
    }


def with_first_draws(moves: Iterable[Move], drawn: Mapping[str, dict[str, str]]) -> list[Move]:
    """Adds to each move what it drew in a replay, if it had not drawn before.

    `drawn` has what each move, by its key, has just drawn.
    """
    return [
        move.but(drawn=now | move.drawn) if (now := drawn.get(move.key)) else move for move in moves
    ]


def with_draws(record: Record, drawn: dict[str, str]) -> Record:
    """Tells each waiting move what it drew when it was first let through."""
    queue = (each.but(drawn=drawn) if each.key in drawn else each for each in record.queue)
    return record.but(queue=tuple(queue))


def carrying_step(had: Sequence[Injury], now: Sequence[Injury]) -> dict[str, Any] | None:
    """The step that brings a creature's injuries up to date with those under another ruleset.

    It holds only the differences, so that undoing an old blow still takes that blow's injury away.
    """
    differing = [each for each in now if each not in had]
    parts = {
        "ended": [each for each in had if not named(each.name, now)],
        "changed": [each for each in differing if named(each.name, had)],
        "new": [each for each in differing if not named(each.name, had)],
    }
    if not any(parts.values()):
        return None
    return {"do": "carry_injuries"} | {
        part: [each.model_dump(exclude_defaults=True) for each in parts[part]] for part in parts
    }


def carry(draft: CreatureDraft, move: Move) -> None:
    ended, changed, new = (
        [Injury(**each) for each in move.step[part]] for part in ("ended", "changed", "new")
    )
    creature = draft.record.creature.copy()
    kept = [
        named(each.name, changed) or each
        for each in creature.injuries
        if not named(each.name, ended)
    ]
    added = (each for each in new if not named(each.name, kept))
    creature.injuries = (*kept, *added)[: limits.INJURIES]
    draft.change(creature=creature)
