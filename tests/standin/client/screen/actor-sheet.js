/** The part of an actor's sheet that lists conditions and effects, marked up as the systems do. */
import { ApplicationV2 } from "../applications/application.js";
import { DialogV2 } from "../applications/dialog.js";
import { Hooks } from "../common/hooks.js";
import { element } from "../common/html.js";

const button = (label, attributes) => element("button", { type: "button", ...attributes }, label);

export class ActorSheet extends ApplicationV2 {
  static DEFAULT_OPTIONS = { classes: ["sheet"], window: { title: "Sheet" } };

  constructor(actor) {
    super();
    this.actor = actor;
  }

  /** Foundry v14 moves the element into a window of its own, which shares this page's `game`. */
  async detachWindow() {
    const detached = window.open("", this.id, "popup,width=600,height=600");
    Hooks.callAll("openDetachedWindow", this.id, detached);
    detached.document.body.append(detached.document.adoptNode(this.element));
  }

  async _renderHTML() {
    const statuses = Object.values(CONFIG.statusEffects);
    return [
      element("div.conditions", {}, ...statuses.map((status) => this.#condition(status))),
      element("ol.effects", {}, ...this.actor.effects.map((effect) => this.#row(effect))),
    ];
  }

  _replaceHTML(parts, content) {
    content.replaceChildren(...parts);
  }

  /** D35E has a checkbox for each of its own conditions. dnd5e and pf1 have a toggle. */
  #condition({ id, name }) {
    const checked = this.actor.system.attributes?.conditions?.[id];
    if (checked === undefined) {
      const onclick = () => this.actor.toggleStatusEffect(id, {});
      return button(name, { "data-condition-id": id, onclick });
    }
    const onchange = ({ target }) => this.actor.update({ [target.name]: target.checked });
    const field = { type: "checkbox", name: `system.attributes.conditions.${id}` };
    return element("label", {}, element("input", { ...field, checked, onchange }), name);
  }

  #row(effect) {
    const oncontextmenu = (event) => {
      event.preventDefault();
      this.#openMenu(effect);
    };
    const onclick = () => effect.update({ disabled: !effect.disabled });
    const attributes = { "data-effect-id": effect.id, oncontextmenu };
    return element(
      "li.effect",
      attributes,
      effect.name,
      button("Toggle", { "data-action": "toggle", onclick }),
    );
  }

  /** As in dnd5e, the menu is outside the row, and its Delete asks first. */
  #openMenu(effect) {
    const onclick = async () => {
      menu.remove();
      await DialogV2.confirm({ yes: { callback: () => effect.delete() } });
    };
    const menu = element("nav", { id: "context-menu" }, button("Delete", { onclick }));
    this.window.content.append(menu);
  }
}
