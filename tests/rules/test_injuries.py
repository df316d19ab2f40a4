"""I1 to I5, on both sides of each boundary, in every ruleset."""

import pytest

from bleedout_rules import RULESETS, Game, InvalidInput, odds
from tests.rules.patient import Patient

RIBS = {"name": "Ribs", "weight": 3, "types": ["Bludgeoning"], "days": 14, "cured_by": 3}
CALF = {"name": "Calf", "weight": 2, "days": 7, "cured_by": 0, "effects": {"dex": -2, "speed": 0.5}}
EARS = {"name": "Ears", "types": ["thunder", "sonic"], "days": 21}
SCAR = {"name": "Scar"}
TABLE = [RIBS, CALF, EARS, SCAR]
WITHOUT_WOUND_POINTS = [name for name in RULESETS if name != "birthright"]

everywhere = pytest.mark.parametrize("ruleset", RULESETS)


def patient(ruleset, *when, table=TABLE, save=None, **sheet):
    option = {"when": list(when), "save": save, "table": table}
    return Patient(ruleset, {"hp": 41} | sheet, {"injuries": option})


def injured(ruleset, **sheet):
    pat = patient(ruleset, **sheet)
    for name in ("Ribs", "Calf", "Scar"):
        pat.do("injure", name=name)
    return pat


def rest(pat, days, *faces, **fields):
    span = {"hours": days * 24} if pat.rules.name == "novus" else {"days": days}
    return pat.do("rest", *faces, **span, **fields)


def days_left(pat):
    return [injury.days for injury in pat.creature.injuries]


def struck(pat, amount, **fields):
    """Its injuries after a blow. The ruleset's own dice all show their highest face but one."""

    class HighDice:
        def roll(self, request):
            return request.resolve(request.draw(lambda sides: sides - 1), "listed")

    blow = pat.rules.parse_step({"do": "damage", "amount": amount, **fields})
    return pat.rules.view(pat.rules.apply(pat.creature, blow, HighDice()).creature).injuries


@everywhere
def test_they_are_off_until_turned_on_and_need_a_trigger(ruleset):
    assert struck(Patient(ruleset, {"hp": 41}), 41, critical=True) == []
    assert struck(patient(ruleset, table=[SCAR]), 41, critical=True) == []


@everywhere
def test_a_critical_hit_and_a_big_one(ruleset):
    pat = patient(ruleset, "critical_hit", table=[SCAR])
    assert (struck(pat, 30), struck(pat, 1, critical=True)) == ([], ["Scar"])
    pat = patient(ruleset, "big_hit", table=[SCAR])
    assert (struck(pat, 20, critical=True), struck(pat, 21)) == ([], ["Scar"])
    pat = patient(ruleset, "big_hit", table=[SCAR], hp=40, temp_hp=19)
    assert (struck(pat, 20), struck(pat, 19)) == (["Scar"], [])


@pytest.mark.parametrize("ruleset", WITHOUT_WOUND_POINTS)
def test_down_is_from_above_0_to_0_or_fewer(ruleset):
    pat = patient(ruleset, "down", table=[SCAR], current_hp=1, temp_hp=1)
    assert [struck(pat, amount) for amount in (1, 2, 3)] == [[], ["Scar"], ["Scar"]]
    assert struck(patient(ruleset, "down", table=[SCAR], current_hp=2), 1) == []
    assert struck(patient(ruleset, "down", table=[SCAR], current_hp=0), 1) == []


def test_down_under_birthright_is_from_moderate_or_better_to_serious_or_worse():
    # 10 wound points: it is serious once it has lost 6.
    pat = patient("birthright", "down", table=[SCAR], hp=8)
    assert [struck(pat, amount) for amount in (8, 13, 14, 19)] == [[], [], ["Scar"], ["Scar"]]
    assert struck(pat.set(hp=0, wp=5), 1) == ["Scar"]
    assert struck(pat.set(wp=4), 5) == []


def test_under_birthright_wound_points_and_lethal_damage_are_harm():
    pat = patient("birthright", "critical_hit", table=[SCAR])
    assert struck(pat, 1, critical=True, helpless=True) == ["Scar"]
    assert struck(pat.set(hp=0, wp=0, lethal=1), 1, critical=True) == ["Scar"]


@everywhere
def test_the_unharmed_the_ordinary_and_the_dead_take_none(ruleset):
    def after(amount, **sheet):
        return struck(
            patient(ruleset, "critical_hit", table=[SCAR], **sheet), amount, critical=True
        )

    assert (after(5, temp_hp=5), after(6, temp_hp=5)) == ([], ["Scar"])
    assert after(5, important=False) == []
    if ruleset != "birthright":
        assert after(200) == []


@pytest.mark.parametrize("ruleset", ["birthright", "third"])
def test_one_with_no_constitution_takes_none_and_heals_none(ruleset):
    assert struck(patient(ruleset, "critical_hit", con=None), 1, critical=True) == []
    pat = injured(ruleset, con=None)
    assert days_left(rest(pat, 30)) == [14, 7, None]
    assert "rest" not in pat.status.steps


def test_a_correction_and_bleeding_are_no_blows():
    pat = patient("novus", "down", "big_hit", current_hp=1)
    pat.hit(0, bleed=2).wait(1).shows(hp=-1, injuries=[])
    patient("novus", "down", "big_hit").do("correct", amount=41).shows(hp=0, injuries=[])


def test_the_rulesets_dice_come_first_then_the_save_then_the_table():
    pat = patient("third", "big_hit", "critical_hit", save=15, hp=100)
    pat.do("options", options={"massive_damage": "fixed"})
    pat.hit(60, 20, 14, 3, critical=True).shows(injuries=["Scar"])
    assert [(roll.purpose, roll.dice) for roll in pat.rolls[1:]] == [
        ("injury_save", "1d20"),
        ("injury", "1d3"),
    ]


@everywhere
def test_the_save_is_a_plain_roll(ruleset):
    def after(face, fort, **options):
        pat = patient(ruleset, "critical_hit", table=[SCAR], save=15, fort=fort)
        return pat.do("options", options=options).hit(1, face, critical=True).view.injuries

    natural = {"natural_saves": True, "dc_shift": -5} if ruleset == "birthright" else {}
    assert (after(12, 3, **natural), after(11, 3, **natural)) == ([], ["Scar"])
    assert (after(1, 14, **natural), after(20, -6, **natural)) == ([], ["Scar"])


@everywhere
@pytest.mark.parametrize(
    ("type", "faces"),
    [
        (None, "Calf Calf Scar"),
        ("fire", "Calf Calf Scar"),
        ("bLUDGEONING", "Ribs Ribs Ribs Calf Calf Scar"),
        ("sonic", "Calf Calf Ears Scar"),
    ],
)
def test_the_die_is_dealt_out_by_weight_among_the_entries_that_fit(ruleset, type, faces):
    for face, name in enumerate(faces.split(), 1):
        pat = patient(ruleset, "critical_hit").hit(1, face, critical=True, type=type)
        assert (pat.view.injuries, pat.rolls[0].dice) == ([name], f"1d{len(faces.split())}")


@everywhere
def test_the_last_entry_needs_no_die_and_then_nothing_is_rolled(ruleset):
    pat = patient(ruleset, "critical_hit", save=15)
    pat.hit(1, 1, 3, critical=True).hit(1, 1, critical=True).shows(injuries=["Scar", "Calf"])
    pat.hit(1, critical=True).shows(injuries=["Scar", "Calf"])


@everywhere
def test_an_injury_outlasts_its_entry_and_its_bearer_and_changes_no_number(ruleset):
    pat, well = injured(ruleset), Patient(ruleset, {"hp": 41})
    assert pat.view == well.view.but(injuries=["Ribs", "Calf", "Scar"])
    assert pat.rules.sheet(pat.creature) == pat.rules.sheet(well.creature)
    pat.do("options", options={"injuries": {"table": [RIBS | {"days": 1}]}})
    pat.do("options", options={"injuries": None})
    assert days_left(rest(pat, 1)) == [13, 6, None]
    assert days_left(rest(pat.fate("kill"), 30)) == [13, 6, None]
    assert "dead" in pat.refuses("mend", name="Ribs")
    pat.do("mend", level=9, if_any=True).shows(injuries=["Ribs", "Calf", "Scar"])


@everywhere
def test_injure_and_mend(ruleset):
    pat = patient(ruleset, important=False).do("injure", name="ears").shows(injuries=["Ears"])
    assert pat.refuses("injure", name="Ears") == "I3: pat already has that injury: Ears."
    assert "no entry named Nose" in pat.refuses("injure", name="Nose")
    assert "are off" in Patient(ruleset, {"hp": 5}).refuses("injure", name="Ears")
    assert "no injury named Ribs" in pat.refuses("mend", name="Ribs")
    assert "spell of level 100" in pat.refuses("mend", level=100)
    pat.do("mend", name="Ears").shows(injuries=[])

    injured(ruleset).do("mend", level=3).shows(injuries=["Scar"])
    injured(ruleset).do("mend", level=2).shows(injuries=["Ribs", "Scar"])
    injured(ruleset).do("mend", level=0).shows(injuries=["Ribs", "Scar"])
    for fields in ({}, {"name": "Ribs", "level": 3}):
        with pytest.raises(InvalidInput, match="either 'name' or 'level'"):
            pat.do("mend", **fields)


def test_a_reroll_draws_another_for_the_same_blow_and_keeps_its_place():
    pat = patient("novus", "critical_hit").hit(1, 4, critical=True, type="bludgeoning")
    pat.do("injure", name="Ears").shows(injuries=["Calf", "Ears"])
    pat.do("reroll_injury", 3, name="Calf").shows(injuries=["Ribs", "Ears"])
    assert pat.rolls[0].dice == "1d4"
    pat.do("swap_injury", name="Ribs", to="Scar").shows(injuries=["Scar", "Ears"])
    assert "already has" in pat.refuses("swap_injury", name="Scar", to="Ears")
    assert "already has" in pat.refuses("write_injury", name="EARS")
    pat.do("write_injury", name="Ears", days=2, replaces="Ears")
    assert days_left(pat.do("set_injury_days", name="Scar", days=5)) == [5, 2]
    assert days_left(pat.do("set_injury_days", name="Ears", days=None)) == [5, None]
    lone = patient("novus", table=[SCAR]).do("injure", name="Scar")
    assert "No other entry" in lone.refuses("reroll_injury", name="Scar")


@everywhere
def test_rest_counts_its_days_at_full_health(ruleset):
    pat = injured(ruleset)
    assert "rest" in pat.status.steps
    assert days_left(rest(pat, 6)) == [8, 1, None]
    assert days_left(rest(pat, 1)) == [7, None]
    rest(pat, 30).shows(injuries=["Scar"])
    assert pat.told == ["Day 7: pat’s injury heals: Ribs."]
    assert "rest" not in pat.status.steps
    assert days_left(injured(ruleset).wait(10**6)) == [14, 7, None]


@pytest.mark.parametrize("ruleset", ["birthright", "third"])
def test_an_active_day_counts_for_nothing(ruleset):
    assert days_left(rest(injured(ruleset), 9, activity="active")) == [14, 7, None]
    assert days_left(rest(injured(ruleset), 2, activity="complete")) == [12, 5, None]


def test_a_rest_that_goes_wrong_counts_the_days_that_it_began():
    pat = injured("birthright").set(hp=0, wp=0, lethal=5)
    assert "bleeding" in pat.refuses("rest", days=9)
    # Against DC 20, a 15 fails and a 1 fails by 10.
    rest(pat.fate("stabilise"), 9, 15, 15, 1, 3).shows(wound="dying")
    assert days_left(pat) == [11, 4, None]


def test_novus_counts_each_full_24_hours_of_a_step():
    pat = injured("novus")
    assert days_left(pat.do("rest", hours=23).do("rest", hours=23)) == [14, 7, None]
    assert days_left(pat.do("rest", hours=24)) == [13, 6, None]
    assert days_left(pat.do("rest", hours=71)) == [11, 4, None]


def test_the_forecast_waits_for_the_slower_of_hit_points_and_injuries():
    # At level 1, a minor wound heals 2 hit points a day.
    pat = patient("birthright", hp=100).do("injure", name="Calf")
    for hp, days in ((88, 7), (84, 8)):
        forecast = odds.recovery(pat.rules, pat.set(hp=hp).creature, "rest", None)
        assert (forecast.days, forecast.injuries) == (days, {"Calf": 7})


def test_a_table_at_every_limit_plays_and_a_creature_can_have_all_of_it():
    words = [f"{n:>040}" for n in range(20)]
    entry = {"text": "x" * 2_000, "weight": 1_000, "effects": {"conditions": words[:10]}}
    table = [entry | {"name": f"{n:>0200}", "types": words} for n in range(500)]
    game = Game("novus", {"injuries": {"when": ["critical_hit"], "table": table}})
    game.add("Ada", {"hp": 1_000})
    blow = {"do": "damage", "who": "Ada", "amount": 1, "critical": True}
    game.play(blow | {"type": words[0], "dice": [500_000]})
    assert game.view("Ada").injuries == [table[-1]["name"]]
    for each in table[:-1]:
        game.play({"do": "injure", "who": "Ada", "name": each["name"]})
    game.play({"do": "options", "options": {"injuries": {"when": ["big_hit"], "table": [SCAR]}}})
    assert game.play({"do": "injure", "who": "Ada", "name": "Scar"}).refused
    assert game.play(blow | {"amount": 500, "dice": []}).events[-1].kind == "injuries_full"
    assert len(game.view("Ada").injuries) == 500


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ({"name": " scar "}, "Entries 1 and 2 of the injury table are both named 'scar'"),
        ({"name": " "}, "name in entry 2 of injuries.table must have at least 1 character"),
        ({"name": "x" * 201}, "at most 200 characters, not 201"),
        ({"name": None}, "entry 2 of injuries.table needs 'name'"),
        ({"text": "x" * 2_001}, "at most 2,000 characters, not 2,001"),
        ({"weight": 0}, "weight in entry 2 of injuries.table must be at least 1"),
        ({"weight": 1_001}, "must be at most 1,000"),
        ({"days": 0}, "days in entry 2 of injuries.table must be at least 1"),
        ({"types": ["fire"] * 21}, "at most 20 entries, not 21"),
        ({"types": ["x" * 41]}, "at most 40 characters"),
        ({"wieght": 2}, "has no 'wieght'. Did you mean 'weight'"),
        ({"effects": {"con": -1}}, "effects of entry 2 of injuries.table has no 'con'"),
        ({"effects": {"speed": -0.5}}, "must be at least 0"),
        ({"effects": {"conditions": ["deaf"] * 11}}, "at most 10 entries"),
    ],
)
def test_a_bad_entry_is_refused_with_its_place(entry, cause):
    with pytest.raises(InvalidInput, match=cause) as refusal:
        patient("novus", table=[SCAR, {"name": "Limp"} | entry])
    assert refusal.value.path[:3] == ("injuries", "table", 1)
