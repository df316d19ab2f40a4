"""The choices that a table has for a Birthright creature that is bleeding or dying."""

from collections.abc import Hashable, Iterator
from functools import cached_property

from bleedout_rules.odds.choices import Choices, Helper, Spell, advance
from bleedout_rules.odds.course import Course, Endings, Hop

from . import care, critical_wounds, dying, serious_wounds, tending
from .creature import Creature
from .healing import CASTING_ROUNDS, SPELLS, Cure
from .wound_effects import conditions
from .wound_level import Wound, bleeding_wound, is_at_risk, wound_level

DYING_COUNTS = dying.COUNT.chances()


class Bleeding(Course[Creature]):
    def verdict(self, creature: Creature) -> bool | None:
        return None if is_at_risk(creature) else not creature.dead

    def hops(self, creature: Creature) -> Iterator[Hop[Creature]]:
        rounds = care.quiet_rounds(creature) or 0
        if serious_wounds.is_stalemate(creature):
            # It can neither die nor get better, so it counts as alive, with its conditions fixed.
            lasting = creature.copy()
            lasting.stable, lasting.forced_on = True, tuple(conditions(creature))
            yield 1.0, rounds, lasting
            return
        # B10's die only sets a count, so copy the creature for each face instead of playing again.
        for chance, after in self.explorer.outcomes(
            creature, advance(rounds), unforked=dying.COUNT.purpose
        ):
            if creature.dying_turns or not after.dying_turns:
                yield chance, rounds, after
                continue
            for count, share in DYING_COUNTS.items():
                twin = after.copy()
                twin.dying_turns = count
                yield chance * share, rounds, twin

    def stage(self, creature: Creature) -> Wound:
        return wound_level(creature)

    def shared_key(self, creature: Creature) -> Hashable | None:
        """B9 and B10 read only these values, so patients who share them can share the work."""
        if creature.dead or creature.dying_turns:
            return creature.dying_turns
        if bleeding_wound(creature) is not Wound.CRITICAL:
            return None
        if creature.forced_on or creature.forced_off:
            return None
        tended = creature.is_outdone_by(creature.tender)
        bonus = creature.tender if tended else creature.sheet.fort
        return tended, bonus, creature.lethal, creature.delay_turns, creature.treated

    def has_clock(self, creature: Creature) -> bool:
        return bleeding_wound(creature) is Wound.CRITICAL

    def clock(self, creature: Creature) -> int:
        return creature.critical_turns

    def with_clock(self, creature: Creature, clock: int) -> Creature:
        if creature.critical_turns == clock:
            return creature
        twin = creature.copy()
        twin.critical_turns = clock
        return twin

    def clock_matters(self, creature: Creature, clock: int) -> bool:
        """The five-minute count has no effect until the hop in which it runs out."""
        return clock + critical_wounds.turns_to_save(creature) >= critical_wounds.TURNS_TO_STABLE


class BirthrightChoices(Choices[Creature]):
    def course(self, helper: Helper | None) -> Bleeding:
        """The creature itself records who tends it, so one course serves for all."""
        return self._course

    def handed_to(self, creature: Creature, helper: Helper | None) -> Creature:
        # A state that is shared may have been reached first by another patient.
        own = creature.copy()
        own.sheet = self.creature.sheet
        bonus = helper.skill.bonus if helper and not helper.by_self else None
        if not own.is_outdone_by(bonus):
            bonus = None
        if bonus == own.tender:
            return own
        ((_, tended),) = self.explorer.outcomes(own, care.tend(bonus))
        return tended

    def counts_every_round(self, creature: Creature) -> bool:
        """B12 counts a serious wound's minute of care. Under B9 a healer just makes the roll."""
        return not creature.lethal

    def share_of_healer(self) -> float:
        """A serious wound needs its minute of care again before each roll."""
        if bleeding_wound(self.creature) is not Wound.SERIOUS:
            return 0
        return tending.TURNS_OF_CARE / self.creature.options.bleed_rounds

    def spells(self, creature: Creature) -> Iterator[Spell]:
        for name in SPELLS:
            cure = Cure(do="cure", spell=name)
            ((_, cured),) = self.explorer.outcomes(creature, cure)
            if is_at_risk(cured):
                continue
            endings = Endings()
            for chance, after in self.explorer.outcomes(creature, advance(CASTING_ROUNDS), cure):
                endings.add(self._course.endings(after), chance, CASTING_ROUNDS)
            yield Spell(name, cure, CASTING_ROUNDS, endings)

    @cached_property
    def _course(self) -> Bleeding:
        return Bleeding(self.explorer, self.shared.setdefault(repr(self.creature.options), {}))
