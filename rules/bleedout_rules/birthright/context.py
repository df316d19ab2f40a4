"""The saves and checks that Birthright's rules make, and what follows from any change."""

from typing import NamedTuple

from bleedout_rules.core import ConditionSource, Dice, Roll, RollRequest, StepContext

from . import wound_effects
from .creature import Creature, Trauma
from .missing_scores import is_destroyed
from .wound_level import Wound, bleeding_wound, wound_level

FAIL_BY_10 = -10
MORALE = {Wound.MODERATE: "morale_shaken", Wound.SERIOUS: "morale_broken"}


class Check(NamedTuple):
    roll: Roll
    passed: bool
    by_margin: bool
    """It reached the margin that was asked for."""


class Context(StepContext[Creature]):
    """Each `dc` given here is the book's, to which the request adds `dc_shift`."""

    sheet_rule = "B1"

    def __init__(self, creature: Creature, dice: Dice, *, silent: bool = False) -> None:
        super().__init__(creature, dice, silent=silent)
        self._first_wound = self._wound = wound_level(creature)

    def save(self, purpose: str, dc: int, *, margin: int = 0, healer: int | None = None) -> Check:
        return self.check(save_request(self.creature, purpose, dc, margin=margin, healer=healer))

    def heal_check(self, purpose: str, dc: int, bonus: int) -> Check:
        dc = self.creature.dc(dc)
        return self.check(RollRequest(purpose, "1d20", bonus, "heal", dc, "healer"))

    def roll(self, purpose: str, dice: str) -> Roll:
        return self.dice.roll(RollRequest(purpose, dice))

    def check(self, request: RollRequest) -> Check:
        roll = self.dice.roll(request)
        by_margin = request.adding(roll.added).reaches_margin(roll.total - roll.bonus)
        return Check(roll, bool(roll.passed), by_margin)

    @staticmethod
    def sources(creature: Creature) -> list[ConditionSource]:
        wound, found = wound_level(creature), wound_effects.sources(creature)
        return [*found, wound_effects.wound_source(wound)] if wound else found

    def settle(self) -> None:
        creature = self.creature
        creature.dead = creature.dead or is_destroyed(creature)
        if creature.dead or not creature.has_constitution:
            end_short_effects(creature)
            creature.tender = None
        if creature.dead or not creature.lethal:
            creature.dying_turns = 0
        if not creature.lethal:
            creature.banked_cure = 0
        if creature.hp == creature.max_hp:
            creature.hp_debt = 0
        if creature.has_strength and creature.wp == creature.max_wp:
            creature.wp_debt = 0
        self._follow_wound_level()
        if not creature.has_constitution:
            creature.prone = False
        elif wound_effects.is_unconscious(creature):
            creature.prone = True
        # Reset the counts of any bleeding that has stopped, so that they start again from 0.
        bleeding = bleeding_wound(creature)
        if bleeding is not Wound.SERIOUS:
            creature.serious_turns = creature.tended_turns = 0
            creature.kept_care = None
        if bleeding is not Wound.CRITICAL:
            creature.critical_turns = creature.delay_turns = 0

    def conclude(self) -> None:
        super().conclude()
        worsened = self._wound > self._first_wound
        if worsened and self._wound in MORALE and self.creature.has_constitution:
            self.note("B6", MORALE[self._wound])

    def _follow_wound_level(self) -> None:
        before, wound = self._wound, wound_level(self.creature)
        if wound is before:
            return
        self._wound = wound
        if wound is Wound.DEAD:
            self.note("B2", "died")
        elif wound is Wound.UNHURT:
            self.note("B2", "unhurt")
        elif wound is not Wound.DYING:
            self.note("B2", "wound_worsened" if wound > before else "wound_eased", wound=wound.id)
        self.lapse_forced_off()


def save_request(
    creature: Creature, purpose: str, dc: int, *, margin: int, healer: int | None, extra: int = 0
) -> RollRequest:
    """A Fortitude save, or a Heal check in its place if there is a healer who is better."""
    dc = creature.dc(dc)
    if healer is not None and creature.is_outdone_by(healer):
        return RollRequest(purpose, "1d20", healer + extra, "heal", dc, "healer", margin)
    bonus, natural = creature.sheet.fort + extra, creature.options.natural_saves
    return RollRequest(
        purpose, "1d20", bonus, "fortitude", dc, "creature", margin, natural, is_save=True
    )


def end_short_effects(creature: Creature) -> None:
    creature.stagger = creature.stun = Trauma.NONE
    creature.winded = creature.tried_to_act = creature.acting = False
    creature.knocked_out_turns = 0
