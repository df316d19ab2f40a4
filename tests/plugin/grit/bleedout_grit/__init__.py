"""Grit: at 0 hit points you fade, and save each turn. Pass and you rise. Three strikes kill."""

from dataclasses import dataclass
from typing import Annotated

from bleedout_rules import core
from bleedout_rules.core.limits import Bonus, Score

STRIKES_TO_DIE = 3
BIND_DC = 15


class Sheet(core.BaseSheet):
    grit: Bonus = 0
    medic: Annotated[Bonus | None, core.Form(prefill="bonus")] = None


class Options(core.BaseOptions):
    save_dc: Score = 11


@dataclass(kw_only=True)
class Creature(core.BaseCreature):
    sheet: Sheet
    options: Options
    strikes: int = 0


class View(core.View):
    strikes: int


class Bind(core.Step):
    medic: Annotated[Bonus, core.Form(prefill="bonus")]


def is_fading(creature: Creature) -> bool:
    return creature.hp == 0 and not creature.dead


class Context(core.StepContext[Creature]):
    @staticmethod
    def sources(creature: Creature) -> list[core.ConditionSource]:
        return [core.ConditionSource("fading", "fading", "G1")] if is_fading(creature) else []

    def settle(self) -> None:
        creature = self.creature
        creature.hp = max(creature.hp, 0)
        if creature.hp > 0:
            creature.strikes = 0
        elif creature.strikes >= STRIKES_TO_DIE and not creature.dead:
            creature.dead = True
            self.note("G2", "died")


def damage(context: Context, step: core.Damage) -> None:
    creature = context.creature
    if is_fading(creature):
        creature.strikes += 1
    creature.hp -= creature.spend_temp_hp(step.amount)
    context.tell("G1", "damaged", amount=step.amount)


def start_turn(context: Context, _: core.Step) -> None:
    creature = context.creature
    if is_fading(creature):
        bonus, dc = creature.sheet.grit, creature.options.save_dc
        save = context.dice.roll(core.RollRequest("rally", "1d20", bonus, "grit", dc, is_save=True))
        if save.passed:
            creature.hp = 1
        else:
            creature.strikes += 1
        context.tell("G2", "rallied" if save.passed else "faded", save)


def bind(context: Context, step: Bind) -> None:
    if not is_fading(context.creature):
        raise core.Refusal("G3", "refused_not_fading")
    request = core.RollRequest("bind", "1d20", step.medic, "medic", BIND_DC, by="healer")
    check = context.dice.roll(request)
    if check.passed:
        context.creature.hp = 1
    context.tell("G3", "rallied" if check.passed else "not_bound", check)


class Grit(core.Ruleset[Creature]):
    name = "grit"
    creature_type = Creature
    context = Context
    conditions = {
        "fading": core.Condition(icon="fading.svg", tone="grave", weight="vital"),
        **core.stock_conditions("dead"),
    }
    rules = {
        "damage": core.Rule(core.Damage, damage),
        "start_turn": core.Rule(core.Step, start_turn),
        "bind": core.Rule(Bind, bind, hud="form"),
    }

    has_saves = True
    view_model = View
    display = core.Display(figures=["strikes"], counters=["strikes"], newsworthy=["strikes"])
    from_actor = {"grit": "fort", "medic": "heal"}

    def is_at_risk(self, creature: Creature) -> bool:
        return is_fading(creature)

    def applicable(self, creature: Creature) -> dict[str, bool]:
        return {"bind": is_fading(creature)}

    def treatment(
        self, creature: Creature, healer: core.Healer, by_self: bool = False
    ) -> core.Treatment | None:
        if by_self or not is_fading(creature):
            return None
        return core.Treatment(Bind(do="bind", medic=healer.bonus), 1, core.Urgency.NOW)
