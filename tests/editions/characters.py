"""Typical characters of fifth edition and of 3.5, as Birthright sheets.

A class has the same scores at level 1 in both, and no feats or magic items.
"""

from typing import Literal, NamedTuple

Edition = Literal["fifth", "3.5"]


class Class(NamedTuple):
    strength: int
    con: int
    die_in_fifth: int
    die_in_3_5: int
    proficient_in_con: bool
    good_fortitude: bool
    raises_strength: bool = False
    increases_in_fifth: tuple[int, ...] = (4, 8)


CLASSES = {
    "Barbarian": Class(17, 14, 12, 12, True, True, raises_strength=True),
    "Fighter": Class(16, 14, 10, 10, True, True, True, increases_in_fifth=(4, 6, 8)),
    "Cleric": Class(14, 13, 8, 8, False, True),
    "Rogue": Class(10, 12, 8, 6, False, False),
    "Wizard": Class(8, 13, 6, 4, False, False),
}
HELPER_WISDOM = 16


def sheet(edition: Edition, name: str, level: int) -> dict[str, int]:
    """The first hit die is full. Later ones are the edition's fixed value, or their average."""
    kind = CLASSES[name]
    if edition == "fifth":
        hp = kind.die_in_fifth + (level - 1) * (kind.die_in_fifth // 2 + 1)
        save = _proficiency(level) if kind.proficient_in_con else 0
    else:
        hp = kind.die_in_3_5 + (level - 1) * (kind.die_in_3_5 + 1) // 2
        save = 2 + level // 2 if kind.good_fortitude else level // 3
    raised = _raised(edition, kind.strength, level, kind.increases_in_fifth)
    return {
        "hp": hp + level * _modifier(kind.con),
        "str": raised if kind.raises_strength else kind.strength,
        "con": kind.con,
        "level": level,
        "fort": save + _modifier(kind.con),
    }


def helper_bonus(edition: Edition, level: int) -> int:
    """A cleric of that level, proficient in Medicine or with full ranks in Heal."""
    training = _proficiency(level) if edition == "fifth" else level + 3
    return training + _modifier(_raised(edition, HELPER_WISDOM, level, (4, 8)))


def _raised(edition: Edition, score: int, level: int, increases_in_fifth: tuple[int, ...]) -> int:
    """A class's main score, which takes every increase."""
    if edition == "fifth":
        return min(20, score + 2 * sum(level >= each for each in increases_in_fifth))
    return score + level // 4


def _proficiency(level: int) -> int:
    return 2 + (level - 1) // 4


def _modifier(score: int) -> int:
    return (score - 10) // 2
