/** The list of players, the combat tracker, the chat log and the settings' menu buttons. */
import { element } from "../common/html.js";
import { Fixture } from "./fixture.js";

export class Players extends Fixture {
  static DEFAULT_OPTIONS = { id: "players", tag: "aside" };

  async _renderHTML() {
    const row = ({ id, color, name, isGM }) =>
      element(
        "li.player",
        { "data-user-id": id, style: `--player-color: ${color}` },
        element("span.player-name", {}, isGM ? `${name} [GM]` : name),
      );
    const rows = game.users.filter((user) => user.active).map(row);
    return [element("div", { id: "players-active" }, element("ol.players-list", {}, ...rows))];
  }
}

export class CombatTracker extends Fixture {
  static DEFAULT_OPTIONS = {
    id: "combat",
    tag: "section",
    actions: {
      previousTurn: () => game.combat.previousTurn(),
      nextTurn: () => game.combat.nextTurn(),
      endCombat: () => game.combat.delete(),
      async toggleDefeated(_event, target) {
        const { combatantId } = target.closest("[data-combatant-id]").dataset;
        const combatant = this.viewed.combatants.get(combatantId);
        const defeated = !combatant.isDefeated;
        await combatant.update({ defeated });
        const status = CONFIG.specialStatusEffects.DEFEATED;
        await combatant.actor?.toggleStatusEffect(status, { overlay: true, active: defeated });
      },
    },
  };

  get viewed() {
    return game.combat;
  }

  async _renderHTML() {
    const { combat } = game;
    if (!combat) return [];
    const row = (each) =>
      element(
        `li.combatant${each === combat.combatant ? ".active" : ""}${each.isDefeated ? ".defeated" : ""}`,
        { "data-combatant-id": each.id },
        element("span.name", {}, each.name),
        game.user.isGM &&
          element("button.combatant-control.fa-solid.fa-skull", {
            type: "button",
            "aria-label": "Mark Defeated",
            "data-action": "toggleDefeated",
          }),
        element("span.token-initiative", {}, String(each.initiative ?? "")),
      );
    const button = (action, label) =>
      element("button", { type: "button", "data-action": action }, label);
    const rows = combat.turns.filter((each) => game.user.isGM || !each.hidden).map(row);
    return [
      element("h2.encounter-title", {}, combat.started ? `Round ${combat.round}` : "Not Started"),
      element("ol.combat-tracker", { tabindex: 0 }, ...rows),
      game.user.isGM &&
        element(
          "nav.combat-controls",
          { "aria-label": "Combat" },
          button("previousTurn", "Previous Turn"),
          button("endCombat", "End Combat"),
          button("nextTurn", "Next Turn"),
        ),
    ];
  }
}

/** The log is always light, whatever the theme around it. */
export class ChatLog extends Fixture {
  static DEFAULT_OPTIONS = { id: "chat", tag: "section" };
  #log = element("ol.chat-log.themed.theme-light", { tabindex: 0 });

  async _renderHTML() {
    for (const message of game.messages) await this.updateMessage(message);
    return [this.#log];
  }

  async updateMessage(message) {
    const card = game.messages.has(message.id) && message.visible && (await message.renderHTML());
    const old = this.#log.querySelector(`[data-message-id="${message.id}"]`);
    if (!card) old?.remove();
    else if (old) old.replaceWith(card);
    else this.#log.append(card);
    requestAnimationFrame(() => this.#log.scrollTo(0, this.#log.scrollHeight));
  }
}

export class Settings extends Fixture {
  static DEFAULT_OPTIONS = { id: "settings", tag: "section" };

  async _renderHTML() {
    const button = ({ key, label, icon, type: Menu }) =>
      element(
        "button",
        { type: "button", "data-key": key, onclick: () => new Menu().render(true) },
        element("i", { class: icon, inert: "" }),
        game.i18n.localize(label),
      );
    return [...game.settings.menus.values()]
      .filter((menu) => game.user.isGM || !menu.restricted)
      .map(button);
  }
}
