import { Hooks } from "../common/hooks.js";
import { element } from "../common/html.js";
import { Fixture } from "./fixture.js";

const tool = (name, title, icon, order) => ({ name, title, icon: `fa-solid fa-${icon}`, order });

/** Modules are asked for their buttons once, and again only on a render with `reset`. */
export class SceneControls extends Fixture {
  static DEFAULT_OPTIONS = { id: "scene-controls", tag: "aside" };

  async _renderHTML(_context, { reset }) {
    if (reset || !this.controls) {
      const tools = {
        select: tool("select", "Select Tokens", "expand", 1),
        target: tool("target", "Select Targets", "bullseye", 2),
        ruler: tool("ruler", "Measure Distance", "ruler", 3),
      };
      this.controls = {
        tokens: {
          ...tool("tokens", "Token Controls", "user-large", 1),
          tools,
          activeTool: "select",
        },
        notes: { ...tool("notes", "Journal Notes", "bookmark", 2), tools: {} },
      };
      Hooks.callAll("getSceneControlButtons", this.controls);
    }
    return [
      this.#menu("layers", "control", this.controls),
      this.#menu("tools", "tool", this.controls.tokens.tools),
    ];
  }

  #menu(id, kind, entries) {
    const shown = Object.values(entries).filter((each) => each.visible !== false);
    const button = (entry) =>
      element("button", {
        type: "button",
        class: `control ui-control ${kind} icon ${entry.icon}`,
        [`data-${kind}`]: entry.name,
        "aria-label": game.i18n.localize(entry.title),
        "aria-pressed": String(["tokens", "select"].includes(entry.name)),
        onclick: (event) => entry.onChange?.(event, true),
      });
    const items = shown
      .sort((a, b) => a.order - b.order)
      .map((each) => element("li", {}, button(each)));
    return element("menu", { id: `scene-controls-${id}` }, ...items);
  }
}
