"""Writes the figures of the manual's "Birthright for fifth edition", from the exact odds.

Run it as `python -m tests.editions.comparison`. With `--tune`, it ranks other options instead.
"""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import product
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from bleedout_rules import RULESETS, Healer
from bleedout_rules.odds import Prognoses, recovery
from bleedout_rules.odds.branching import Explorer
from tests.editions.characters import CLASSES, Edition, helper_bonus, sheet

PAGE = Path(__file__).resolve().parents[2] / "docs" / "birthright-for-fifth.md"
RULES = RULESETS["birthright"]
PRESET = next(each.options for each in RULES.presets if each.name == "fifth_edition")
PROGNOSES = Prognoses(RULES)

CHARACTERS = list(product(CLASSES, range(1, 11)))
LEVELS_SHOWN = (1, 3, 5, 7, 10)
CASES = ("Serious, alone", "Serious, helped", "Critical, alone", "Critical, helped")
ADULT_RED_DRAGON = {"hp": 256, "str": 27, "con": 25, "size": "huge", "level": 19, "fort": 13}


class Table(NamedTuple):
    """The characters of an edition, and the options that they play by."""

    edition: Edition
    options: Mapping[str, Any]


BOOK = Table("3.5", {})
UNTUNED = Table("fifth", {})
TUNED = Table("fifth", PRESET)


def chances(table: Table, name: str, level: int) -> list[float]:
    """Of surviving each of `CASES`."""
    creature = RULES.create(name, sheet(table.edition, name, level), {})
    wp, fort = creature.max_wp, creature.sheet.fort
    # A helper who stays makes every roll if their bonus is the better one (B12).
    bonuses = fort, max(fort, helper_bonus(table.edition, level))
    options = json.dumps(table.options)
    serious = [_survives(options, bonus, wp, wp // 2 + 1) for bonus in bonuses]
    # With no wound points left, their maximum makes no difference.
    return serious + [_survives(options, bonus, 1, 2) for bonus in bonuses]


@cache
def _survives(options: str, bonus: int, wp: int, past_zero: int) -> float:
    patient = {"hp": 1, "wp": wp, "fort": bonus, "current_hp": -past_zero}
    return PROGNOSES.of(RULES.create("patient", patient, json.loads(options))).as_it_is().chance


def gaps(table: Table, name: str, level: int) -> list[float]:
    """How much likelier it is to survive each case than its counterpart under the book."""
    pairs = zip(chances(table, name, level), chances(BOOK, name, level), strict=True)
    return [own - book for own, book in pairs]


def mean_gap(table: Table) -> float:
    return fmean(abs(gap) for each in CHARACTERS for gap in gaps(table, *each))


def _summary() -> Iterator[Sequence[object]]:
    yield "Case", "3.5", "Fifth, as written", "Fifth, preset", "Gap as written", "Gap with preset"
    for place, case in enumerate(CASES):
        means = [
            f"{fmean(chances(table, *each)[place] for each in CHARACTERS):.0%}"
            for table in (BOOK, UNTUNED, TUNED)
        ]
        apart = [
            f"{100 * fmean(abs(gaps(table, *each)[place]) for each in CHARACTERS):.0f}"
            for table in (UNTUNED, TUNED)
        ]
        yield case, *means, *apart


def _characters() -> Iterator[Sequence[object]]:
    yield "Character", "Save", "Helper", *CASES
    for name, level in product(CLASSES, LEVELS_SHOWN):
        saves = " / ".join(f"{sheet(t.edition, name, level)['fort']:+}" for t in (BOOK, TUNED))
        helpers = " / ".join(f"{helper_bonus(t.edition, level):+}" for t in (BOOK, TUNED))
        cases = zip(*(chances(table, name, level) for table in (BOOK, UNTUNED, TUNED)), strict=True)
        cells = [f"{100 * a:.0f} / {100 * b:.0f} / **{100 * c:.0f}**" for a, b, c in cases]
        yield f"{name} {level}", saves, helpers, *cells


def _dragon() -> Iterator[Sequence[object]]:
    yield "Blow", "As written", "With the preset"
    for amount in (20, 40, 60, 100):
        blow = RULES.parse_step({"do": "damage", "amount": amount, "helpless": True})
        cells = []
        for table in (UNTUNED, TUNED):
            dragon = RULES.create("dragon", ADULT_RED_DRAGON, table.options)
            outcomes = list(Explorer(RULES).outcomes(dragon, blow))
            lives = sum(share * PROGNOSES.of(after).as_it_is().chance for share, after in outcomes)
            cells.append(f"{lives:.0%}, at {outcomes[0][1].hp} HP")
        yield amount, *cells


def _recovery() -> Iterator[Sequence[object]]:
    yield "Rogue", "3.5", "Fifth, as written", "Fifth, preset"
    for level in (1, 5, 10):
        days = []
        for edition, options in (BOOK, UNTUNED, TUNED):
            rogue = RULES.create("rogue", sheet(edition, "Rogue", level), options)
            rogue.hp, rogue.wp, rogue.stable = 0, (rogue.max_wp - 1) // 2, True
            carer = Healer(bonus=helper_bonus(edition, level))
            days.append(f"{recovery(RULES, rogue, 'complete', carer).days:.0f}")
        yield f"Level {level}", *days


def _markdown(rows: Iterable[Sequence[object]]) -> str:
    head, *body = (f"| {' | '.join(map(str, row))} |" for row in rows)
    return "\n".join([head, "|---" * (head.count("|") - 1) + "|", *body])


def with_figures(page: str) -> str:
    """Rewrites the table that follows each `<!-- figures: NAME -->`."""
    tables = {"summary": _summary, "characters": _characters, "dragon": _dragon, "days": _recovery}
    return re.sub(
        r"(<!-- figures: (\w+) -->\n\n)(?:\|.*\n)*",
        lambda found: f"{found[1]}{_markdown(tables[found[2]]())}\n",
        page,
    )


def _ranking() -> Iterator[Sequence[object]]:
    yield "dc_shift", "stabilize_margin", "Mean gap", "Rogue 3, serious, helped"
    tried = [
        Table("fifth", {"dc_shift": shift, "stabilize_margin": margin})
        for shift, margin in product(range(-8, 1), range(5, 16))
    ]
    for table in sorted(tried, key=mean_gap)[:15]:
        rogue = chances(table, "Rogue", 3)[1]
        yield *table.options.values(), f"{100 * mean_gap(table):.1f}", f"{rogue:.0%}"


if __name__ == "__main__":
    if sys.argv[1:] == ["--tune"]:
        print(_markdown(_ranking()))
    else:
        PAGE.write_text(with_figures(PAGE.read_text("utf-8")), "utf-8", newline="\n")
