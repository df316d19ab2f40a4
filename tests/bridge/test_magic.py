"""Magic as a table reports it, and as undo takes it back."""

from tests.support.steps import TROLL, add, clock, combat, do, hit, kinds, pools, rejected


def healed(**cure):
    happening = {"kind": "healed", "amount": 3, "cure": cure, "casting": "card", "once": True}
    return do("report", happening=happening)


def test_an_undone_casting_can_be_applied_again(gm):
    gm.command(add(sheet=TROLL), hit(12))
    first = gm.command(healed(level=2, ritual=True), origin="player")
    assert "ritual_begun" in kinds(first)
    assert kinds(gm.command(healed(level=2))) == ["refused_already_applied"]
    assert pools(gm) == (3, 12, 0)

    gm.ask(type="undo", seq=first["seq"])

    # The second sending now stands in for the first.
    assert pools(gm) == (3, 10, 0)


def test_healing_that_is_no_cure_still_gives_hit_points_to_one_with_no_constitution(gm):
    gm.command(add(sheet=TROLL | {"con": None}), hit(10))
    wp = gm.creatures["aldric"]["wp"]

    for cure in ({"spell": "light", "level": 1}, {"level": 2, "ritual": True}):
        assert kinds(gm.command(do("cure", amount=3, **cure))) == ["refused_no_constitution"]
    gm.command(healed(level=4))

    assert (pools(gm), gm.creatures["aldric"]["treated"]) == ((3, wp, 0), False)


def test_a_ritual_adds_no_time_to_a_combatant(gm):
    gm.command(add(sheet=TROLL), hit(12), clock(0, combat(1, 0, "aldric")))

    assert "ritual_begun" not in kinds(gm.command(do("ritual", level=2)))
    assert pools(gm) == (0, 12, 0)


def test_raising_is_the_gms_and_can_be_undone(gm):
    gm.command(add(sheet=TROLL), hit(23), do("override", fate="kill"))
    for step in (do("raise_dead"), do("ritual", level=1), do("mark", corrections={})):
        with rejected("invalid", "Only the GM"):
            gm.command(step, origin="player")

    raised = gm.command(do("raise_dead", result="whole"))
    assert pools(gm) == (8, 14, 0)

    gm.ask(type="undo", seq=raised["seq"])
    assert (pools(gm), gm.creatures["aldric"]["conditions"]) == ((0, 0, 1), ["dead"])


def test_a_token_regenerates_by_the_mark_on_its_sidebar_actor(novus):
    marks = {"corrections": {"regenerates": True}}
    novus.command(do("track", name="Troll", sheet={"hp": 20}, linked=True, inherited=marks))

    novus.command(hit(5, bleed=2), do("report", happening={"kind": "healed", "amount": 5}))

    assert novus.creatures["aldric"]["conditions"] == []
