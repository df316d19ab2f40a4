"""What a table tells the service, and hears back, so that a blow is the same from any client."""

from tests.support.steps import TROLL, clock, do, hit, pools


def test_a_blow_finds_a_sleeper_helpless_unless_it_says_otherwise(gm):
    asleep = do("track", name="Aldric", sheet=TROLL, helpless=True)
    gm.command(asleep)
    first = gm.command(hit(1))
    gm.command(hit(2))
    gm.command(hit(3, helpless=False))
    assert pools(gm) == (5, 11, 0)

    gm.command(asleep | {"helpless": False})
    gm.ask(type="undo", seq=first["seq"])

    assert pools(gm) == (5, 12, 0)


def test_a_ruleset_without_helpless_blows_takes_them_as_any_other(novus):
    novus.command(do("track", name="Aldric", sheet={"hp": 8}, helpless=True), hit(3))

    assert novus.creatures["aldric"]["hp"] == 5


def test_a_result_lists_each_blow_on_the_living_once(gm):
    gm.command(*[do("track", who, name=who, sheet=TROLL) for who in ("aldric", "corpse", "extra")])
    gm.command(do("override", "corpse", fate="kill"), do("mark", "extra", tracked=False))
    blow = hit(3, who=["aldric", "corpse", "extra"])

    first, again = (gm.command(blow, receipts=["r"]) for _ in range(2))

    assert first["blows"] == [{"who": "aldric", "amount": 3, "receipt": "r"}]
    assert again["blows"] == gm.ask(type="undo", seq=first["seq"])["blows"] == []


def test_a_welcome_names_the_last_report_of_the_clock(gm, join):
    gm.command(clock(0))
    last = gm.command(clock(0))["seq"]
    option = gm.command(do("settings", None, approval="none"))
    gm.ask(type="undo", seq=option["seq"])

    assert join().welcome["last_clock"] == last
