"""Finding an action by where it came from, and taking it back for some of its creatures."""

from tests.support.steps import add, clock, hit, pools, rejected, rolls

BOTH = ["aldric", "mira"]


def blow(who, amount, source):
    happening = {"kind": "blow", "amount": amount}
    return {"do": "report", "who": who, "happening": happening, "source": source}


def withdraw(gm, result, *who):
    return gm.ask(type="withdraw", seq=result["seq"], who=list(who))


def actions(gm, *sources):
    return gm.ask(type="sources", sources=list(sources))["actions"]


def hit_points(gm):
    return [gm.creatures[who]["hp"] for who in BOTH]


def test_an_action_is_found_by_any_of_its_sources(gm):
    gm.command(add(BOTH))
    first = gm.command(blow("aldric", 3, "a"), joins="fireball", receipts=["once"])
    gm.command(blow("mira", 3, "m"), joins="fireball")
    gm.command(blow("aldric", 3, "a"), receipts=["once"])
    gm.command(blow("aldric", 1, "other"))
    sources = {"aldric": "a", "mira": "m"}
    found = {"seq": first["seq"], "undone": False, "sources": sources, "withdrawn": []}
    assert actions(gm, "a") == actions(gm, "m", "unknown") == [found]

    withdraw(gm, first, "mira")
    gm.ask(type="undo", seq=first["seq"])
    assert actions(gm, "a") == [found | {"undone": True, "withdrawn": ["mira"]}]
    gm.command({"do": "ruleset", "ruleset": "novus"})
    assert actions(gm, "a") == []


def test_a_withdrawal_spares_one_creature_and_restoring_it_keeps_its_dice(gm):
    gm.command(add(BOTH))
    fireball = gm.command(hit(17, who=BOTH))
    after = dict(gm.creatures)

    result = withdraw(gm, fireball, "aldric")
    assert (pools(gm), list(result["creatures"])) == ((8, 14, 0), ["aldric"])
    assert gm.creatures["mira"] == after["mira"]
    assert [(entry["kind"], entry["who"]) for entry in gm.history()[:2]] == [
        ("withdraw", ["aldric"]),
        ("command", ["mira"]),
    ]

    withdraw(gm, fireball)
    assert gm.creatures == after
    assert rolls(gm.history()[2]) == rolls(fireball) != []


def test_withdrawals_undos_and_recasts_are_independent(gm):
    gm.command(add(BOTH))
    fireball = gm.command(hit(3, who=BOTH))
    gm.command(hit(1))
    spared = withdraw(gm, fireball, "aldric")
    assert hit_points(gm) == [7, 5]
    gm.ask(type="undo", seq=spared["seq"])
    assert hit_points(gm) == [4, 5]

    recast = gm.ask(type="recast", seq=fireball["seq"], into="correction")
    gm.ask(type="undo", seq=fireball["seq"])
    withdraw(gm, fireball, "mira")
    assert hit_points(gm) == [7, 8]
    gm.ask(type="redo", seq=fireball["seq"])
    gm.ask(type="undo", seq=recast["seq"])
    assert hit_points(gm) == [4, 8]


def test_the_answer_to_a_withdrawn_blow_decides_no_other(gm):
    gm.command(add(player=True), add("mira"), {"do": "settings", "rolls": "players"})
    fireball = gm.command(hit(17, who=BOTH))
    gm.command(hit(17))
    asked = gm.details["aldric"]["prompt"]["id"]
    gm.command({"do": "answer", "who": "aldric", "prompt": asked, "faces": [20]})
    withdraw(gm, fireball, "aldric")
    waiting = gm.details["aldric"]["prompt"]
    assert waiting["kind"] == "roll"
    assert waiting["id"].partition(":")[2] == asked.partition(":")[2]
    assert waiting["id"] != asked


def test_a_withdrawal_that_cannot_be_made_says_why(gm):
    gm.command(add(BOTH), clock(0))
    scratch = gm.command(hit(1))
    with rejected("invalid", 'nothing to "mira"'):
        withdraw(gm, scratch, "mira")
    with rejected("conflict", "already"):
        withdraw(gm, scratch)
    with rejected("conflict", "everyone at once"):
        withdraw(gm, gm.command({"do": "settings", "paused": True}))
