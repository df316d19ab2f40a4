/** What tests do and see, by way of the same calls that Foundry's own screens make. */
import { element } from "./common/html.js";
import { getProperty, mergeObject } from "./common/objects.js";
import { loadedFaces } from "./game/roll.js";
import { ActorSheet } from "./screen/actor-sheet.js";
import { GRID } from "./screen/canvas.js";
import { openItemSheet } from "./screen/item-sheet.js";
import { submitBar } from "./screen/token-hud.js";

const SHEET = {
  hp: 8,
  temp: 0,
  str: 14,
  dex: 12,
  con: 14,
  size: "med",
  level: 1,
  fort: 2,
  heal: 0,
};

function find(uuid) {
  const found = fromUuidSync(uuid);
  if (!found) throw new Error(`There is no ${uuid}`);
  return found;
}

const actorOf = (who) => (find(who).documentName === "Token" ? find(who).actor : find(who));

function tokenOf(who) {
  const found = find(who);
  if (found.documentName === "Token") return found;
  const tokens = found._placedTokens({ linked: true });
  return tokens.find((token) => token.parent.isView) ?? tokens[0];
}

const combatantOf = (who) => game.combat.getCombatantsByToken(tokenOf(who))[0];

function nextSquare() {
  const count = canvas.scene.tokens.size;
  return { x: GRID * (2 + (count % 6) * 2), y: GRID * (1 + Math.floor(count / 6) * 2) };
}

async function dropToken(data, scene = canvas.scene) {
  const [token] = await scene.createEmbeddedDocuments("Token", [data]);
  return token.actor.uuid;
}

export const actions = {
  async makeActor(name, ownerId, given, data) {
    const sheet = { ...SHEET, npc: !ownerId, ...given };
    const source = {
      name,
      ownership: ownerId ? { [ownerId]: 3 } : {},
      prototypeToken: { actorLink: !sheet.npc, disposition: sheet.npc ? -1 : 1 },
    };
    mergeObject(source, standin.model.sample({ max: sheet.hp, ...sheet }));
    return (await Actor.create(mergeObject(source, data))).uuid;
  },

  async place(actor, { linked, ...data }) {
    const link = linked === undefined ? {} : { actorLink: linked };
    return dropToken(await find(actor).getTokenDocument({ ...nextSquare(), ...link, ...data }));
  },

  copyToken: (who, scene) =>
    dropToken({ ...tokenOf(who).toObject(), ...nextSquare() }, scene ? find(scene) : undefined),

  giveItem: async (who, data) =>
    (await actorOf(who).createEmbeddedDocuments("Item", [data]))[0].uuid,

  makeScene: async (name) => (await CONFIG.Scene.documentClass.create({ name })).uuid,

  async moveToken(who, sceneUuid, how) {
    const token = tokenOf(who);
    const data = token.toObject();
    const create = (options) =>
      token.constructor.create(data, { parent: find(sceneUuid), ...options });
    if (how === "delete first") await token.delete();
    const moved = await create({ keepId: how === "teleport" });
    if (how === "create first") await token.delete();
    else if (how === "teleport") await token.delete({ replacements: { [token.id]: moved.uuid } });
    return moved.actor.uuid;
  },

  async transform(who, source, preset) {
    const token = tokenOf(who);
    await standin.model.transform(actorOf(who), find(source), preset);
    return token.actor.uuid;
  },

  async revert(who) {
    const reverted = await actorOf(who).revertOriginalForm();
    return (reverted.actor ?? reverted).uuid;
  },

  async startCombat(everyone) {
    const combat = await Combat.create({ scene: canvas.scene.id, active: true });
    const combatants = everyone.map(tokenOf).map(({ id, actorId, hidden }, index) => {
      const initiative = 10 * (everyone.length - index);
      return { tokenId: id, sceneId: canvas.scene.id, actorId, hidden, initiative };
    });
    await combat.createEmbeddedDocuments("Combatant", combatants);
    await combat.startCombat();
    return combat.uuid;
  },
};

let toggling;

/** These resolve to nothing, since a document cannot be handed back to Python. */
const deeds = {
  update: (uuid, changes, options) => find(uuid).update(changes, options),
  delete: (uuid) => find(uuid).delete(),
  viewScene: (uuid) => find(uuid).view(),
  deleteToken: (who) => tokenOf(who).delete(),
  damage: (everyone, amount, options) =>
    standin.model.damage(everyone.map(actorOf), amount, options),
  heal: (who, amount) => standin.model.heal(actorOf(who), amount),
  typeOnBar: (who, text) => submitBar(tokenOf(who), text),
  rest: (who, long, options) => standin.model.rest(actorOf(who), long, options),
  rollDeathSave: (who) => standin.model.rollDeathSave(actorOf(who)),
  applyLastCard: (who) =>
    standin.model.applyCard(game.messages.filter((card) => card.isRoll).at(-1), actorOf(who)),
  /** Draws one of the token HUD's status controls in the page's corner, where nothing can cover it. */
  offerStatus(who, id) {
    const style = "inset: 0 auto auto 0; width: 9px; height: 9px; margin: 0";
    const attributes = { "data-status-id": id, popover: "manual", style };
    const control = document.body.appendChild(element("div.effect-control", attributes));
    control.showPopover();
    control.addEventListener("click", () => {
      control.remove();
      toggling = actorOf(who).toggleStatusEffect(id, { overlay: false });
    });
  },
  finishToggling: () => toggling,
  openSheet: (who) => new ActorSheet(actorOf(who)).render({ force: true }),
  openItemSheet: (uuid) => openItemSheet(find(uuid)),
  detachWindow: (id) => foundry.applications.instances.get(id).detachWindow(),
  combat: (method) => game.combat[method](),
  setInitiative: (who, value) => game.combat.setInitiative(combatantOf(who).id, value),
  advanceTime: (seconds) => game.time.advance(seconds),
  setSetting: (name, value) => game.settings.set(...name.split(/\.(.*)/, 2), value),
  loadDice: (faces) => loadedFaces.push(...faces),

  editSheet: (who, pools) => standin.model.editSheet(actorOf(who), pools),

  use(who, targets, thing, confirm) {
    deeds.target(targets);
    return standin.model.use(actorOf(who), { level: 1, ...thing }, confirm);
  },

  select(everyone) {
    canvas.tokens.releaseAll();
    for (const who of everyone) tokenOf(who).object.control({ releaseOthers: false });
  },

  target(everyone) {
    for (const token of [...game.user.targets]) token.setTarget(false);
    for (const who of everyone) tokenOf(who).object.setTarget(true, { releaseOthers: false });
  },

  setTheme(theme) {
    for (const node of [document.body, document.getElementById("interface")]) {
      node.classList.remove("theme-dark", "theme-light");
      node.classList.add(`theme-${theme}`);
    }
  },
};

for (const [name, deed] of Object.entries(deeds)) {
  actions[name] = async (...args) => {
    await deed(...args);
  };
}

export const sights = {
  tokenUuid: (who) => tokenOf(who).uuid,
  source: (uuid) => find(uuid).toObject(),
  pools: (who) => standin.model.pools(actorOf(who)),
  statuses: (who) => [...actorOf(who).statuses].sort(),
  isDefeated: (who) => combatantOf(who).defeated,

  get(uuid, path) {
    const value = getProperty(find(uuid), path) ?? null;
    return JSON.parse(
      JSON.stringify(value, (_key, each) => (each instanceof Set ? [...each] : each)),
    );
  },

  icons(who) {
    const drawn = document.querySelectorAll(`#board [data-uuid="${tokenOf(who).uuid}"] .effect`);
    return Array.from(drawn, (icon) => icon.alt).sort();
  },

  texts: (selector) =>
    Array.from(document.querySelectorAll(selector), (node) =>
      node.innerText.replace(/\s+/g, " ").trim(),
    ),
};
