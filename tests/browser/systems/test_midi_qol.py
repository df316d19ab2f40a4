"""Midi-QOL's damage card, and what it makes of a creature at 0 hit points."""

import pytest
from playwright.sync_api import expect

from tests.browser.systems.worlds import Table
from tests.standin.foundry import eventually

RELEASES = {"13.0": (13, None), "14.6.12": (14, "6.0.3"), "14.7.0": (14, "6.0.3")}
INCAPACITATED = "uuid => MidiQOL.checkIncapacitated(fromUuidSync(uuid))"
each_release = pytest.mark.parametrize("release", RELEASES)


def start(foundry, service, release="14.6.12", ruleset="birthright"):
    generation, version = RELEASES[release]
    modules = {"midi-qol": release}
    world = foundry("dnd5e", generation, version=version, modules=modules, drawn_on_demand=True)
    return Table(world, service, ruleset)


class Card:
    """Anna rolls the damage, and the GM's client makes the card."""

    def __init__(self, table, targets, *parts, applies=True, **details):
        sent = table.anna.run(
            "args => standin.midi.rollDamage(...args)", ["Actor.anna", targets, parts, details]
        )
        self.table = table
        self.id = table.gm.run("args => standin.midi.createDamageCard(...args)", [sent, applies])

    def on(self, seat):
        return seat.page.locator(f'#chat [data-message-id="{self.id}"]')

    def button(self, name, who=None, seat=None):
        suffix = who and who.replace(".", "")
        return self.on(seat or self.table.gm).locator(
            f"#{name}-{suffix}" if who else f"#all-{name}"
        )

    def press(self, name, who=None, seat=None, times=1, multiplier=None):
        """Returns once Midi-QOL has finished with each click."""
        card = self.on(seat or self.table.gm)
        if multiplier:
            card.locator(f"#dmg-multiplier-{who.replace('.', '')}").select_option(multiplier)
        finished = int(card.get_attribute("data-finished") or 0)
        self.button(name, who, seat).click(click_count=times)
        expect(card).to_have_attribute("data-finished", str(finished + times))
        self.table.world.catch_up()


def expect_pools(table, who, hp, wp):
    table.expect(who, hp=hp, wp=wp)
    eventually(lambda: table.gm.hp(who), hp)


def expect_notification(seat, words):
    eventually(lambda: any(words in text for text in seat.notifications()), True)


def latest_happening(table):
    """As the last hit was saved on its actor."""
    hits = [
        hit
        for write in table.world.writes
        for entry in write.entries
        if isinstance(entry, dict)
        for hit in entry.get("flags", {}).get("bleedout", {}).get("inbox", {}).values()
        if isinstance(hit, dict) and "happenings" in hit
    ]
    return hits[-1]["happenings"][0]


@each_release
def test_the_card_gives_the_true_amount_and_reverse_undoes_it(foundry, service, release):
    table = start(foundry, service, release)
    aldric = table.add(data={"system.traits.dr.value": ["slashing"]})
    sword = [("slashing", 10), ("fire", 6)]
    blow = {"kind": "blow", "amount": 11, "type": "fire", "critical": True}

    automatic = Card(table, [aldric], *sword, critical=True)
    expect_pools(table, aldric, 0, 11)
    assert latest_happening(table) == blow
    automatic.press("apply")
    automatic.press("reverse", aldric, times=2)
    expect_pools(table, aldric, 8, 14)
    assert [(it["kind"], it["undone"]) for it in table.service.history()[:2]] == [
        ("undo", False),
        ("command", True),
    ]

    # Both cards are made at 8 hit points, and the second is applied at 0.
    first = Card(table, [aldric], *sword, critical=True, applies=False)
    second = Card(table, [aldric], ("cold", 2), applies=False)
    first.press("apply", aldric, times=2)
    expect_pools(table, aldric, 0, 11)
    assert latest_happening(table) == blow
    second.press("apply")
    expect_pools(table, aldric, 0, 9)
    at_zero = Card(table, [aldric], ("cold", 1), applies=False)
    at_zero.press("apply", aldric)
    expect_pools(table, aldric, 0, 8)
    at_zero.press("reverse")
    first.press("reverse")
    expect_pools(table, aldric, 6, 14)

    table.anna.cast(aldric, "Cure Wounds", level=1, slot=3)
    spell = table.gm.run("game.messages.contents.findLast(it => it.type === 'usage').uuid")
    cure = Card(table, [aldric], ("healing", 9), itemCardUuid=spell, applies=False)
    cure.press("apply", aldric)
    expect_pools(table, aldric, 8, 14)
    healed = latest_happening(table)
    assert (healed["kind"], healed["amount"], healed["cure"]["level"]) == ("healed", 9, 3)
    cure.press("reverse", aldric)
    expect_pools(table, aldric, 6, 14)


def test_a_fireball_is_one_action_and_each_row_can_be_reversed_and_applied_again(foundry, service):
    table = start(foundry, service)
    aldric, orc = table.add(), table.add("Orc", owner=None)

    def expect_hurt(*hurt):
        for who in (aldric, orc):
            expect_pools(table, who, *((0, 6) if who in hurt else (8, 14)))

    def dice():
        events = table.service.history(before=seq + 1)[0]["events"]
        return [event["roll"] for event in events if event["roll"]]

    card = Card(table, [aldric, orc], ("fire", 16))
    expect_hurt(aldric, orc)
    fireball = table.service.history()[0]
    seq = fireball["seq"]
    rolled = dice()
    assert (sorted(fireball["who"]), bool(rolled)) == (sorted([aldric, orc]), True)

    card.press("reverse", aldric)
    expect_hurt(orc)
    table.expect_icons(aldric)
    card.press("reverse", orc)
    expect_hurt()
    card.press("apply", aldric)
    expect_hurt(aldric)
    card.press("apply")
    expect_hurt(aldric, orc)
    assert dice() == rolled

    card.press("reverse")
    card.press("apply", orc, multiplier="x0.25")
    expect_pools(table, orc, 4, 14)
    card.press("apply", orc, multiplier="calc")
    expect_hurt(orc)


def test_temporary_hit_points_and_a_drained_maximum_are_reversed_too(foundry, service):
    table = start(foundry, service)
    aldric = table.add(temp=2)
    ward = Card(table, [aldric], ("temphp", 5), applies=False)
    ward.press("apply")
    table.expect(aldric, temp_hp=5)
    ward.press("reverse")
    eventually(lambda: table.gm.pools(aldric), {"hp": 8, "temp": 2, "max": 8})

    drain = Card(table, [aldric], ("necrotic", 5), ("maximum", 3))
    table.expect(aldric, hp=5, max_hp=5, temp_hp=0)
    drain.press("reverse")
    table.expect(aldric, hp=8, max_hp=8, temp_hp=2)
    eventually(lambda: table.gm.pools(aldric), {"hp": 8, "temp": 2, "max": 8})


def test_a_press_that_cannot_be_honoured_says_why_and_changes_nothing(foundry, service):
    table = start(foundry, service)
    gm, anna, aldric = table.gm, table.anna, table.add()
    card = Card(table, [aldric], ("fire", 11), applies=False)
    card.button("reverse").click()
    expect_notification(gm, "no record")

    card.press("apply", aldric, seat=anna, times=2)
    anna.reload()
    card.press("apply", aldric, seat=anna)
    expect_pools(table, aldric, 0, 11)
    expect_notification(anna, "already been applied to Aldric")
    card.button("reverse", aldric, seat=anna).click()
    expect_notification(anna, "Only the GM")
    card.press("apply")
    expect_pools(table, aldric, 0, 11)

    service.stop()
    card.button("reverse").click()
    eventually(lambda: len(gm.notifications()), 2)
    for seat, pressed in ((gm, "Apply all"), (anna, "Apply")):
        expect(card.on(seat)).to_have_attribute("data-pressed", pressed)
    card.press("apply")
    gm.delete(f"ChatMessage.{card.id}")
    halved = Card(table, [aldric], ("fire", 4), applies=False)
    halved.press("apply", aldric, multiplier="x0.5")
    halved.press("apply", seat=anna)
    assert list(gm.get(aldric, "flags.bleedout.applied")) == [f"{halved.id}-0-multiply"]
    # Players are told of the outage, so that no attack of theirs waits for its exertion.
    is_down = "game.settings.get('bleedout', 'serviceDown')"
    anna.until(is_down)
    service.start()
    table.service = service.connect(table.world.world)
    expect_pools(table, aldric, 0, 9)
    anna.until(f"!{is_down}")


def test_only_a_creature_that_is_down_is_incapacitated(foundry, service):
    table = start(foundry, service)
    gm, aldric, orc = table.gm, table.add(), table.add("Orc", owner=None)

    def incapacitated(who):
        return table.anna.run(INCAPACITATED, who)

    Card(table, [aldric, orc], ("fire", 8))
    for who in (aldric, orc):
        expect_pools(table, who, 0, 14)
    assert [incapacitated(aldric), incapacitated(orc)] == [False, False]
    assert gm.run("uuid => [...fromUuidSync(uuid).system.traits.ci.value]", aldric) == []
    # Losing a wound point stuns.
    gm.set_setting("midi-qol.ConfigSettings", {"addDead": "none", "enforceDeathSaves": True})
    Card(table, [aldric], ("fire", 1))
    eventually(lambda: incapacitated(aldric), "incapacitated")
    assert gm.get(aldric, "system.attributes.death.failure") == 0
    table.service.command({"do": "mark", "who": orc, "tracked": False}, origin="gm")
    eventually(lambda: incapacitated(orc), "dead")


def test_under_fifth_a_blow_on_the_fallen_fails_one_save_and_reverse_gives_it_back(
    foundry, service
):
    table = start(foundry, service, ruleset="fifth")
    table.gm.set_setting("midi-qol.ConfigSettings", {"addDead": "none", "enforceDeathSaves": True})
    aldric = table.add()
    Card(table, [aldric], ("fire", 9))
    table.expect(aldric, hp=0, failures=0)

    card = Card(table, [aldric], ("fire", 1))
    table.expect(aldric, failures=1)
    card.press("reverse")
    table.expect(aldric, failures=0)
    eventually(lambda: table.gm.get(aldric, "system.attributes.death.failure"), 0)

    # At 0 hit points it is down at once, before any condition says so.
    mira = table.add("Mira")
    service.stop()
    Card(table, [mira], ("fire", 8))
    assert table.anna.run(INCAPACITATED, mira) == "dead"
