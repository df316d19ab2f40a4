"""What players can do for a friend, a foe or themselves, and what they cannot make up."""

import json

from playwright.sync_api import expect

from tests.browser.axe import serious_findings
from tests.browser.ui.evening import (
    ALWAYS_FAILS,
    ALWAYS_PASSES,
    NAME_ALWAYS_SHOWN,
    api,
    button,
    cards,
    double_click,
)
from tests.standin.foundry import eventually

# Two open-ended dice can fall a long way, but hardly this far.
NOVUS_FAILS, NOVUS_PASSES = -400, 400
POST_ROLL = """async ([who, formula]) => {
    const speaker = ChatMessage.getSpeaker({ actor: fromUuidSync(who) });
    return (await new Roll(formula).toMessage({ speaker })).id;
}"""
# What the module's own checks would stop, written straight to the actor.
FORGE = """async ([who, step]) => {
    const id = foundry.utils.randomID();
    const hit = { actor: who, user: game.userId, order: Date.now(), burst: id, happenings: [],
        steps: [step], helpless: false, inCombat: false,
        moment: { time: game.time.worldTime, combats: [] } };
    await fromUuidSync(who).update({ [`flags.bleedout.inbox.${id}`]: hit });
}"""


def dock(seat):
    return seat.page.locator("#bleedout-dock")


def open_treat(seat, *targets):
    seat.target(*targets)
    button(dock(seat), "Treat…").click()
    return seat.page.locator("#bleedout-treat")


def row(within, name):
    return within.get_by_role("group", name=name, exact=True)


def press_twice(table, target, treats):
    def made():
        eventually(lambda: len(table.actions("treat")), treats)
        table.world.catch_up()

    double_click(target, between=made)


def test_a_player_tends_a_friend_stops_and_the_gm_undoes_that(evening):
    table = evening(heal=6)
    gm, anna = table.gm, table.anna
    mira = gm.add("Mira", owner="Ben", fort=ALWAYS_PASSES)
    expect(dock(anna)).to_contain_text("Unhurt")
    expect(button(dock(anna), "Treat…")).to_have_count(0)
    gm.damage(mira, 16)

    window = open_treat(anna)
    expect(window).to_contain_text("No treatment applies now.")
    anna.target(mira)
    expect(row(window, "Tend")).to_contain_text("until you stop")
    expect(row(window, "Tend")).to_contain_text("at DC 18")
    assert serious_findings(anna.page, "#bleedout-treat") == []
    press_twice(table, button(window, "Start"), 1)

    expect(cards(anna).last).to_contain_text("Aldric starts work: Tend.")
    expect(dock(anna)).to_contain_text("Treating Mira: Tend.")
    assert table.journal.catch_up().details[mira]["care"]["healer"] == table.aldric

    press_twice(table, button(dock(anna), "Stop"), 2)
    expect(cards(gm).last).to_contain_text("Aldric stops work: Tend.")
    expect(dock(anna)).not_to_contain_text("Treating")
    button(cards(gm).last, "Undo").click()
    expect(dock(anna)).to_contain_text("Treating Mira: Tend.")
    assert len(table.actions("treat")) == 2


def test_treating_an_npc_tells_nothing_of_its_wounds(evening):
    table = evening("novus", first_aid=NOVUS_FAILS, first_aid_ranks=1)
    gm, anna, orc = table.gm, table.anna, table.goblin("Orc", hp=500)
    for rate in (211, 137):
        api(gm, "run", {"do": "damage", "who": orc, "amount": 1, "bleed": rate})

    window = open_treat(anna, orc)
    expect(window.get_by_role("group")).to_have_text(
        [
            "Stop bleeding First Aid, DC unknown · 1 round Roll",
            "First aid First Aid DC 20 · 1 round Roll",
        ]
    )
    press_twice(table, button(row(window, "Stop bleeding"), "Roll"), 1)

    expect(cards(anna).last).to_contain_text("Aldric tries: Stop bleeding.")
    expect(cards(anna).last).to_contain_text("Stop bleeding: the check comes to −")
    expect(window).to_contain_text("You have had this round’s try.")
    press_twice(table, button(window, "Keep trying"), 2)
    expect(dock(anna)).to_contain_text("Treating Orc: Stop bleeding, 1 round left.")

    offers = json.loads(anna.get(orc, "flags.bleedout.treatments"))["offers"]
    assert [(each["dc"], each["detail"]) for each in offers] == [(None, None), (20, None)]
    stored = anna.run("JSON.stringify(game.messages.map((it) => it.flags.bleedout.card.lines))")
    for secret in (211, 137, 15 + 3 * 211):
        assert str(secret) not in stored.replace(orc, "").replace(table.aldric, "")
    assert len(table.actions("treat")) == 2


def test_the_dying_stabilise_themselves_on_their_turn(evening):
    table = evening("novus", first_aid=NOVUS_PASSES, first_aid_ranks=1)
    gm, anna = table.gm, table.anna
    gm.start_combat(table.goblin(), table.aldric)
    table.strike_apart(table.aldric, 10)
    turn = row(dock(anna), "Your turn")
    expect(dock(anna).get_by_title("Loses 1 more hit point")).to_have_text("Dying")
    expect(turn).to_have_count(0)

    gm.next_turn()

    expect(turn).to_contain_text("You are dying: all you can do is try to stabilise yourself.")
    expect(turn).to_contain_text("Stabilise yourself First Aid DC 25 · 1 round")
    assert serious_findings(anna.page, "#bleedout-dock") == []
    press_twice(table, button(turn, "Roll"), 1)
    expect(cards(anna).last).to_contain_text("Aldric is stabilised.")
    expect(turn).to_have_text("You are stable but helpless, and can take no action.")


def test_a_stunned_character_tries_to_act_then_stands_and_its_conditions_explain_it(evening):
    table = evening(fort=ALWAYS_FAILS)
    gm, anna, aldric = table.gm, table.anna, table.aldric
    table.strike_apart(aldric, 16)
    api(gm, "run", {"do": "mark", "who": aldric, "corrections": {"fort": ALWAYS_PASSES}})
    gm.start_combat(aldric)
    turn = row(dock(anna), "Your turn")
    expect(turn).to_contain_text("or try for a partial action at Fortitude DC 18.")
    effects = "(who) => fromUuidSync(who).effects.map((it) => [it.name, it.description])"
    described = dict(anna.run(effects, aldric))
    assert "attackers get +2" in described["Stunned"]
    assert "half of the wound points" in described["Serious wound"]
    assert "−8 to Strength" in described["Serious wound"]
    ours = "Object.values(CONFIG.statusEffects).find((it) => it.id === 'staggered').description"
    assert "partial action" in anna.run(ours)

    def press(name, step):
        double_click(
            button(turn, name), between=lambda: eventually(lambda: len(table.actions(step)), 1)
        )

    press("Try a partial action", "act")
    press("Stand up", "stand")

    expect(turn).to_have_text(
        "You may take one partial action. If it is strenuous, it fails and you collapse."
    )
    assert [len(table.actions(step)) for step in ("act", "stand")] == [1, 1]


def test_with_no_gm_an_attack_goes_ahead_and_a_treatment_waits(evening):
    table = evening(fort=ALWAYS_PASSES)
    gm, anna, aldric = table.gm, table.anna, table.aldric
    api(gm, "run", {"do": "override", "who": aldric, "set": {"wp": 12}})
    window = open_treat(anna)
    gm.close()
    anna.until("!game.users.activeGM")
    anna.load_dice(19)

    anna.attack(aldric)
    button(window, "Start").click()

    assert anna.run("game.messages.contents.at(-1).rolls[0].total") == 19
    expect(button(window, "Start")).to_be_disabled()
    gm.open()
    expect(window).to_contain_text("Treating Aldric: First aid, 10 minutes left.")
    assert len(table.actions("exert")) == 1


def test_a_player_cannot_borrow_a_healer_a_skill_or_a_total(evening):
    table = evening("fifth", heal=1)
    gm, anna, aldric = table.gm, table.anna, table.aldric
    cleric, mira = gm.add("Cleric", owner="Ben", heal=30), gm.add("Mira", owner="Ben")
    spy = gm.place(gm.make_actor("Spy"), linked=True, hidden=True, displayName=NAME_ALWAYS_SHOWN)
    table.strike_apart([mira, spy], 8)
    treat = {"do": "treat", "patient": mira}

    def forge(**fields):
        anna.run(FORGE, [aldric, treat | fields])
        eventually(lambda: gm.get(aldric, "flags.bleedout.inbox") or {}, {})

    def posted(seat, who, face, formula):
        seat.load_dice(face)
        return seat.run(POST_ROLL, [who, formula])

    def checks():
        events = [event for entry in table.actions("treat") for event in entry["events"]]
        return [(each["roll"]["faces"], each["roll"]["bonus"]) for each in events if each["roll"]]

    refusal = "(step) => game.modules.get('bleedout').api.run(step).catch(String)"
    assert "not an actor that you own" in anna.run(refusal, treat | {"who": cleric})
    low = posted(anna, aldric, 2, "1d20 + 1")
    forge(skill=30)
    forge(patient=spy)
    forge(faces=[20])
    forge(faces=[20], total=21, message=low)
    forge(faces=[2], total=12, message=low)
    forge(faces=[20], total=21, message=posted(gm, aldric, 20, "1d20 + 1"))
    forge(faces=[20], total=21, message=posted(anna, cleric, 20, "1d20 + 1"))
    forge(faces=[2], total=32, message=posted(anna, aldric, 2, "1d20 + 30"))
    expect(cards(anna).last).to_contain_text("adds far more than the sheet gives")
    assert checks() == []

    # The step is the actor's own, whomever it names, and its roll counts only once.
    forge(who=cleric, faces=[2], total=3, message=low)
    api(gm, "undo", table.actions("treat")[0]["seq"])
    forge(faces=[2], total=3, message=low)
    assert checks() == [([2], 1)]

    api(gm, "run", {"do": "settings", "rolls": "players"})
    table.strike_apart(aldric, 8)
    api(gm, "run", {"do": "start_turn", "who": aldric})
    prompt = table.journal.catch_up().details[aldric]["prompt"]["id"]
    anna.run(FORGE, [aldric, {"do": "answer", "prompt": prompt, "faces": [2], "total": 12}])
    eventually(lambda: gm.get(aldric, "flags.bleedout.inbox") or {}, {})
    assert table.journal.catch_up().details[aldric]["prompt"]["id"] == prompt
