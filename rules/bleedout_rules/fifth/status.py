"""What a GM sees of a Fifth creature."""

from bleedout_rules.core import Deadline, Phrase, View

from .creature import Creature
from .damage import why_not_stand
from .recovery import needs_rest
from .stable import needs_help


class FifthView(View):
    successes: int
    failures: int
    exhaustion: int


def quiet_rounds(creature: Creature) -> int | None:
    return 1 if creature.is_dying else creature.wakes_in or None


def deadline(creature: Creature) -> Deadline | None:
    if creature.is_dying:
        save = Phrase(key="deadline.death_save", facts={"dc": creature.options.death_save_dc})
        return Deadline(rule="F2", rounds=1 + creature.saved_ahead, what=save)
    if creature.wakes_in:
        return Deadline(rule="F3", rounds=creature.wakes_in, what=Phrase(key="deadline.waking"))
    return None


def severity(creature: Creature) -> int:
    worst_first = (
        (7, creature.dead),
        (6, creature.is_dying),
        (4, creature.hp == 0),
        (3, creature.is_knocked_out),
        (2, creature.hp * 2 <= creature.max_hp),
        (1, needs_rest(creature)),
    )
    return next((rank for rank, holds in worst_first if holds), 0)


def applicable(creature: Creature) -> dict[str, bool]:
    return {
        "restore": creature.hp < creature.max_hp or creature.is_knocked_out,
        "stabilize": needs_help(creature),
        "death_save": creature.is_dying,
        "set_counts": False,
        "stand": not why_not_stand(creature),
    }
