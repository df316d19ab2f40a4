import re

import pytest
from playwright.sync_api import Error, expect

from tests.browser.ui.evening import (
    api,
    button,
    cards,
    indicator,
    pair,
    pairing_window,
    paste,
    state,
    tray,
)
from tests.standin.foundry import eventually
from tests.support.service import bleedout


def setting(gm, key):
    return gm.run("(key) => game.settings.get('bleedout', key)", key)


def test_a_gm_pastes_the_string_and_picks_the_ruleset(foundry, service):
    world = foundry("worldbuilding", 14)
    gm, anna = world.join_gm(), world.join("Anna")

    pairing_window(gm).get_by_role("radio", name="Novus").check()
    paste(gm, f"  Paste this into Foundry: {service.pairing}  ")

    expect(pairing_window(gm)).to_contain_text("Paired. This world plays Novus.")
    expect(indicator(gm)).to_have_attribute("data-state", "online")
    assert service.connect(world.world).world["ruleset"] == "novus"
    assert service.token not in anna.received()
    expect(anna.page.locator(".bleedout-window, .bleedout-indicator")).to_have_count(0)

    button(pairing_window(gm), "Check this world").click()
    expect(pairing_window(gm)).to_have_count(0)
    expect(gm.page.get_by_text("Bleedout: Game system")).to_be_visible()


def offers(gm):
    return pairing_window(gm).locator(".bleedout-offer-card strong")


@pytest.mark.parametrize(
    ("system", "order", "ruleset", "options"),
    [
        ("dnd5e", "Fifth Birthright", "fifth", {"minions": True, "long_rest_heals": True}),
        ("pf1", "Third Birthright", "third", {"minions": False, "death_at": "con"}),
        ("D35E", "Third Birthright", "third", {"minions": False, "death_at": 10}),
        ("worldbuilding", "Birthright Novus", "birthright", {"minions": False, "dc_shift": 0}),
    ],
)
def test_one_press_takes_what_suits_the_game_system(
    foundry, service, system, order, ruleset, options
):
    world = foundry(system, 13)
    gm = world.join_gm()
    expect(offers(gm)).to_have_count(4)
    assert [text.split()[0] for text in offers(gm).all_inner_texts()[:2]] == order.split()

    paste(gm, service.pairing)

    expect(indicator(gm)).to_have_attribute("data-state", "online")
    made = service.connect(world.world).world
    assert made["ruleset"] == ruleset
    assert made["options"].items() >= options.items()
    assert made["settings"]["rolls"] == ("players" if ruleset == "fifth" else "service")
    expect(cards(gm)).to_have_count(0)


def test_birthright_in_fifth_edition_is_tuned_and_kills_only_ordinary_foes_at_0(foundry, service):
    world = foundry("dnd5e")
    gm = world.join_gm()
    window = pairing_window(gm)
    minions = window.get_by_label("Ordinary foes simply die")
    window.get_by_role("radio", name="Novus").check()
    expect(minions).to_have_count(0)
    window.get_by_role("radio", name="Birthright").check()
    expect(window.get_by_role("radio", name="For fifth edition")).to_be_checked()
    expect(minions).to_be_checked()
    paste(gm, service.pairing)
    expect(window).to_contain_text("This world plays Birthright (For fifth edition).")
    expect(indicator(gm)).to_have_attribute("data-state", "online")

    hero, goblin = gm.add("Aldric", owner="Anna", hp=10, str=10), gm.make_actor("Goblin", hp=10)
    foe, chief = gm.place(goblin), gm.place(goblin)
    ally = gm.place(gm.make_actor("Ally", hp=10), actorLink=True)
    gm.damage(chief, 1)
    api(gm, "run", {"do": "mark", "who": chief, "corrections": {"important": True}})
    gm.damage([hero, foe, chief, ally], 11)

    watcher = service.connect(world.world)
    assert watcher.world["options"]["dc_shift"] == -5
    for who, wound in {hero: "moderate", foe: "dead", chief: "moderate", ally: "moderate"}.items():
        eventually(lambda who=who: (api(gm, "view", who) or {}).get("wound"), wound)

    api(gm, "run", {"do": "options", "options": {"penalties": [1, 3, 5]}})
    strength = "(uuid) => fromUuidSync(uuid).system.abilities.str.value"
    eventually(lambda: gm.run(strength, hero), 7)


def test_pairing_is_offered_once_with_the_services_own_rulesets_and_stays_in_reach(
    foundry, service
):
    gm = foundry().join_gm()
    expect(offers(gm)).to_have_count(4)
    built_in = gm.run("foundry.applications.instances.get('bleedout-pairing').offer.rulesets")
    assert built_in == service.connect("other").welcome["rulesets"]
    eventually(lambda: setting(gm, "pairingOffered"), True)

    gm.reload()
    expect(state(gm)).to_have_text("Pair Bleedout")
    expect(pairing_window(gm)).to_have_count(0)

    indicator(gm).click()
    pairing_window(gm).get_by_role("button", name="Close").click()
    expect(pairing_window(gm)).to_have_count(0)
    gm.page.get_by_role("button", name="Pair with Bleedout").click()
    expect(pairing_window(gm)).to_be_visible()


def test_each_mistake_is_named_before_anything_is_kept_and_loses_no_choice(foundry, service):
    world = foundry("dnd5e")
    gm = world.join_gm()
    alert = pairing_window(gm).get_by_role("alert")
    # This answer must outlast the change of preset, as well as the mistakes.
    pairing_window(gm).get_by_label("Ordinary foes simply die").uncheck()
    pairing_window(gm).get_by_role("radio", name="Gritty").check()

    paste(gm, service.address)
    expect(alert).to_contain_text("That is not a pairing string.")
    paste(gm, service.pairing[:-3])
    expect(alert).to_contain_text("The service does not accept this token.")
    service.stop()
    paste(gm, service.pairing)
    expect(alert).to_contain_text(f"The service is not running at {service.address}.")
    expect(alert).to_contain_text("bleedout serve")
    assert (setting(gm, "pairings"), setting(gm, "world")["ruleset"]) == ({}, None)

    service.start()
    pairing_window(gm).get_by_label("Pairing string").press("Enter")
    expect(pairing_window(gm)).to_contain_text("Paired. This world plays Fifth (Gritty).")
    expect(indicator(gm)).to_have_attribute("data-state", "online")
    options = service.connect(world.world).world["options"]
    assert (options["minions"], options["long_rest_heals"]) == (False, False)


def test_a_world_that_the_service_knows_keeps_its_rules_and_says_so(foundry, service):
    world = foundry()
    before = service.connect(world.world, ruleset="birthright").world["options"]
    gm = world.join_gm()

    pairing_window(gm).get_by_role("radio", name="Birthright").check()
    paste(gm, service.pairing)

    expect(pairing_window(gm)).to_contain_text(re.compile("plays Birthright.*kept its rule", re.S))
    expect(indicator(gm)).to_have_attribute("data-state", "online")
    assert service.connect(world.world).world["options"] == before


def test_the_macro_takes_the_first_ruleset_and_a_second_gm_is_not_asked_for_one(foundry, service):
    world = foundry()
    gm = world.join_gm()

    with pytest.raises(Error, match=r"no ruleset “novos”\. It has: birthright, novus"):
        api(gm, "pair", service.pairing, "novos")
    api(gm, "pair", service.pairing)

    expect(indicator(gm)).to_have_attribute("data-state", "online")
    assert service.connect(world.world).world["ruleset"] == "birthright"

    second = world.join_gm("Second GM")
    indicator(second).click()
    expect(pairing_window(second).get_by_label("Pairing string")).to_be_visible()
    expect(pairing_window(second).get_by_role("radio")).to_have_count(0)
    paste(second, service.pairing)
    expect(state(second)).to_have_text("Bleedout on standby")


def test_a_gm_pairs_again_after_a_new_token_and_with_another_service(foundry, new_service, service):
    world = foundry("dnd5e")
    gm = world.join_gm()
    pair(gm, service)

    assert bleedout("token", "--rotate", "--data", service.data).returncode == 0
    expect(state(gm)).to_have_text("Bleedout refused")
    indicator(gm).click()
    expect(tray(gm)).to_contain_text("The service does not accept this token.")

    service.stop()
    service.start()
    button(tray(gm), "Pairing").click()
    paste(gm, service.pairing)
    expect(indicator(gm)).to_have_attribute("data-state", "online")
    window = pairing_window(gm)
    button(window, "Done").click()
    expect(window).to_have_count(0)

    other = new_service().start()
    gm.page.get_by_role("button", name="Pair with Bleedout").click()
    window.get_by_label("Pairing string").fill(other.pairing)
    expect(window).to_contain_text("does not have this world yet")
    expect(window.get_by_role("radio", name="As written Very deadly")).to_be_checked()
    window.get_by_role("radio", name="For fifth edition").check()
    button(window, "Pair").click()
    expect(window).to_contain_text("Paired.")
    assert other.connect(world.world).world["options"]["dc_shift"] == -5


def test_a_window_scrolls_if_cut_short_and_shows_a_change_that_comes_as_it_is_drawn(foundry):
    gm = foundry().join_gm()
    gm.page.set_viewport_size({"width": 900, "height": 300})
    last = button(pairing_window(gm), "Pair")
    gm.run("foundry.applications.instances.get('bleedout-pairing').setPosition({ top: 0 })")
    expect(last).not_to_be_in_viewport()

    pairing_window(gm).get_by_label("Pairing string").hover()
    gm.page.mouse.wheel(0, 1000)

    expect(last).to_be_in_viewport()

    gm.run("""() => {
        const window = foundry.applications.instances.get("bleedout-pairing");
        window.template = () => {
            window.template = () => "After";
            window.refresh();
            return "Before";
        };
        window.refresh();
    }""")
    expect(pairing_window(gm).locator(".window-content")).to_have_text("After")
