"""B15: recovery, a day at a time."""

from typing import Annotated

from bleedout_rules.core import Form, Refusal, RollRequest, limits, steps
from bleedout_rules.core.manifest import Activity
from bleedout_rules.core.rests import COMPLETE_REST, ORDINARY_REST

from . import ability_damage, critical_wounds, dying, pools
from .context import FAIL_BY_10, Context, end_short_effects, save_request
from .creature import Creature
from .sheet import modifier
from .wound_effects import is_unconscious
from .wound_level import Wound, bleeding_wound, is_at_risk, wound_level

CARE_DC = 15
MODERATE_DC = 15
SERIOUS_DC = 18
LETHAL_ROLL = {"if_safe": None, "roll": False, "skip": True}
REMEDIES = {"wound_needs_rest": ORDINARY_REST, "wound_needs_complete_rest": COMPLETE_REST}
HALVES = {"active": 1, "rest": 2, "complete": 3}
ABILITY_QUARTERS = {Wound.MODERATE: 2, Wound.SERIOUS: 1, Wound.CRITICAL: 0}


class Rest(steps.Rest):
    activity: Activity = "rest"
    carer: limits.Bonus | None = None
    skip_lethal_roll: Annotated[
        bool | None, Form(choices=LETHAL_ROLL, needs="lethal", in_plan=True)
    ] = False
    """None skips the roll on each day when it is likelier to kill than to help."""


def needs_rest(creature: Creature) -> bool:
    return wound_level(creature) is not Wound.UNHURT or bool(creature.ability_eighths)


def why_not_rest(creature: Creature) -> Refusal | None:
    if creature.dying_turns:
        return Refusal("B15", "refused_only_heal")
    if bleeding_wound(creature):
        return Refusal("B15", "refused_rest_while_bleeding")
    return None


def rest(context: Context, step: Rest) -> None:
    creature = context.creature
    if refusal := why_not_rest(creature):
        raise refusal
    if not creature.has_constitution:
        if needs_rest(creature):
            context.note("B11", "rest_needs_constitution")
        return
    end_short_effects(creature)
    creature.tender = None
    creature.prone = creature.prone and is_unconscious(creature)
    if not needs_rest(creature):
        return
    before = creature.copy()
    for day in range(1, step.days + 1):
        mattered = Day(context, step, day).play()
        context.settle()
        if is_at_risk(creature):
            context.stopped_on_day = day
        elif not is_unconscious(creature):
            creature.prone = False
        if context.stopped_on_day or not mattered:
            break
    context.tell(
        "B15",
        "rested",
        count=context.stopped_on_day or step.days,
        hp=f"{creature.hp - before.hp:+}",
        wp=f"{creature.wp - before.wp:+}",
    )
    if context.stopped_on_day:
        context.note("B15", "rest_cut_short", day=context.stopped_on_day)


class Day:
    """One day of rest. The wound level at its start decides what it does."""

    def __init__(self, context: Context, step: Rest, number: int) -> None:
        self.context = context
        self.creature = context.creature
        self.step = step
        self.number = number
        self.wound = wound_level(self.creature)
        self.activity = "complete" if self.creature.lethal else step.activity
        self.factor = self.creature.options.recovery_rate

    def play(self) -> bool:
        """Returns False if it made no roll and no change, in which case no later day will."""
        if not needs_rest(self.creature):
            return False
        self._care()
        return any([self._regain_hp(), self._mend_abilities(), self._mend_wounds()]) or (
            self.step.carer is not None
        )

    def _care(self) -> None:
        if self.step.carer is not None:
            check = self.context.heal_check("care", CARE_DC, self.step.carer)
            self.factor *= 2 if check.passed else 1
            kind = "care_helped" if check.passed else "care_failed"
            self.context.note("B15", kind, check.roll, day=self.number)

    def _regain_hp(self) -> bool:
        sheet = self.creature.sheet
        base = max(1, sheet.level + modifier(sheet.con))
        if_minor = 2 if self.wound is Wound.MINOR else 1
        halves = base * HALVES[self.activity] * if_minor * self.factor
        return self.creature.regain_hp(max(1, halves // 2)) > 0

    def _mend_abilities(self) -> bool:
        eighths = HALVES[self.activity] * ABILITY_QUARTERS.get(self.wound, 4) * self.factor
        return ability_damage.mend(self.creature, eighths)

    def _mend_wounds(self) -> bool:
        """Whether it rolled or mended anything."""
        match self.wound, self.activity:
            case Wound.MODERATE, "active":
                self.context.note_once("B15", "wound_needs_rest")
                return False
            case Wound.MODERATE, "rest":
                self._save_to_regain_wp(MODERATE_DC)
            case Wound.MODERATE, "complete":
                pools.regain_wp(self.creature, self.factor)
            case Wound.SERIOUS, "active":
                self.context.note_once("B15", "wound_needs_complete_rest")
                self._save_or_tear()
            case Wound.SERIOUS, "rest":
                self.context.note_once("B15", "wound_needs_complete_rest")
                return False
            case Wound.SERIOUS, "complete":
                self._save_to_regain_wp(SERIOUS_DC)
            case Wound.CRITICAL, _:
                return self._mend_lethal()
            case _:
                return False
        return True

    def _save_to_regain_wp(self, dc: int) -> None:
        save = self.context.save("mending", dc, healer=self.step.carer)
        if save.passed:
            gained = pools.regain_wp(self.creature, self.factor)
            self.context.tell("B15", "wp_mended", save.roll, day=self.number, count=gained)
        else:
            self.context.note("B15", "not_mended", save.roll, day=self.number)

    def _save_or_tear(self) -> None:
        save = self.context.save("strain", SERIOUS_DC, healer=self.step.carer)
        if save.passed:
            self.context.note("B15", "strain_borne", save.roll, day=self.number)
            return
        was_stable = self.creature.stable
        loss = pools.lose_wp(self.creature, 1)
        self.creature.stable = was_stable and not loss.lethal
        self.context.tell("B15", "strain_tore", save.roll, day=self.number)
        if loss.lethal:
            critical_wounds.survival_roll(self.context)

    def _mend_lethal(self) -> bool:
        """Whether the roll was made."""
        if self.step.skip_lethal_roll:
            self.context.note_once("B15", "lethal_roll_declined")
            return False
        request = save_request(
            self.creature,
            "lethal_recovery",
            critical_wounds.survival_dc(self.creature),
            margin=FAIL_BY_10,
            healer=self.step.carer,
            extra=self.creature.banked_cure,
        )
        if self.step.skip_lethal_roll is None:
            helps, kills = _percent_to_help_and_to_kill(request)
            if kills > helps:
                self.context.note_once(
                    "B15", "lethal_roll_too_risky", first=self.number, helps=helps, kills=kills
                )
                return False
        self._roll_against_lethal(request)
        return True

    def _roll_against_lethal(self, request: RollRequest) -> None:
        creature = self.creature
        save = self.context.check(request)
        creature.banked_cure = 0
        if save.passed:
            mended = min(creature.lethal, self.factor)
            creature.lethal -= mended
            self.context.tell("B15", "lethal_mended", save.roll, day=self.number, count=mended)
        elif save.by_margin:
            dying.begin(self.context, "B15", "relapsed", save.roll, day=self.number)
        else:
            self.context.note("B15", "not_mended", save.roll, day=self.number)


def _percent_to_help_and_to_kill(request: RollRequest) -> tuple[int, int]:
    """Each face of the d20 is 5%. A pass helps, and a failure by 10 leaves it dying."""
    faces = range(1, 21)
    return (
        sum(5 for face in faces if request.passes(face)),
        sum(5 for face in faces if request.reaches_margin(face)),
    )
