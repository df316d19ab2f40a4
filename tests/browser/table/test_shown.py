"""What a player's flags say while a blow waits."""

import re

from tests.standin.foundry import eventually


def pending(seat, who):
    return seat.get(who, "flags.bleedout.shown.pending")


def test_a_waiting_blow_is_published_without_its_rolls_or_its_outcome(table):
    gm, anna = table.gm, table.world.join("Anna")
    aldric, mira = gm.add("Aldric", owner="Anna"), gm.add("Mira", owner="Anna")
    table.knows(aldric, mira)
    table.settle()
    # The manifest, which names every condition, has come by now.
    table.world.catch_up()
    earlier = len(anna.received())

    # With no Constitution he has 12 wound points, and any lethal damage kills.
    table.rule("mark", aldric, corrections={"con": None})
    gm.damage(aldric, 25)
    eventually(lambda: (table.panel.details[aldric]["prompt"] or {}).get("kind"), "death")
    table.rule("settings", rolls="players")
    gm.damage(mira, 23)

    # Her wound is critical whatever she rolls, but his death may yet be turned down.
    critical = ["bleeding", "helpless", "prone", "unconscious"]
    for who, amount, lethal, shown in ((aldric, 25, 5, []), (mira, 23, 1, critical)):
        eventually(lambda who=who: bool(pending(anna, who)), True)
        view, (event,) = pending(anna, who)["view"], pending(anna, who)["events"]
        assert (view["hp"], view["wp"], view["lethal"], view["conditions"]) == (0, 0, lethal, shown)
        assert (event["kind"], event["facts"]["amount"]) == ("damaged", amount)
    assert not re.search(r'"(died|dead)\b', anna.received()[earlier:])

    prompt = table.panel.details[aldric]["prompt"]["id"]
    table.rule("answer", aldric, prompt=prompt, approve=False)
    eventually(lambda: pending(anna, aldric), None)
