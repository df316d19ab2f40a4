/** The map. Foundry paints it with WebGL; here each token is an element that tests can read. */
import { Hooks } from "../common/hooks.js";
import { element } from "../common/html.js";
import { TokenHUD } from "./token-hud.js";

export const GRID = 72;

function effectIcon({ img, name, overlay }) {
  return element(`img.effect${overlay ? ".overlay" : ""}`, { src: img, alt: name, title: name });
}

function attributeBar(name, { type, value, max }) {
  if (type !== "bar") return new Text();
  const share = max > 0 ? Math.clamp(value / max, 0, 1) : 0;
  const style = `width: ${share * 100}%; background: hsl(${share * 110} 70% 45%)`;
  return element(`div.bar.${name}`, { title: `${value} / ${max}` }, element("div", { style }));
}

class Token {
  #parts = new Map();
  controlled = false;
  renderFlags = { set: () => this._draw() };

  constructor(source) {
    this.document = source;
    this.node = element("div.token", {
      "data-uuid": source.uuid,
      onclick: (event) => this.control({ releaseOthers: !event.shiftKey }),
      oncontextmenu: (event) => {
        event.preventDefault();
        if (this.control({ releaseOthers: !this.controlled })) canvas.tokens.hud.bind(this);
      },
    });
  }

  get id() {
    return this.document.id;
  }

  get name() {
    return this.document.name;
  }

  get actor() {
    return this.document.actor;
  }

  get isOwner() {
    return this.document.isOwner;
  }

  get center() {
    return { x: this.document.x + GRID / 2, y: this.document.y + GRID / 2 };
  }

  control({ releaseOthers = true } = {}) {
    if (releaseOthers)
      for (const other of canvas.tokens.controlled) if (other !== this) other.release();
    if (this.isOwner) this._setControlled(true);
    return this.controlled;
  }

  release() {
    if (canvas.tokens.hud.object === this) canvas.tokens.hud.close();
    this._setControlled(false);
  }

  setTarget(targeted = true, { releaseOthers = true } = {}) {
    if (targeted && releaseOthers)
      for (const other of [...game.user.targets]) other.setTarget(false);
    game.user.targets[targeted ? "add" : "delete"](this);
    this.node.classList.toggle("targeted", targeted);
    Hooks.callAll("targetToken", game.user, this, targeted);
  }

  _setControlled(controlled) {
    if (this.controlled === controlled) return;
    this.controlled = controlled;
    this.node.classList.toggle("controlled", controlled);
    Hooks.callAll("controlToken", this, controlled);
  }

  _draw() {
    const { x, y, hidden, disposition, texture } = this.document;
    const effects = this.actor?.appliedEffects.filter((each) => each._isDrawn && each.img) ?? [];
    this.node.style.cssText = `left: ${x}px; top: ${y}px; opacity: ${hidden ? 0.5 : 1}`;
    this.node.hidden = hidden && !game.user.isGM;
    this.node.dataset.disposition = disposition;
    const icons = effects.map(({ img, name, flags }) => ({
      img,
      name,
      overlay: flags.core?.overlay,
    }));
    this.#drawPart("portrait", texture.src, (src) => element("img.portrait", { src, alt: "" }));
    this.#drawPart("effects", icons, () => element("div.effects", {}, ...icons.map(effectIcon)));
    for (const name of ["bar1", "bar2"]) {
      const bar = this.document.getBarAttribute(name) ?? {};
      this.#drawPart(name, bar, () => attributeBar(name, bar));
    }
    this.#drawPart("nameplate", this.name, (name) => element("span.nameplate", {}, name));
  }

  /** Most updates change nothing that a token shows. */
  #drawPart(name, facts, draw) {
    const old = this.#parts.get(name);
    const shows = JSON.stringify(facts);
    if (old?.shows === shows) return;
    const node = draw(facts);
    if (old) old.node.replaceWith(node);
    else this.node.append(node);
    this.#parts.set(name, { shows, node });
  }
}

class TokenLayer {
  hud = new TokenHUD();
  #tokens = new Map();

  get placeables() {
    return [...this.#tokens.values()];
  }

  get controlled() {
    return this.placeables.filter((token) => token.controlled);
  }

  get(id) {
    return this.#tokens.get(id);
  }

  releaseAll() {
    for (const token of this.controlled) token.release();
  }

  _redraw(sources) {
    for (const source of sources) {
      if (canvas.scene.tokens.get(source.id) !== source) {
        this.#erase(source.id);
        continue;
      }
      if (!this.#tokens.has(source.id)) {
        this.#tokens.set(source.id, new Token(source));
        document.getElementById("board").append(this.get(source.id).node);
      }
      this.get(source.id)._draw();
      if (this.hud.document === source) this.hud.render();
    }
  }

  #erase(id) {
    const token = this.get(id);
    token?.release();
    token?.node.remove();
    game.user.targets.delete(token);
    this.#tokens.delete(id);
  }
}

export class Canvas {
  ready = false;
  scene = null;

  draw(scene) {
    this.tokens ??= new TokenLayer();
    this.hud = { token: this.tokens.hud };
    const leaving = this.scene?.tokens.contents ?? [];
    this.ready = false;
    if (this.scene) Hooks.callAll("canvasTearDown", this);
    this.scene = scene;
    Hooks.callAll("canvasInit", this);
    this.tokens._redraw([...leaving, ...scene.tokens]);
    this.ready = true;
    ui.combat.render();
    Hooks.callAll("canvasReady", this);
  }

  async animatePan() {}
}
