import { Collection } from "../common/collection.js";
import * as fields from "../common/fields.js";
import { Document } from "./document.js";

export const ROLES = { NONE: 0, PLAYER: 1, TRUSTED: 2, ASSISTANT: 3, GAMEMASTER: 4 };

export class User extends Document {
  static documentName = "User";
  active = false;
  targets = new Set();

  static defineSchema() {
    return {
      name: fields.requiredString(),
      role: fields.number(ROLES.PLAYER),
      color: fields.string(),
      character: fields.id(),
    };
  }

  get isGM() {
    return this.hasRole("ASSISTANT");
  }

  get isSelf() {
    return this.id === game.userId;
  }

  get isActiveGM() {
    return this === game.users.activeGM;
  }

  get character() {
    return game.actors.get(this._source.character) ?? null;
  }

  get viewedScene() {
    if (!this.active) return null;
    return (this.isSelf ? canvas.scene : game.scenes.active)?.id ?? null;
  }

  hasRole(role) {
    return this.role >= (ROLES[role] ?? role);
  }

  _initializeField(key, value) {
    if (key !== "character") this[key] = value;
  }
}

export class Users extends Collection {
  get activeGM() {
    const present = this.filter((user) => user.active && user.isGM);
    return present.sort((a, b) => b.role - a.role || (a.id > b.id ? 1 : -1))[0] ?? null;
  }

  get players() {
    return this.filter((user) => !user.isGM);
  }
}
