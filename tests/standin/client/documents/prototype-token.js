import { TokenDocument } from "./scene.js";

/** The stand-in's actors keep theirs as plain data. This is for what its configuration asks of one. */
export class PrototypeToken {
  constructor(data, { parent }) {
    Object.assign(this, data, { actor: parent });
  }

  getBarAttribute(...args) {
    return TokenDocument.prototype.getBarAttribute.call(this, ...args);
  }
}
