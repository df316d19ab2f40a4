"""From a hit on one page to its icon on another, beside a direct write of the same effect."""

from contextlib import ExitStack
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

from bleedout_bridge import BUILT
from tests.benchmarks.figures import Figure
from tests.browser.conftest import QUIET_FLAGS, chromium_path
from tests.standin.foundry import Foundry, eventually
from tests.support.service import BLEEDOUT, Service

NOW = "performance.timeOrigin + performance.now()"
WATCH = f"""(token) => {{
  window.iconDrawn = new Promise((resolve) => {{
    const observer = new MutationObserver(() => {{
      if (!document.querySelector(`#board [data-uuid="${{token}}"] .effect`)) return;
      resolve({NOW});
      observer.disconnect();
    }});
    observer.observe(document.querySelector("#board"), {{ childList: true, subtree: true }});
  }});
}}"""
HIT = f"(who) => {{ const at = {NOW}; standin.actions.damage([who], 5, {{}}); return at; }}"
WRITE = f"""([who, effects]) => {{
  const at = {NOW};
  fromUuidSync(who).createEmbeddedDocuments("ActiveEffect", effects);
  return at;
}}"""
ERASE = """(who) => fromUuidSync(who)
  .deleteEmbeddedDocuments("ActiveEffect", fromUuidSync(who).effects.map(({ id }) => id))
  .then(() => null)"""
EFFECTS = "(who) => fromUuidSync(who).effects.map((each) => ({ ...each.toObject(), flags: {} }))"
SETTLE_MS = 60


def milliseconds(actor, watcher, who, script, argument):
    watcher.page.wait_for_timeout(SETTLE_MS)
    watcher.page.evaluate(WATCH, watcher.token_uuid(who))
    start = actor.page.evaluate(script, argument)
    return watcher.page.evaluate("iconDrawn") - start


def hit_to_icon(folder, scale):
    with ExitStack() as exits:
        service = Service(folder / "browser", command=BLEEDOUT if scale >= 1 else None).start()
        exits.callback(service.close)
        chromium = exits.enter_context(sync_playwright()).chromium
        browser = chromium.launch(executable_path=chromium_path(), args=QUIET_FLAGS)
        world = Foundry(browser, BUILT / "module")
        exits.callback(world.close)
        gm, anna = world.join_gm(), world.join("Anna")
        gm.set_setting("dnd5e.bloodied", "none")
        gm.pair(service)
        # Five of his 8 points take him below half: a light wound, with its stagger and penalty.
        aldric, dummy = gm.add("Aldric", owner="Anna"), gm.add("Dummy", owner="Anna")
        eventually(lambda: aldric in service.connect(world.world).creatures, True)
        journal = service.connect(world.world)

        for who, actor, watcher in (("the GM", gm, anna), ("a player", anna, gm)):
            hits, writes = [], []
            for _ in range(max(2, int(100 * scale))):
                hits.append(milliseconds(actor, watcher, aldric, HIT, aldric))
                effects = watcher.run(EFFECTS, aldric)
                journal.ask(type="undo", seq=journal.history(limit=1)[0]["seq"])
                for seat in (gm, anna):
                    eventually(lambda seat=seat: (seat.hp(aldric), seat.icons(aldric)), (8, []))
                writes.append(milliseconds(actor, watcher, dummy, WRITE, [dummy, effects]))
                gm.run(ERASE, dummy)
            ours, direct = (quantiles(t, n=20, method="inclusive")[-1] for t in (hits, writes))
            what = f"a hit by {who} to its icon elsewhere, over a direct write: 95th percentile"
            medians = f"medians {median(hits):.3g} and {median(writes):.3g}"
            detail = f"{ours:.3g} ms to {direct:.3g} ms; {medians}"
            yield Figure(what, ours - direct, 8, " ms", detail)
