/** An item's sheet, with nothing on it but the tab of details that the three d20 systems have. */
import { ApplicationV2 } from "../applications/application.js";
import { Hooks } from "../common/hooks.js";
import { element } from "../common/html.js";

class ItemWindow extends ApplicationV2 {
  static DEFAULT_OPTIONS = { tag: "form", classes: ["sheet", "item"], window: { title: "Item" } };

  constructor(document) {
    super();
    this.document = document;
  }

  get isEditable() {
    return this.document.isOwner;
  }

  async _renderHTML() {
    return element("section.tab.details", { "data-tab": "details" }, this.document.name);
  }

  _replaceHTML(tab, content) {
    content.replaceChildren(tab);
  }
}

class DocumentSheetV2 extends ItemWindow {}

/** pf1's and D35E's are of the older kind, whose hook is given a jQuery list. */
export async function openItemSheet(item) {
  if (game.system.id === "dnd5e") return new DocumentSheetV2(item).render({ force: true });
  const sheet = await new ItemWindow(item).render({ force: true });
  Hooks.callAll("renderItemSheet", sheet, [sheet.element], {});
  return sheet;
}
