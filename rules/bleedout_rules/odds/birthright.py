"""The choices that a table has for a Birthright creature that is bleeding or dying."""

from collections.abc import Iterator
from functools import cache

from bleedout_rules.birthright import critical_wounds, turns
from bleedout_rules.birthright.creature import Creature
from bleedout_rules.birthright.healing import CASTING_ROUNDS, SPELLS, Cure
from bleedout_rules.birthright.tending import Tend
from bleedout_rules.birthright.wound_level import Wound, is_at_risk, wound_level
from bleedout_rules.common_steps import Advance
from bleedout_rules.odds.branching import Explorer
from bleedout_rules.odds.course import Course, Endings, Hop
from bleedout_rules.status import Healer


class Bleeding(Course[Creature]):
    def verdict(self, creature: Creature) -> bool | None:
        return None if is_at_risk(creature) else not creature.dead

    def hops(self, creature: Creature) -> Iterator[Hop[Creature]]:
        rounds = turns.rounds_to_next_change(creature) or 0
        for chance, after in self.explorer.outcomes(creature, _advance(rounds)):
            yield chance, rounds, after

    def stage(self, creature: Creature) -> Wound:
        return wound_level(creature)

    def clock(self, creature: Creature) -> int:
        return creature.critical_turns

    def with_clock(self, creature: Creature, clock: int) -> Creature:
        if creature.critical_turns == clock:
            return creature
        twin = creature.copy()
        twin.critical_turns = clock
        return twin

    def clock_matters(self, creature: Creature, clock: int) -> bool:
        """The five-minute count decides nothing until the hop in which it runs out."""
        if not creature.lethal or creature.dying_turns:
            return False
        return clock + critical_wounds.turns_to_save(creature) >= critical_wounds.TURNS_TO_STABLE


class BirthrightChoices:
    def __init__(self, explorer: Explorer[Creature], creature: Creature) -> None:
        self._explorer = explorer
        self._creature = creature
        self._course = Bleeding(explorer)

    def as_it_is(self) -> Endings:
        return self._course.endings(self._creature)

    def in_the_care_of(self, healer: Healer | None) -> Endings:
        """The healer takes over from anyone who is tending it, and stays to the end."""
        bonus = healer.bonus if healer else None
        if not self._creature.is_outdone_by(bonus):
            bonus = None
        if bonus == self._creature.tender:
            return self.as_it_is()
        ((_, tended),) = self._explorer.outcomes(self._creature, Tend(do="tend", heal=bonus))
        return self._course.endings(tended)

    def cures(self) -> Iterator[tuple[str, Endings]]:
        """Each spell that is strong enough to save it, if it can last through the casting."""
        for spell in SPELLS:
            cure = Cure(do="cure", spell=spell)
            ((_, cured),) = self._explorer.outcomes(self._creature, cure)
            if is_at_risk(cured):
                continue
            endings = Endings()
            for chance, after in self._explorer.outcomes(
                self._creature, _advance(CASTING_ROUNDS), cure
            ):
                endings.add(self._course.endings(after), chance, CASTING_ROUNDS)
            yield spell, endings


@cache
def _advance(rounds: int) -> Advance:
    return Advance(do="advance", rounds=rounds)
