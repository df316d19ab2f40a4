"""The whole comparison for one patient: alone, with a healer, and with each cure."""

from statistics import median
from timeit import repeat

from bleedout_rules import RULESETS
from bleedout_rules.odds import compare
from bleedout_rules.status import Healer
from tests.benchmarks.figures import Figure
from tests.support.steps import ALDRIC


def exact_odds(_folder, scale):
    birthright, healers = RULESETS["birthright"], {"cleric": Healer(bonus=14)}
    for wound, current_hp, target in (("critical", -15, 100), ("serious", -8, 1000)):
        patient = birthright.create("aldric", ALDRIC | {"current_hp": current_hp}, {})
        assert birthright.view(patient).wound == wound
        work = lambda patient=patient: compare(birthright, patient, healers)  # noqa: E731
        seconds = median(repeat(work, number=1, repeat=max(1, int(15 * scale))))
        yield Figure(f"the odds of one {wound} creature", seconds * 1000, target, " ms")
