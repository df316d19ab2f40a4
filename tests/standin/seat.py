"""One user's tab, and what a person does there. `who` is the uuid of an actor or of its token."""

from contextlib import contextmanager

from tests.standin.database import new_id

PATIENCE_SECONDS = 30
FAULT_MARK = "Foundry VTT | "
ACT = """async ([action, rest, waits]) => {
    const acting = standin.actions[action](...rest);
    const result = waits ? await acting : null;
    await standin.ping();
    return result;
}"""
# Playwright's own wait would first send the page a third of a megabyte of script.
UNTIL = """async ([script, argument, seconds]) => {
    const read = new Function(`return (${script})`);
    const deadline = performance.now() + seconds * 1000;
    const holds = () => {
        standin.runFrame();
        const found = read();
        return typeof found === "function" ? found(argument) : found;
    };
    while (!(await holds())) {
        if (performance.now() > deadline) throw new Error(`Never true of ${argument}: ${script}`);
        await new Promise((later) => setTimeout(later, 20));
    }
}"""


class Seat:
    def __init__(self, foundry, name, context):
        self.foundry, self.name, self.context = foundry, name, context
        self.user_id = foundry.users[name]
        self.tab = new_id()
        self.holding = 0
        self.is_open = False
        self._is_drawn = not foundry.drawn_on_demand
        foundry.seats.append(self)
        self.bare_page = context.new_page()
        self.bare_page.on("pageerror", lambda error: self._fault(error.stack or error.message))
        self.bare_page.on("console", self._read_console)
        self.open()

    @property
    def page(self):
        """To look at and click. Where the world is `drawn_on_demand`, this is the demand."""
        self.set_drawn(True)
        return self.bare_page

    def set_drawn(self, drawn):
        if self.is_open and drawn != self._is_drawn:
            self.bare_page.evaluate("(drawn) => standin.setDrawn(drawn)", drawn)
        self._is_drawn = drawn

    def open(self):
        """Opens the game, or opens it again after `close`, with this browser's storage."""
        query = f"user={self.user_id}&tab={self.tab}{'' if self._is_drawn else '&undrawn'}"
        self.bare_page.goto(f"{self.foundry.address}/game?{query}")
        self._await_ready()

    def reload(self):
        self.bare_page.reload()
        self._await_ready()

    def close(self):
        """Leaves the game but keeps the tab, in which it loads again far more cheaply."""
        self.is_open = False
        self.bare_page.goto("about:blank")

    def new_tab(self):
        return Seat(self.foundry, self.name, self.context)

    def run(self, script, argument=None):
        """Evaluates JavaScript here, then lets every page hear what came of it."""
        result = self.bare_page.evaluate(script, argument)
        self.foundry.catch_up()
        return result

    def until(self, script, argument=None, seconds=PATIENCE_SECONDS):
        self.bare_page.evaluate(UNTIL, [script, argument, seconds])

    def pair(self, service, ruleset="birthright"):
        """Returns when every browser has the manifest, which says what to capture of a hit."""
        self.run(
            "([pairing, ruleset]) => game.modules.get('bleedout').api.pair(pairing, ruleset)",
            [service.pairing, ruleset],
        )
        self.until("game.settings.get('bleedout', 'manifest').name")
        self.foundry.tell_others(self)

    def make_actor(self, name, owner=None, data=None, **sheet):
        owner_id = owner and self.foundry.add_user(owner)
        return self._do("makeActor", name, owner_id, sheet, data or {})

    def place(self, actor, **token):
        """Drops an actor on the map. Returns the uuid of that token's actor."""
        return self._do("place", actor, token)

    def add(self, name, **details):
        return self.place(self.make_actor(name, **details))

    def copy_token(self, who, scene=None):
        return self._do("copyToken", who, scene)

    def make_scene(self, name):
        return self._do("makeScene", name)

    def view_scene(self, scene):
        self._do("viewScene", scene)

    def move_token(self, who, scene, how="teleport"):
        """Returns the uuid of the new token's actor.

        A "teleport", as by a region or by cut and paste, names the new token as it deletes the old.
        Macros and modules do not, and "create first" or "delete first".
        """
        return self._do("moveToken", who, scene, how)

    def transform(self, who, source, preset="wildshape"):
        """dnd5e's "wildshape", "polymorph" or "own-pool". Returns the uuid of the token's actor."""
        return self._do("transform", who, source, preset)

    def revert(self, who):
        """Returns the uuid of the actor that is back in its own form."""
        return self._do("revert", who)

    def delete_token(self, who):
        self._do("deleteToken", who)

    def update(self, uuid, changes, **options):
        self._do("update", uuid, changes, options)

    def delete(self, uuid):
        self._do("delete", uuid)

    def damage(self, who, amount, **options):
        """The system's own damage button, on one creature or a list of them."""
        self._do("damage", who if isinstance(who, list) else [who], amount, options)

    def heal(self, who, amount):
        self._do("heal", who, amount)

    def type_on_bar(self, who, text):
        """As typed in the token HUD: "-5" and "+5" are deltas, "5" and "=-5" new values."""
        self._do("typeOnBar", who, text)

    def edit_sheet(self, who, **pools):
        """Types over `hp`, `temp` or `max` on the actor's sheet."""
        self._do("editSheet", who, pools)

    def rest(self, who, long=True, **options):
        self._do("rest", who, long, options)

    def roll_death_save(self, who, *faces):
        """As on a dnd5e sheet."""
        self.load_dice(*faces)
        self._do("rollDeathSave", who)

    def attack(self, who, targets=(), confirm=True):
        self._do("use", who, list(targets), {"kind": "weapon", "name": "Longsword"}, confirm)

    def cast(self, who, spell, targets=(), confirm=True, **details):
        self._do("use", who, list(targets), {"kind": "spell", "name": spell, **details}, confirm)

    def give_item(self, who, data):
        """Returns its uuid. `cast` uses the item of the name that it is given, if there is one."""
        return self._do("giveItem", who, data)

    def open_item_sheet(self, item):
        self._do("openItemSheet", item)
        return self.page.locator(".application.sheet.item")

    def apply_last_card(self, who):
        """Presses the apply button of the latest damage or healing roll in chat."""
        self._do("applyLastCard", who)

    def toggle_status(self, who, status):
        """A real click on that status, as in the token HUD."""
        self._do("offerStatus", who, status)
        self.page.mouse.click(4, 4)
        self._do("finishToggling")

    def toggle_defeated(self, name):
        """A click on the skull beside that name in the combat tracker."""
        row = self.page.locator("#combat .combatant", has_text=name)
        row.get_by_role("button", name="Mark Defeated").click()

    def open_sheet(self, who, detached=False):
        """The sheet's conditions and effects as they are now. v14 can give it its own window."""
        self._do("openSheet", who)
        sheet = self.page.locator(".application.sheet")
        if not detached:
            return sheet
        with self.page.expect_popup() as popup:
            self._do("detachWindow", sheet.get_attribute("id"))
        return popup.value.locator(".application.sheet")

    def select(self, *who):
        self._do("select", who)

    def target(self, *who):
        self._do("target", who)

    def start_combat(self, *who):
        """They act in the order given. Returns the combat's uuid."""
        return self._do("startCombat", who)

    def next_turn(self):
        self._do("combat", "nextTurn")

    def previous_turn(self):
        self._do("combat", "previousTurn")

    def next_round(self):
        self._do("combat", "nextRound")

    def previous_round(self):
        self._do("combat", "previousRound")

    def end_combat(self):
        self._do("combat", "delete")

    def set_initiative(self, who, value):
        self._do("setInitiative", who, value)

    def advance_time(self, seconds):
        self._do("advanceTime", seconds)

    def set_setting(self, name, value):
        self._do("setSetting", name, value)

    def load_dice(self, *faces):
        """The next dice rolled in this tab show these faces."""
        self._do("loadDice", faces)

    def set_theme(self, theme):
        self._do("setTheme", theme)

    def open_hud(self, who):
        self.token(who).click(button="right")
        return self.page.locator("#token-hud")

    def token(self, who):
        return self.page.locator(f'#board [data-uuid="{self.token_uuid(who)}"]')

    def token_uuid(self, who):
        return self._see("tokenUuid", who)

    def get(self, uuid, path):
        """A prepared value of any document, such as "system.abilities.str.mod"."""
        return self._see("get", uuid, path)

    def source(self, uuid):
        return self._see("source", uuid)

    def pools(self, who):
        return self._see("pools", who)

    def hp(self, who):
        return self.pools(who)["hp"]

    def icons(self, who):
        """The sorted names of the effects that are drawn on the token."""
        return self._see("icons", who)

    def statuses(self, who):
        return self._see("statuses", who)

    def is_defeated(self, who):
        """The combatant's stored mark."""
        return self._see("isDefeated", who)

    def cards(self):
        """The text of each chat message, as this user sees it."""
        self.set_drawn(True)
        return self._see("texts", "#chat .chat-message .message-content")

    def notifications(self):
        return self._see("texts", "#notifications .notification")

    def world_time(self):
        return self.bare_page.evaluate("game.time.worldTime")

    def received(self):
        """All that the server has ever sent to this user's browsers, as one JSON text."""
        return "\n".join(self.foundry.server.received[self.name])

    @contextmanager
    def held(self, what="replies"):
        """Holds back this tab's "replies" or "requests". Its actions meanwhile do not wait."""
        server = self.foundry.server
        server.call(server.hold, self.tab, what)
        self.holding += 1
        try:
            yield
        finally:
            self.holding -= 1
            server.call(server.release, self.tab, what)
        self.foundry.catch_up()

    def _do(self, action, *arguments):
        result = self.bare_page.evaluate(ACT, [action, list(arguments), not self.holding])
        self.foundry.tell_others(self)
        return result

    def _see(self, sight, *arguments):
        script = "([sight, rest]) => standin.sights[sight](...rest)"
        return self.bare_page.evaluate(script, [sight, list(arguments)])

    def _await_ready(self):
        self.bare_page.evaluate("standin.started.then(standin.ping)")
        self.is_open = True
        self.foundry.tell_others(self)

    def _read_console(self, message):
        if message.type in ("error", "warning") and message.text.startswith(FAULT_MARK):
            self._fault(message.text.removeprefix(FAULT_MARK))

    def _fault(self, text):
        self.foundry.faults.append(f"{self.name}: {text}")
