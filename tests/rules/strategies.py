"""Random sheets and steps, weighted so that a short game reaches every wound level."""

from hypothesis import strategies as st

from bleedout_rules import RULESETS, RandomDice


def step(do, optional=None, **fields):
    return st.fixed_dictionaries({"do": st.just(do), **fields}, optional=optional)


def some(**fields):
    return st.fixed_dictionaries({}, optional=fields)


def overrides(pools, conditions):
    condition = st.sampled_from(conditions.split())
    return st.one_of(
        step("override", set=pools.filter(bool)),
        step("override", force=st.dictionaries(condition, st.booleans(), min_size=1, max_size=2)),
        step("override", release=st.lists(condition, min_size=1, max_size=2)),
        step("override", fate=st.sampled_from(["stabilise", "revive", "revive", "kill"])),
    )


SMALL = st.integers(1, 12)
BONUS = st.integers(-2, 20)
SCORE = st.sampled_from([10, 14, 7, 18, 12, None])
SHARED_STEPS = [
    step("start_turn"),
    step("end_turn"),
    step("advance", rounds=st.sampled_from([1, 2, 7, 10, 49, 100, 250])),
    step("restore", amount=SMALL),
    step("raise_dead", result=st.sampled_from(["one_hp", "whole"])),
    step("sheet", sheet=st.just({"regenerates": True})),
    step("correct", {"temp_first": st.booleans()}, amount=SMALL),
]
BIRTHRIGHT_SHEET = {
    "str": SCORE,
    "con": SCORE,
    "fort": BONUS,
    "size": st.sampled_from(["medium", "small", "large"]),
    "level": SMALL,
    "temp_hp": SMALL,
    "important": st.booleans(),
}
FIFTH_SHEET = {
    "death_save": st.integers(-3, 5),
    "exhaustion": st.integers(0, 5),
    "important": st.booleans(),
    "hp_follows_max": st.booleans(),
    "temp_hp": SMALL,
}
NOVUS_SHEET = {"con": SMALL, "con_bonus": BONUS, "important": st.booleans(), "temp_hp": SMALL}
THIRD_SHEET = {
    "con": SCORE,
    "fort": BONUS,
    "level": SMALL,
    "important": st.booleans(),
    "temp_hp": st.integers(1, 12) | st.just(700),
}
SHEETS = {
    name: st.fixed_dictionaries(
        {"hp": st.integers(1, 30), "current_hp": st.integers(-13, 12)}, optional=fields
    )
    for name, fields in (
        ("birthright", BIRTHRIGHT_SHEET),
        ("novus", NOVUS_SHEET),
        ("fifth", FIFTH_SHEET),
        ("third", THIRD_SHEET),
    )
}
OPTIONS = {
    "fifth": some(
        minions=st.booleans(),
        death_save_dc=st.integers(2, 22),
        exhaustion_penalty=st.integers(0, 3),
        exhaustion_on_drop=st.integers(0, 2),
        failures_last=st.sampled_from(["until_up", "until_rest"]),
        long_rest_heals=st.booleans(),
    ),
    "birthright": some(
        natural_saves=st.booleans(),
        light_trauma=st.just("every_blow"),
        wp_per_size_step=SMALL,
        light_below=st.floats(0, 1),
        dc_shift=st.integers(-8, 4),
        # At 20, some wounds bleed for ever, which Birthright's own tests cover.
        stabilize_margin=st.integers(1, 19),
        massive_damage=st.sampled_from(["scaled", "never"]),
        helpless_skips_hp=st.booleans(),
        attacked_is_strenuous=st.booleans(),
        penalties=st.lists(st.integers(0, 10), min_size=3, max_size=3),
        bleed_rounds=st.sampled_from([10, 11, 40, 300]),
        recovery_rate=st.integers(1, 10),
        minions=st.booleans(),
    ),
    "novus": some(death_margin=st.integers(0, 30)),
    "third": some(
        death_at=st.just("con") | st.integers(1, 60),
        recovery_roll=st.sampled_from(["check", "percent"]),
        massive_damage=st.sampled_from(["never", "fixed", "scaled"]),
        minions=st.booleans(),
    ),
}
STEPS = {
    "fifth": st.one_of(
        step("damage", {"critical": st.booleans(), "knock_out": st.booleans()}, amount=SMALL),
        step("damage", amount=st.integers(1, 30)),
        *SHARED_STEPS,
        step("advance", rounds=st.sampled_from([590, 600, 2400])),
        step("stabilize", {"skill": BONUS}),
        step("death_save"),
        step(
            "set_counts", dict.fromkeys(["successes", "failures", "exhaustion"], st.integers(0, 3))
        ),
        step("stand"),
        step("exhaust", levels=st.integers(1, 3)),
        step("rest", days=st.integers(1, 3)),
        step("sheet", sheet=some(hp=st.integers(1, 30), **FIFTH_SHEET)),
        step("options", options=OPTIONS["fifth"]),
        overrides(
            some(
                hp=st.integers(-5, 9),
                successes=st.integers(0, 3),
                failures=st.integers(0, 3),
                exhaustion=st.integers(0, 6),
            ),
            "dead dying prone stable unconscious",
        ),
    ),
    "birthright": st.one_of(
        step("damage", {"helpless": st.booleans()}, amount=SMALL),
        step("damage", amount=st.integers(1, 55)),
        *SHARED_STEPS,
        *map(step, ["exert", "attacked", "act", "stand", "disturb"]),
        step("ritual", {"amount": SMALL}, level=st.integers(0, 6)),
        step("tend", heal=BONUS | st.none()),
        step("first_aid", heal=BONUS),
        step(
            "cure",
            {"amount": SMALL, "ritual": st.booleans()},
            spell=st.sampled_from(["light", "serious", "critical", "heal"]),
        ),
        step(
            "rest",
            {"carer": BONUS},
            days=SMALL,
            activity=st.sampled_from(["active", "rest", "complete"]),
        ),
        step("ability_damage", ability=st.sampled_from(["str", "con"]), amount=SMALL),
        step("sheet", sheet=some(hp=st.integers(1, 30), **BIRTHRIGHT_SHEET)),
        step("options", options=OPTIONS["birthright"]),
        overrides(
            some(hp=st.integers(-5, 40), wp=st.integers(0, 20), lethal=st.integers(0, 4)),
            "bleeding dead dying helpless prone stable staggered stunned unconscious",
        ),
    ),
    "novus": st.one_of(
        step("damage", {"bleed": st.integers(0, 4)}, amount=st.integers(0, 12)),
        step("damage", amount=st.just(0), bleed=st.integers(1, 4)),
        *SHARED_STEPS,
        *(
            step(do, {"by_self": st.booleans()}, skill=BONUS)
            for do in ("stop_bleeding", "stabilize", "first_aid")
        ),
        step("rest", hours=st.integers(0, 60), bed=st.booleans()),
        step("stat_damage", stat=st.sampled_from(["con", "speed"]), amount=SMALL),
        step("sheet", sheet=some(hp=st.integers(1, 30), **NOVUS_SHEET)),
        step("options", options=OPTIONS["novus"]),
        overrides(
            some(hp=st.integers(-30, 40), bleeds=st.lists(SMALL, max_size=3)),
            "bleeding dead dying helpless stable unconscious",
        ),
    ),
    "third": st.one_of(
        step("damage", {"bleed": st.integers(0, 3)}, amount=st.integers(0, 8)),
        step("damage", amount=st.sampled_from([1, 2, 50])),
        *SHARED_STEPS,
        step("advance", rounds=st.sampled_from([590, 600, 2000])),
        *(step(do, {"skill": BONUS}) for do in ("stop_bleeding", "stabilize")),
        *map(step, ["exert", "stand"]),
        step("rest", {"carer": BONUS}, days=SMALL, activity=st.sampled_from(["rest", "complete"])),
        step("sheet", sheet=some(hp=st.integers(1, 70), **THIRD_SHEET)),
        step("options", options=OPTIONS["third"]),
        overrides(
            some(hp=st.integers(-12, 40), bleed=st.integers(0, 3)),
            "bleeding dead disabled dying helpless prone stable unconscious",
        ),
    ),
}


def games(name):
    """Each is a list of (creature before, step, outcome), played with seeded dice."""
    rules = RULESETS[name]

    def play(sheet, options, steps, seed):
        creature, dice, turns = rules.create("pat", sheet, options), RandomDice(seed), []
        for parsed in map(rules.parse_step, steps):
            outcome = rules.apply(creature, parsed, dice)
            turns.append((creature, parsed, outcome))
            creature = outcome.creature
        return turns

    steps = st.lists(STEPS[name], min_size=8, max_size=20)
    return st.builds(play, SHEETS[name], OPTIONS[name], steps, st.integers(0, 999))
