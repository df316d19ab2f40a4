"""The served page as a GM drives it, and the creatures that the tests put on it."""

from playwright.sync_api import expect

HOSTILE = "<img src=x onerror=alert(1)>"

# 8 hit points and 14 wound points.
ALDRIC = {"hp": 8, "str": 16, "con": 12, "fort": 5}
# 5 hit points and 10 wound points.
GOBLIN = {"hp": 5}
CLERIC = {"hp": 20, "heal": 14}
# Dies at -(11 + 13) hit points.
NOVUS_HERO = {"hp": 30, "con": 13, "con_bonus": 1}
NOVUS_MEDIC = {"hp": 30, "first_aid": 12, "first_aid_ranks": 4}

# One lethal point; the survival roll of 15 against 11 passes, though not by 10.
CRITICAL_BLOW = {"do": "damage", "amount": 23, "dice": [10]}


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def fill(within, values):
    for label, value in values.items():
        field = within.get_by_label(label, exact=True)
        if value is True:
            field.check()
        else:
            field.fill(str(value))


def choose(within, name, option):
    within.get_by_role("combobox", name=name, exact=True).select_option(option)


def load_house_rules(within, content):
    with within.page.expect_file_chooser() as chooser:
        press(within, "Load a file…")
    chooser.value.set_files({"name": "rules.yaml", "mimeType": "text/plain", "buffer": content})


class Screen:
    def __init__(self, page):
        self.page = page
        self.names = page.locator(".creature .name")
        self.waiting = page.get_by_role("list", name="Waiting for you")
        self.bulk = page.get_by_role("region", name="Selection")
        self.report = page.get_by_role("region", name="What happened")
        self.latest = page.locator(".latest")
        self.trouble = page.locator(".trouble")

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()
        opened = self.page.get_by_role("tabpanel", name=name)
        expect(opened).to_be_visible()
        return opened

    def row(self, name):
        named = self.page.get_by_role("button", name=name, exact=True)
        return self.page.locator(".creature").filter(has=named)

    def unfold(self, group):
        self.page.locator(".divider").get_by_role("button", name=group).click()

    def open(self, name, section="Act"):
        row = self.row(name)
        if row.locator(".name").get_attribute("aria-expanded") == "false":
            press(row, name)
        press(row.get_by_role("group", name="Tools"), section)
        return row.locator(".drawer")

    def take(self, name, step, values=None):
        """Plays a step through its form."""
        drawer = self.open(name)
        press(drawer, f"{step}…")
        form = drawer.get_by_role("form", name=step)
        fill(form, values or {})
        press(form, step)
        expect(form).to_be_hidden()

    def deal(self, name, amount):
        field = self.page.get_by_label(f"Amount for {name}", exact=True)
        field.fill(str(amount))
        field.press("Enter")
        expect(field).to_have_value("")

    def select(self, *names):
        for name in names:
            self.page.get_by_label(f"Select {name}", exact=True).check()

    def entry(self, result):
        return self.page.locator(f".history > [data-seq='{result['seq']}']")

    def look_away(self):
        """Takes the pointer off the list, which then sorts itself."""
        self.page.mouse.move(0, 0)

    def expect_pools(self, name, **figures):
        for pool, text in figures.items():
            expect(self.row(name).locator(f"[data-pool={pool}] .figures")).to_have_text(text)

    def expect_chips(self, name, *chips):
        expect(self.row(name).locator(".chip")).to_have_text(list(chips))
