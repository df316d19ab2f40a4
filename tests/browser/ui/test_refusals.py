"""What the rules refuse, and a rest that heals nothing, is explained to the GM and to who asked."""

from playwright.sync_api import expect

from tests.browser.ui.evening import ALWAYS_PASSES, api, button, cards


def notes(seat):
    return cards(seat).filter(has_text="This had no effect")


def stored(seat):
    return seat.run("JSON.stringify(game.messages.contents.map((m) => m.toObject()))")


def test_a_long_rest_while_bleeding_is_explained_to_its_player_and_the_gm_alone(evening):
    table = evening(fort=ALWAYS_PASSES)
    gm, anna, ben = table.gm, table.anna, table.world.join("Ben")
    table.strike_apart(table.aldric, 16)

    anna.rest(table.aldric)

    for seat in (gm, anna):
        expect(notes(seat)).to_contain_text(
            "Aldric is still bleeding: stabilise them before resting"
        )
    table.world.catch_up()
    expect(cards(ben)).to_have_count(1)
    assert gm.notifications() == anna.notifications() == []

    button(cards(gm).first, "Undo").click()
    expect(cards(anna).get_by_role("deletion")).to_contain_text("Aldric is still bleeding")
    expect(notes(anna)).to_have_count(0)


def test_an_npcs_refusal_is_explained_in_the_gms_browser_and_stored_nowhere(evening):
    table = evening()
    gm, goblin = table.gm, table.goblin()
    api(gm, "run", {"do": "override", "who": goblin, "fate": "kill"})
    expect(cards(gm)).to_have_count(1)

    gm.heal(goblin, 5)

    why = "Goblin is dead: the GM can bring them back, or undo the death."
    expect(notes(gm)).to_contain_text(why)
    gm.reload()
    expect(notes(gm)).to_contain_text(why)
    expect(cards(table.anna)).to_have_count(1)
    assert "revive" not in stored(gm)


def test_a_rest_that_heals_nothing_says_why(evening):
    table = evening(fort=ALWAYS_PASSES)
    gm, anna, goblin = table.gm, table.anna, table.goblin(fort=ALWAYS_PASSES)
    both = [table.aldric, goblin]
    table.strike_apart(both, 16)
    api(gm, "run", {"do": "override", "who": both, "fate": "stabilise"})
    # The first rest ends the blow's passing effects, and gives back the hit points.
    api(gm, "run", {"do": "rest", "who": both, "days": 30})

    api(gm, "run", {"do": "rest", "who": both, "days": 1})

    why = "{}’s wound points do not return: a serious wound needs complete rest"
    expect(notes(gm)).to_contain_text(why.format("Goblin"))
    expect(cards(anna).last.get_by_text(why.format("Aldric"))).to_be_visible()
    expect(notes(anna)).to_have_count(0)
    assert why.format("Goblin") not in stored(gm)
