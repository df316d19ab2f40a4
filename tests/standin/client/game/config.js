import { ActiveEffect, SHOW_ICON } from "../documents/active-effect.js";
import { Actor, Item } from "../documents/actor.js";
import { ChatMessage } from "../documents/chat-message.js";
import { Combat, Combatant } from "../documents/combat.js";
import { OWNERSHIP } from "../documents/document.js";
import { RollTable } from "../documents/roll-table.js";
import { Scene, TokenDocument } from "../documents/scene.js";
import { ROLES, User } from "../documents/user.js";
import { Roll } from "./roll.js";
import { Setting } from "./settings.js";

export const documents = {
  ActiveEffect,
  Actor,
  ChatMessage,
  Combat,
  Combatant,
  Item,
  RollTable,
  Scene,
  Setting,
  TokenDocument,
  User,
};

const CORE_STATUSES = [
  ["dead", "Dead", "skull"],
  ["unconscious", "Unconscious", "unconscious"],
  ["sleep", "Asleep", "sleep"],
  ["stun", "Stunned", "daze"],
  ["prone", "Prone", "falling"],
  ["restrain", "Restrained", "net"],
  ["paralysis", "Paralyzed", "paralysis"],
  ["blind", "Blind", "blind"],
  ["deaf", "Deaf", "deaf"],
  ["fear", "Frightened", "terror"],
  ["bleeding", "Bleeding", "blood"],
  ["poison", "Poisoned", "poison"],
  ["regen", "Regenerating", "regen"],
  ["degen", "Degenerating", "degen"],
  ["invisible", "Invisible", "invisible"],
  ["upgrade", "Upgrade", "upgrade"],
  ["downgrade", "Downgrade", "downgrade"],
];

export const status = ([id, name, icon]) => ({ id, name, img: `icons/svg/${icon}.svg` });

/** Version 14's list is still an array, but can also be read and written by id. */
function keyedById(list) {
  const isId = (key) => typeof key === "string" && !(key in list) && !/^\d+$/.test(key);
  const indexOf = (id) => list.findIndex((each) => each.id === id);
  return new Proxy(list, {
    get: (_list, key) => (isId(key) ? list[indexOf(key)] : list[key]),
    has: (_list, key) => key in list || indexOf(key) >= 0,
    set(_list, key, value) {
      if (!isId(key)) list[key] = value;
      else list[indexOf(key) < 0 ? list.length : indexOf(key)] = value;
      return true;
    },
  });
}

export function makeConfig(generation) {
  let statusEffects;
  const config = {
    Dice: { rolls: [Roll] },
    queries: {},
    specialStatusEffects: { DEFEATED: "dead", INVISIBLE: "invisible", BLIND: "blind" },
    time: { roundTime: 0, turnTime: 0 },
    get statusEffects() {
      return statusEffects;
    },
    set statusEffects(list) {
      statusEffects = generation >= 14 ? keyedById([...list]) : list;
    },
  };
  config.statusEffects = CORE_STATUSES.map(status);
  for (const documentClass of Object.values(documents)) {
    config[documentClass.documentName] = { documentClass, dataModels: {} };
  }
  return config;
}

export const makeConstants = (generation) => ({
  CHAT_MESSAGE_STYLES: { OTHER: 0, OOC: 1, IC: 2, EMOTE: 3 },
  DOCUMENT_OWNERSHIP_LEVELS: OWNERSHIP,
  KEYBINDING_PRECEDENCE: { PRIORITY: 0, NORMAL: 1, DEFERRED: 2 },
  TOKEN_DISPLAY_MODES: { NONE: 0, CONTROL: 10, OWNER_HOVER: 20, HOVER: 30, OWNER: 40, ALWAYS: 50 },
  TOKEN_DISPOSITIONS: { SECRET: -2, HOSTILE: -1, NEUTRAL: 0, FRIENDLY: 1 },
  USER_ROLES: ROLES,
  ...(generation >= 14
    ? { ACTIVE_EFFECT_SHOW_ICON: SHOW_ICON }
    : {
        ACTIVE_EFFECT_MODES: {
          CUSTOM: 0,
          MULTIPLY: 1,
          ADD: 2,
          DOWNGRADE: 3,
          UPGRADE: 4,
          OVERRIDE: 5,
        },
      }),
});
