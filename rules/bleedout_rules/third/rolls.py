"""The rolls that more than one rule makes: T3's recovery roll, and Heal checks."""

from bleedout_rules.core import Roll, RollRequest

from .context import Context

RECOVERY_DC = 10
RECOVERY_PERCENT = 10
HEAL_DC = 15


class ConstitutionCheck(RollRequest):
    """A 20 always passes, though a 1 may pass too."""

    def passes(self, thrown: int) -> bool | None:
        return thrown == 20 or super().passes(thrown)


class PercentChance(RollRequest):
    def passes(self, thrown: int) -> bool:
        return thrown <= RECOVERY_PERCENT


def recovery_roll(context: Context, purpose: str) -> Roll:
    creature = context.creature
    request: RollRequest
    if creature.options.recovery_roll == "percent":
        request = PercentChance(purpose, "1d100", 0, "percent", RECOVERY_PERCENT, is_save=True)
    else:
        bonus = ((creature.sheet.con or 0) - 10) // 2 + creature.hp
        request = ConstitutionCheck(purpose, "1d20", bonus, "recovery", RECOVERY_DC, is_save=True)
    return context.dice.roll(request)


def heal_check(context: Context, purpose: str, bonus: int) -> Roll:
    return context.dice.roll(RollRequest(purpose, "1d20", bonus, "heal", HEAL_DC, by="healer"))
