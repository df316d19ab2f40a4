/** `game`, and the order in which its parts come to exist. */
import { OTHER_MODULES } from "../../modules/index.js";
import { Collection } from "../common/collection.js";
import { Hooks } from "../common/hooks.js";
import { element } from "../common/html.js";
import { handleOperation } from "../documents/responses.js";
import { Users } from "../documents/user.js";
import { drawScreen } from "../screen/screen.js";
import { ClientKeybindings } from "./keybindings.js";
import { Localization } from "./localization.js";
import { ClientSettings } from "./settings.js";
import { listen } from "./socket.js";
import { GameTime } from "./time.js";

const BUILDS = { 13: 351, 14: 367 };
const WORLD_DOCUMENTS = {
  users: "User",
  items: "Item",
  actors: "Actor",
  tables: "RollTable",
  scenes: "Scene",
  combats: "Combat",
  messages: "ChatMessage",
};

async function loadStyles({ id, styles = [] }) {
  const rules = styles.map(({ src }) => `@import "modules/${id}/${src}" layer(modules);`);
  const sheet = element("style", {}, rules.join("\n"));
  await new Promise((resolve) => {
    sheet.onload = sheet.onerror = resolve;
    document.head.append(sheet);
  });
}

export class Game {
  ready = false;
  collections = new Collection();
  i18n = new Localization();
  keybindings = new ClientKeybindings();
  settings = new ClientSettings();
  clipboard = { copyPlainText: (text) => navigator.clipboard.writeText(text) };

  constructor({ generation, world, modules, userId }, system) {
    this.version = `${generation}.${BUILDS[generation]}`;
    this.release = { generation, build: BUILDS[generation], version: this.version };
    this.world = { id: world, title: "The Old Road", system: system.id };
    this.modules = new Collection(modules.map((each) => [each.id, { ...each, active: true }]));
    Object.assign(this, { system, userId });
  }

  get user() {
    return this.users?.get(this.userId) ?? null;
  }

  get combat() {
    return this.combats?.find((combat) => combat.isActive) ?? null;
  }

  async start({ documents, activeUsers }) {
    this.#load("Setting", documents.settings);
    this.time = new GameTime();
    const tracker = { scope: "world", default: { skipDefeated: false } };
    this.settings.register("core", "combatTrackerConfig", tracker);
    const styles = Promise.all(this.modules.map(loadStyles));
    for (const { id, esmodules = [] } of this.modules) {
      for (const path of esmodules) await import(new URL(`modules/${id}/${path}`, location).href);
    }
    for (const { id, version } of this.modules) OTHER_MODULES[id]?.(version);

    Hooks.callAll("init");
    const english = ({ id, languages = [] }) =>
      languages.filter(({ lang }) => lang === "en").map(({ path }) => `modules/${id}/${path}`);
    await this.i18n.initialize(this.modules.contents.flatMap(english));
    Hooks.callAll("i18nInit");
    this.keybindings.initialize();

    for (const [name, kind] of Object.entries(WORLD_DOCUMENTS)) {
      this[name] = this.#load(kind, documents[name]);
    }
    for (const id of activeUsers) this.users.get(id).active = true;
    Object.defineProperty(this.combats, "active", { get: () => this.combat ?? undefined });
    Object.defineProperties(this.scenes, {
      active: { get: () => this.scenes.find((scene) => scene.active) },
      viewed: { get: () => canvas.scene },
      current: { get: () => canvas.scene ?? this.scenes.active },
    });
    Hooks.callAll("setup");

    await styles;
    await drawScreen();
    listen((message) => this.#hear(message));
    this.ready = true;
    Hooks.callAll("ready");
  }

  #load(kind, sources) {
    const collection = kind === "User" ? new Users() : new Collection();
    this.collections.set(kind, collection);
    for (const source of sources) {
      collection.set(source._id, new CONFIG[kind].documentClass(source, { stored: true }));
    }
    return collection;
  }

  #hear(message) {
    if (message.type === "operation") return handleOperation(message);
    const user = this.users.get(message.userId);
    if (user.active === message.active) return;
    user.active = message.active;
    ui.players.render();
    Hooks.callAll("userConnected", user, message.active);
  }
}
