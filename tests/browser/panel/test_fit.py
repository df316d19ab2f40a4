import pytest
from playwright.sync_api import expect

from tests.browser.axe import serious_findings
from tests.browser.panel.screen import ALDRIC, CLERIC, CRITICAL_BLOW, GOBLIN, HOSTILE, Screen, press
from tests.support.steps import add, hit

PHONE = {"width": 320, "height": 640}
LONG_NAME = "Sir Percival " * 15
SIDEWAYS = """panel => [...panel.shadowRoot.querySelectorAll(".frame, .scroller, .bulk, .waiting")]
    .filter(box => box.scrollWidth > box.clientWidth).map(box => box.className)"""


def tour(screen):
    """Opens every part of the panel, and yields with each on show."""
    page = screen.page
    press(screen.row("Aldric"), "Bleeding")
    press(screen.open("Aldric"), "Cure spell…")
    yield
    for section, ready in [("Overrule", "form"), ("Sheet", "form"), ("Odds", ".curve")]:
        expect(screen.open("Aldric", section).locator(ready).first).to_be_attached()
        yield
    page.keyboard.press("Escape")
    screen.select("Aldric", HOSTILE)
    press(screen.bulk, "Act")
    press(page, "Add")
    yield
    expect(screen.tab("Triage").get_by_role("button", name="Assign them")).to_be_visible()
    yield
    press(screen.tab("Downtime"), "Rest")
    expect(screen.report).to_be_visible()
    yield
    screen.tab("History").get_by_role("button", name="Undo…").first.click()
    expect(page.get_by_role("button", name="Confirm undo")).to_be_enabled()
    yield
    screen.tab("Settings").locator(".preset").last.click()
    expect(page.locator(".deadliness[aria-busy=false] table")).to_be_visible()
    yield
    press(page, "Change to Novus…")
    expect(page.get_by_role("button", name="Play Novus")).to_be_visible()
    yield


@pytest.fixture
def busy_world(birthright):
    birthright.command(
        add(["Aldric", LONG_NAME, "Doomed"], ALDRIC, player=True),
        add("Osric", CLERIC, player=True),
        add(HOSTILE, GOBLIN),
        CRITICAL_BLOW | {"who": "Aldric"},
        hit(9, who=[HOSTILE, LONG_NAME]),
        hit(50, 1, who="Doomed"),
    )


@pytest.mark.usefixtures("busy_world")
@pytest.mark.parametrize(
    "options",
    [{"color_scheme": "light"}, {"color_scheme": "dark", "viewport": PHONE}],
    ids=["light window", "dark phone"],
)
def test_no_screen_has_a_serious_finding_or_scrolls_sideways(visit, options):
    screen = visit(**options)
    for _ in tour(screen):
        assert serious_findings(screen.page) == []
        assert screen.page.locator("bleedout-panel").evaluate(SIDEWAYS) == []
        expect(screen.page.locator("img")).to_have_count(0)


@pytest.mark.usefixtures("busy_world")
def test_a_small_screen_shows_every_tab_and_a_patient_however_many_notices(birthright, visit):
    birthright.command(add(["Bran", "Cora"], ALDRIC, player=True))
    birthright.command(hit(50, 1, 1, who=["Bran", "Cora"]))
    screen = visit()
    page = screen.page
    for width, height in [(320, 568), (568, 320), (844, 390)]:
        page.set_viewport_size({"width": width, "height": height})
        tabs = page.get_by_role("tab").all()
        assert len({tab.bounding_box()["y"] for tab in tabs}) == 1
        for shown in [*tabs, page.locator(".line").first]:
            expect(shown).to_be_in_viewport(ratio=1)
        fold = page.get_by_role("button", name="would die")
        fold.click()
        expect(screen.waiting.get_by_role("button", name="Spare").first).to_be_in_viewport()
        fold.click()


def test_the_screens_before_the_panel_have_no_serious_finding(service, birthright, new_page):
    page = new_page()
    for address, heading in [(service.address, "Connect"), (service.pairing, "Open a world")]:
        page.goto(address)
        expect(page.get_by_role("heading", name=heading)).to_be_visible()
        assert serious_findings(page) == []


def test_it_is_run_from_the_keyboard_and_keeps_its_looks_and_life_when_popped_out(
    birthright, visit
):
    birthright.command(add("Aldric", ALDRIC), hit(1, who="Aldric"))
    screen = visit()
    page, name = screen.page, screen.names.first
    page.get_by_role("tab", name="Creatures").focus()
    for key, tab in [("ArrowLeft", "Settings"), ("ArrowRight", "Creatures")]:
        page.keyboard.press(key)
        expect(page.get_by_role("tab", name=tab, selected=True)).to_be_focused()

    name.press("Enter")
    page.get_by_role("button", name="Damage…", exact=True).press("Enter")
    expect(page.get_by_label("Amount", exact=True)).to_be_focused()
    page.keyboard.type("2\n")
    screen.expect_pools("Aldric", hp="5/8")
    expect(name).to_be_focused()
    page.keyboard.press("Escape")
    expect(name).to_have_attribute("aria-expanded", "false")

    # Typing never reaches the hotkeys of the page around it.
    page.evaluate("heard = []; addEventListener('keydown', ({ key }) => heard.push(key))")
    page.get_by_label("Find by name").press_sequentially("1 a")
    page.get_by_role("tab", name="History").press("b")
    assert page.evaluate("heard") == ["b"]
    page.get_by_label("Find by name").fill("")

    with screen.page.expect_popup() as opened:
        screen.page.locator("bleedout-panel").evaluate(
            "panel => open().document.body.append(panel)"
        )
    screen = Screen(opened.value)
    expect(screen.page.locator(".line")).to_have_css("display", "grid")
    screen.deal("Aldric", 2)
    screen.expect_pools("Aldric", hp="3/8")


def test_a_horde_is_drawn_a_page_at_a_time(birthright, visit):
    horde = [f"Goblin {number}" for number in range(1, 411)]
    birthright.command(add(horde, GOBLIN), hit(1, who=horde))
    screen = visit()
    expect(screen.names).to_have_count(200)
    screen.page.get_by_text("Show more (210 left)").click()
    expect(screen.names).to_have_count(400)
    screen.page.locator("[type=search]").fill("409")
    expect(screen.names).to_have_count(1)
    screen.deal("Goblin 409", 2)
    screen.expect_pools("Goblin 409", hp="2/5")
