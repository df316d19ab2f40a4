import { instances } from "../applications/application.js";
import { observers } from "../documents/responses.js";
import { Notifications } from "./notifications.js";
import { SceneControls } from "./scene-controls.js";
import { ChatLog, CombatTracker, Players, Settings } from "./sidebar.js";

function tokensShowing(changed) {
  if (changed.documentName === "Token") return [changed];
  if (changed.documentName === "Actor") return changed._placedTokens();
  return changed.parent ? tokensShowing(changed.parent) : [];
}

function redraw(kind, documents) {
  const tokens = new Set(documents.flatMap(tokensShowing).filter((token) => token.parent.isView));
  canvas.tokens._redraw(tokens);
  if (kind === "ChatMessage") for (const message of documents) ui.chat.updateMessage(message);
  if (["Combat", "Combatant", "ActiveEffect"].includes(kind)) ui.combat.render();
}

function dismiss() {
  const windows = [...instances.values()].filter((each) => each.options.window.frame);
  for (const each of windows) each.close();
  if (!windows.length) canvas.tokens.releaseAll();
  return true;
}

export async function drawScreen() {
  const fixtures = {
    controls: new SceneControls(),
    players: new Players(),
    combat: new CombatTracker(),
    chat: new ChatLog(),
    settings: new Settings(),
  };
  Object.assign(ui, fixtures, { notifications: new Notifications() });
  await Promise.all(Object.values(fixtures).map((each) => each.render({ force: true })));
  canvas.draw(game.scenes.active);
  observers.push(redraw);

  // Tab cycles through tokens and Space pauses the game, so neither reaches a loose button.
  const coreKeys = { Escape: dismiss, Tab: () => true, Space: () => game.user.isGM };
  for (const [key, onDown] of Object.entries(coreKeys)) {
    game.keybindings.actions.set(`core.${key}`, { editable: [], uneditable: [{ key }], onDown });
  }
  const board = document.getElementById("board");
  board.addEventListener("click", ({ target }) => target === board && canvas.tokens.releaseAll());
  document.getElementById("stand-in").textContent =
    `Stand-in for Foundry v${game.release.generation} · ${game.system.title}`;
}
