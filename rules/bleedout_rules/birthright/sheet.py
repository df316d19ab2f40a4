"""B1: the sheet, the options, and the maxima that follow from them."""

from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field

from bleedout_rules.core import BaseOptions, BaseSheet, Form, InvalidInput
from bleedout_rules.core.limits import ROUNDS, Bonus, Score, SomePoints

Size = Literal[
    "fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"
]
SIZE_STEPS = {size: step for step, size in enumerate(get_args(Size), start=-4)}
SIZE_KEYS = {
    "dim": "diminutive",
    "sm": "small",
    "med": "medium",
    "lg": "large",
    "grg": "gargantuan",
    "col": "colossal",
}
"""As Foundry's d20 systems abbreviate them."""


def _three_sizes(penalties: list[int]) -> list[int]:
    if len(penalties) != 3:
        raise InvalidInput(
            "penalties must be three numbers, for light, moderate and serious wounds,"
            f" such as 2, 4, 8. This has {len(penalties):,}."
        )
    return penalties


class Options(BaseOptions):
    wp_per_size_step: Score = 2
    light_below: Annotated[float, Field(ge=0, le=1, allow_inf_nan=False)] = 0.5
    light_trauma: Literal["on_entering", "every_blow"] = "on_entering"
    natural_saves: bool = False
    dc_shift: Bonus = 0
    stabilize_margin: Annotated[int, Field(ge=1, le=20)] = 10
    massive_damage: Literal["fixed", "scaled", "never"] = "fixed"
    helpless_skips_hp: bool = True
    attacked_is_strenuous: bool = True
    penalties: Annotated[list[Score], AfterValidator(_three_sizes)] = [2, 4, 8]
    bleed_rounds: Annotated[int, Field(ge=10, le=ROUNDS)] = 100
    recovery_rate: Annotated[int, Field(ge=1, le=10)] = 1
    minions: bool = False


class Sheet(BaseSheet):
    hp: Annotated[SomePoints | None, Form(clearable=False)] = None  # type: ignore[assignment]
    str: Annotated[Score | None, Form(score=True)] = 10
    con: Annotated[Score | None, Form(score=True)] = 10
    level: Score = 1
    size: Size = "medium"
    heal: Annotated[Bonus | None, Form(prefill="bonus")] = None
    """Its bonus as a healer, if it is one."""
    wp: SomePoints | None = None
    fixed_die: Annotated[Annotated[Score, Field(ge=1)] | None, Form(hidden=True)] = None


def modifier(score: int | None) -> int:
    return 0 if score is None else (score - 10) // 2


def max_hp(sheet: Sheet) -> int:
    if sheet.hp is not None:
        return sheet.hp
    if sheet.fixed_die is None:
        raise InvalidInput("the sheet needs 'hp', or 'fixed_die' to work it out from.")
    return max(1, sheet.level) * max(1, sheet.fixed_die + modifier(sheet.con))


def max_wp(sheet: Sheet, options: Options) -> int:
    """0 for a creature with no Strength (B11)."""
    if sheet.str is None:
        return 0
    if sheet.wp is not None:
        return sheet.wp
    for_size = SIZE_STEPS[sheet.size] * options.wp_per_size_step
    return max(1, 10 + modifier(sheet.str) + modifier(sheet.con) + for_size)
