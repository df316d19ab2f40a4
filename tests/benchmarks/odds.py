"""One patient's whole comparison, and a plan for a ward. Each starts with nothing worked out."""

from statistics import median
from timeit import repeat

from bleedout_rules import RULESETS, Game
from bleedout_rules.core.status import Healer
from bleedout_rules.odds import Prognoses, Ward, compare, compare_in_ward, deadliness, plan_care
from tests.benchmarks.figures import Figure
from tests.support.steps import ALDRIC

BIRTHRIGHT = RULESETS["birthright"]
FIFTH = RULESETS["fifth"]
# Fortitude and hit points: three critical wounds, and three serious.
PATIENTS = [(3, -15), (4, -16), (2, -17), (3, -9), (5, -12), (1, -8)]
# Hit points and healing bonus.
PARTY = [(22, 0), (38, 1), (47, 9), (58, 3), (71, 0), (96, 5)]


def milliseconds(work, scale):
    return median(repeat(work, number=1, repeat=max(1, int(9 * scale)))) * 1000


def exact_odds(_folder, scale):
    for wound, current_hp, bonuses, target in (
        ("critical", -15, [14], 100),
        ("critical", -15, [6, 8, 9, 12, 14], 100),
        ("serious", -8, [14], 1000),
    ):
        patient = BIRTHRIGHT.create("aldric", ALDRIC | {"current_hp": current_hp}, {})
        assert BIRTHRIGHT.view(patient).wound == wound
        healers = {str(bonus): Healer(bonus=bonus) for bonus in bonuses}
        taken = milliseconds(lambda p=patient, h=healers: compare(BIRTHRIGHT, p, h), scale)
        several = f" with {len(bonuses)} healers" if len(bonuses) > 1 else ""
        yield Figure(f"the odds of one {wound} creature{several}", taken, target, " ms")
    patient = FIFTH.create("aldric", {"hp": 40, "current_hp": 0}, {})
    healers = {str(bonus): Healer(bonus=bonus) for bonus in (-1, 2, 4, 7, 9)}
    taken = milliseconds(lambda: compare(FIFTH, patient, healers), scale)
    yield Figure("the odds of one dying creature with 5 healers, under Fifth", taken, 100, " ms")
    yield from odds_under_third(scale)
    taken = milliseconds(advise, scale)
    yield Figure("odds and a plan for 6 patients and 4 healers", taken, 1000, " ms")
    for ruleset in RULESETS.values():
        taken = milliseconds(lambda r=ruleset: preview(r), scale)
        what = f"how deadly two sets of {ruleset.title} options are to a party of 6"
        yield Figure(what, taken, 1000, " ms")


def preview(ruleset):
    """The book against another preset. Hit points go high enough to bring massive damage."""
    prognoses = Prognoses(ruleset)
    for options in ({}, ruleset.manifest.presets[-1].options):
        party = []
        for n, (hp, bonus) in enumerate(PARTY):
            values = {"hp": hp, "str": 10 + n, "con": 12 + n, "fort": 2 + n}
            sheet = {key: values[key] for key in values if key in ruleset.sheet_model.model_fields}
            party.append(ruleset.create(str(n), sheet | {ruleset.skill_field: bonus}, options))
        for member in party:
            deadliness(prognoses, member, party)


def odds_under_third(scale):
    """From -1 it has the most rounds and hours ahead of it."""
    third = RULESETS["third"]
    healers = {str(bonus): Healer(bonus=bonus) for bonus in (-1, 1, 3, 6, 9)}
    for label, preset, bleed in (("Pathfinder", 0, 0), ("Pathfinder", 0, 1), ("3.5", 1, 0)):
        game = Game("third", third.manifest.presets[preset].options)
        game.add("aldric", {"hp": 30, "con": 18})
        game.play({"do": "damage", "who": "aldric", "amount": 31, "bleed": bleed})
        patient = game.creatures["aldric"]
        taken = milliseconds(lambda p=patient: compare(third, p, healers), scale)
        state = "bleeding" if bleed else "dying"
        yield Figure(f"the odds of one {state} {label} creature with 5 healers", taken, 100, " ms")


def advise():
    patients = {f"at {hp}": {"fort": fort, "current_hp": hp} for fort, hp in PATIENTS}
    healers = {f"heal {bonus}": {"heal": bonus} for bonus in (6, 9, 12, 14)}
    sheets = patients | healers
    creatures = {who: BIRTHRIGHT.create(who, ALDRIC | sheet, {}) for who, sheet in sheets.items()}
    ward = Ward(Prognoses(BIRTHRIGHT), creatures)
    for who in patients:
        compare_in_ward(ward, who, healers)
    return plan_care(ward, list(patients), list(healers))
