import { ApplicationV2 } from "../applications/application.js";
import { element } from "../common/html.js";

/** A sign makes the entry a delta, unless "=" comes first. */
export function submitBar(token, text, name = "bar1") {
  const { attribute, type } = token.getBarAttribute(name);
  const value = Number(text.replace(/^=/, ""));
  return token.actor.modifyTokenAttribute(attribute, value, /^[+-]/.test(text), type === "bar");
}

const control = (label, icon, attributes = {}) =>
  element(
    "button.control-icon",
    { type: "button", "aria-label": label, ...attributes },
    element("img", { src: `icons/svg/${icon}.svg`, alt: "" }),
  );

export class TokenHUD extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "token-hud",
    tag: "form",
    classes: ["placeable-hud"],
    window: { frame: false, positioned: false },
    actions: {
      togglePalette() {
        this.paletteOpen = !this.paletteOpen;
        this.element.querySelector(".status-effects").classList.toggle("active", this.paletteOpen);
      },
      effect(_event, target) {
        this.actor.toggleStatusEffect(target.dataset.statusId, { overlay: false });
      },
    },
  };

  object;
  paletteOpen = false;

  get document() {
    return this.object?.document;
  }

  get actor() {
    return this.document?.actor;
  }

  async bind(token) {
    await this.render({ force: true, object: token });
  }

  /** The token is taken on in the render's own turn, after a close that was asked for before it. */
  async _preRender(_context, { object = this.object }) {
    this.object = object;
  }

  #barField(name, label) {
    const bar = this.document.getBarAttribute(name);
    const input = element("input", {
      type: "text",
      name,
      "aria-label": label,
      value: bar?.value,
      onchange: () => submitBar(this.document, input.value.trim(), name),
    });
    input.disabled = !bar?.editable;
    return element(`div.attribute.${name}`, {}, bar && input);
  }

  async _renderHTML() {
    const statuses = Object.values(CONFIG.statusEffects).filter((each) => each.hud !== false);
    return [
      element("div.col.left", {}, control("Target", "target"), control("Lock", "padlock")),
      element(
        "div.col.middle",
        {},
        this.#barField("bar2", "Bar 2"),
        this.#barField("bar1", "Bar 1"),
      ),
      element(
        "div.col.right",
        {},
        control("Assign Status Effects", "aura", { "data-action": "togglePalette" }),
        element(
          `div.palette.status-effects${this.paletteOpen ? ".active" : ""}`,
          {},
          ...statuses.map((status) => this.#statusToggle(status)),
        ),
        control("Toggle Combat State", "combat"),
      ),
    ];
  }

  #statusToggle({ id, name, img }) {
    return element(`img.effect-control${this.actor?.statuses.has(id) ? ".active" : ""}`, {
      src: img,
      alt: game.i18n.localize(name),
      loading: "lazy",
      "data-action": "effect",
      "data-status-id": id,
    });
  }

  _replaceHTML(columns, content) {
    content.replaceChildren(...columns);
    Object.assign(content.style, { left: `${this.document.x}px`, top: `${this.document.y}px` });
  }

  async _onFirstRender() {
    document.getElementById("hud").append(this.element);
  }

  _onClose() {
    this.object = undefined;
    this.paletteOpen = false;
  }
}
