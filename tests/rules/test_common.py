"""What the rulesets do alike: the dead, and input that they cannot take."""

import pickle

import pytest

from bleedout_rules import RULESETS, InvalidInput, RollNeeded, RollRequest
from tests.rules.patient import birthright, fifth, novus, serious, third

BIRTHRIGHT, NOVUS = RULESETS["birthright"], RULESETS["novus"]
each = pytest.mark.parametrize("make", [birthright, novus, fifth, third])


@each
@pytest.mark.parametrize("step", ["damage", "restore", "correct"])
def test_the_dead_refuse(make, step):
    assert make().fate("kill").refuses(step, amount=1) == (
        "Common: pat is dead: the GM can bring them back, or undo the death."
    )


@each
@pytest.mark.parametrize("step", ["start_turn", "end_turn", "advance", "rest"])
def test_time_passes_the_dead_by(make, step):
    make(current_hp=5).fate("kill").do(step).tells().shows(hp=5)


@each
def test_the_dead_keep_up_with_their_sheet_and_the_options(make):
    pat = make().fate("kill").do("sheet", sheet={"hp": 30}).do("options", options={})
    pat.shows(max_hp=30).has("dead")


# Under the other two, the stable still wait to wake.
@pytest.mark.parametrize("make", [birthright, novus])
def test_only_time_that_would_change_it_counts_as_ticking(make):
    pat = make(current_hp=-6)
    assert pat.rules.is_ticking(pat.creature)
    assert not pat.rules.is_ticking(pat.fate("stabilise").creature)


def test_a_sheet_comes_back_with_its_defaults():
    assert BIRTHRIGHT.sheet(birthright(temp_hp=2, current_hp=5).creature) == {
        **{"hp": 20, "str": 10, "con": 10, "size": "medium", "level": 1, "fort": 0},
        **{"wp": None, "fixed_die": None, "heal": None},
        **{"hp_follows_max": True, "important": True, "regenerates": False},
    }
    assert NOVUS.sheet(novus().creature) == {
        **{"hp": 20, "con": 10, "fort": 0, "con_bonus": 0, "important": True},
        **{"first_aid": None, "first_aid_ranks": 0, "hp_follows_max": True, "regenerates": False},
    }


def test_options_come_back_with_their_defaults():
    assert NOVUS.parse_options({}) == {"injuries": None, "death_margin": 11}
    assert BIRTHRIGHT.parse_options({"light_below": 1}) == {
        "injuries": None,
        "wp_per_size_step": 2,
        "light_below": 1,
        "light_trauma": "on_entering",
        "natural_saves": False,
        "dc_shift": 0,
        "stabilize_margin": 10,
        "massive_damage": "fixed",
        "helpless_skips_hp": True,
        "attacked_is_strenuous": True,
        "penalties": [2, 4, 8],
        "bleed_rounds": 100,
        "recovery_rate": 1,
        "minions": False,
    }


class NoDice:
    def roll(self, request):
        raise RollNeeded(request)


def test_a_step_that_lacks_a_roll_shows_what_came_before_it():
    pat = birthright()
    with pytest.raises(RollNeeded) as needed:
        BIRTHRIGHT.apply(
            pat.creature, BIRTHRIGHT.parse_step({"do": "damage", "amount": 33}), NoDice()
        )
    so_far = needed.value.so_far
    view = BIRTHRIGHT.view(so_far.creature)
    assert (view.hp, view.wp, view.lethal, view.wound) == (0, 0, 3, "critical")
    assert [event.kind for event in so_far.events] == ["damaged", "wound_worsened"]
    assert pat.shows(hp=20).hit(33, 15, 13).outcome.events[:2] == so_far.events


def test_a_step_that_lacks_a_roll_says_which():
    with pytest.raises(RollNeeded) as needed:
        BIRTHRIGHT.apply(serious(fort=3).creature, BIRTHRIGHT.parse_step({"do": "act"}), NoDice())
    roll = needed.value.request.resolve([15], "player", "the key")
    assert roll.model_dump() == {
        **{"purpose": "partial_action", "dice": "1d20", "faces": (15,), "bonus": 3, "total": 18},
        **{"check": "fortitude", "target": 18, "passed": True},
        **{"by": "creature", "source": "player", "key": "the key"},
    }


def test_the_chances_of_plain_dice():
    assert RollRequest("knockout", "2d6").chances() == {
        total: (6 - abs(total - 7)) / 36 for total in range(2, 13)
    }


@pytest.mark.parametrize(
    ("fields", "message", "path"),
    [
        ({"amount": 1}, "A step needs 'do', such as 'do: damage'. This one has 'amount'.", ()),
        ({"do": "damge"}, "Birthright has no step 'damge'. Did you mean 'damage'?", ("do",)),
        ({}, "A step needs 'do', such as 'do: damage'. This one has nothing else.", ()),
        (
            {"do": "cure", "spell": 3},
            "spell in cure cannot be 3."
            " Choose from: minor, light, moderate, serious, critical, heal.",
            ("spell",),
        ),
        ({"do": "act", 1: 1}, "act has no 1. There is none to choose from.", (1,)),
        ({"do": "damage"}, "damage needs 'amount'.", ("amount",)),
        (
            {"do": "damage", "amuont": 1},
            "damage has no 'amuont'. Did you mean 'amount'?",
            ("amuont",),
        ),
        (
            {"do": "damage", "amount": 1, "bleed": 1},
            "damage has no 'bleed'. Choose from: amount, critical, type, helpless.",
            ("bleed",),
        ),
        ({"do": "stand", "up": 1}, "stand has no 'up'. There is none to choose from.", ("up",)),
        ({"do": "tend"}, "tend needs 'heal'.", ("heal",)),
        (
            {"do": "cure", "spell": "ligth"},
            "spell in cure cannot be 'ligth'. Did you mean 'light'?",
            ("spell",),
        ),
        (
            {"do": "sheet", "sheet": {"strength": 1}},
            "the sheet has no 'strength'. Did you mean 'str'?",
            ("sheet", "strength"),
        ),
        (
            {"do": "override", "force": {"stuned": True}},
            "force in override cannot be 'stuned'. Did you mean 'stunned'?",
            ("force", "stuned"),
        ),
        (
            {"do": "override", "set": {"wp": -1}},
            "wp in set must be at least 0, not -1.",
            ("set", "wp"),
        ),
        (
            {"do": "override", "reason": "why"},
            "override needs one of 'set', 'force', 'release' or 'fate'.",
            (),
        ),
    ],
)
def test_a_bad_step_is_explained(fields, message, path):
    with pytest.raises(InvalidInput) as error:
        BIRTHRIGHT.parse_step(fields)
    copied = pickle.loads(pickle.dumps(error.value))
    assert (str(copied), copied.path) == (message, path)


@pytest.mark.parametrize(
    ("amount", "complaint"),
    [
        (0, "at least 1, not 0"),
        (1_000_001, "at most 1,000,000, not 1000001"),
        (10**5000, "at most 1,000,000, not a number that long"),
        (True, "a whole number, not true"),
        (b"5", "a whole number, not \"b'5'\""),
        (2.5, "a whole number, not 2.5"),
        ("5", "a whole number, not '5'"),
        (None, "a whole number, not null"),
        ([5], "a whole number, not a list"),
        ({5: 5}, "a whole number, not a map"),
        ("\x1b" + "x" * 99, "a whole number, not '\\x1b" + "x" * 55 + "..."),
    ],
    ids=lambda _: "",
)
def test_an_amount_is_a_bounded_whole_number(amount, complaint):
    with pytest.raises(InvalidInput) as error:
        BIRTHRIGHT.parse_step({"do": "damage", "amount": amount})
    assert str(error.value) == f"amount in damage must be {complaint}."


@pytest.mark.parametrize(
    ("rules", "do", "field", "most"),
    [
        (BIRTHRIGHT, "advance", "rounds", 10**9),
        (BIRTHRIGHT, "rest", "days", 3660),
        (BIRTHRIGHT, "tend", "heal", 1000),
        (NOVUS, "rest", "hours", 87_840),
        (NOVUS, "damage", "amount", 10**6),
    ],
)
def test_limits(rules, do, field, most):
    assert getattr(rules.parse_step({"do": do, field: most}), field) == most
    with pytest.raises(InvalidInput, match=f"{field} in {do} must be at most {most:,}"):
        rules.parse_step({"do": do, field: most + 1})


@pytest.mark.parametrize("share", [float("nan"), 1.5, True])
def test_the_light_line_is_a_share(share):
    with pytest.raises(InvalidInput, match="light_below in the list of options must be"):
        BIRTHRIGHT.parse_options({"light_below": share})


def test_an_id_has_a_length():
    for who in ("x", "x" * 200):
        assert NOVUS.create(who, {"hp": 1}, {}).who == who
    for who in ("", "x" * 201):
        with pytest.raises(InvalidInput, match="must have 1 to 200 characters"):
            NOVUS.create(who, {"hp": 1}, {})


def test_another_rulesets_creature_does_not_load():
    with pytest.raises(InvalidInput, match="no stored Birthright creature: 'max_wp'"):
        BIRTHRIGHT.load(NOVUS.dump(novus().creature))


def test_storage_leaves_out_what_is_as_by_default():
    assert NOVUS.dump(novus().creature) == {
        "who": "pat",
        "hp": 20,
        "sheet": {"hp": 20},
        "options": {},
    }
