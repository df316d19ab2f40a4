import { Hooks } from "../common/hooks.js";
import { element } from "../common/html.js";
import { deepClone, isPlain } from "../common/objects.js";

export const instances = new Map();
let lastId = 0;
let topLayer = 100;

/** Unlike `mergeObject`, arrays such as `classes` add up along the line of inheritance. */
function mergeOptions(target, options) {
  for (const [key, value] of Object.entries(options)) {
    if (Array.isArray(value) && Array.isArray(target[key])) target[key].push(...value);
    else if (isPlain(value) && isPlain(target[key])) mergeOptions(target[key], value);
    else target[key] = deepClone(value);
  }
  return target;
}

export class ApplicationV2 extends EventTarget {
  static RENDER_STATES = { ERROR: -3, CLOSING: -2, CLOSED: -1, NONE: 0, RENDERING: 1, RENDERED: 2 };

  static DEFAULT_OPTIONS = {
    id: "app-{id}",
    classes: [],
    tag: "div",
    window: { frame: true, positioned: true, title: "", icon: "", contentClasses: [] },
    actions: {},
    form: { handler: undefined, submitOnChange: false, closeOnSubmit: false },
    position: { width: "auto", height: "auto" },
  };

  #element = null;
  #parts = {};
  #state = 0;
  #queue = Promise.resolve();

  constructor(options = {}) {
    super();
    const defaults = this.#lineage()
      .filter((each) => Object.hasOwn(each, "DEFAULT_OPTIONS"))
      .map((each) => each.DEFAULT_OPTIONS);
    const merged = [...defaults.reverse(), options].reduce(mergeOptions, {});
    this.options = Object.freeze({ ...merged, uniqueId: String(++lastId) });
    this.position = { ...merged.position };
  }

  get id() {
    return this.options.id.replace("{id}", this.options.uniqueId);
  }

  get title() {
    return game.i18n.localize(this.options.window.title);
  }

  get element() {
    return this.#element;
  }

  get window() {
    return this.#parts;
  }

  get form() {
    return this.options.tag === "form" ? this.#element : null;
  }

  get state() {
    return this.#state;
  }

  get rendered() {
    return this.#state === 2;
  }

  render(options = {}) {
    return this.#inTurn(() => this.#render(options === true ? { force: true } : { ...options }));
  }

  close(options = {}) {
    return this.#inTurn(async () => {
      if (!this.#element) return;
      await this._preClose(options);
      this.#element.remove();
      [this.#element, this.#state] = [null, -1];
      instances.delete(this.id);
      this._onClose(options);
      this.#announce("close");
    });
  }

  setPosition(position = {}) {
    const { style } = this.#element;
    const { width, height } = Object.assign(this.position, position);
    style.width = width === "auto" ? "" : `${width}px`;
    style.height = height === "auto" ? "" : `${height}px`;
    // A tab that is not drawn measures nothing, so its windows are placed once it is.
    if (document.documentElement.hidden) return this.position;
    const spare = {
      left: innerWidth - this.#element.offsetWidth,
      top: innerHeight - this.#element.offsetHeight,
    };
    for (const [side, room] of Object.entries(spare)) {
      this.position[side] = Math.clamp(this.position[side] ?? room / 2, 0, Math.max(room, 0));
      style[side] = `${this.position[side]}px`;
    }
    return this.position;
  }

  bringToFront() {
    this.#element.style.zIndex = ++topLayer;
  }

  async _prepareContext() {
    return {};
  }

  async _renderHTML() {
    throw new Error(`${this.constructor.name} does not implement _renderHTML and _replaceHTML`);
  }

  _replaceHTML() {
    throw new Error(`${this.constructor.name} does not implement _renderHTML and _replaceHTML`);
  }

  async _preFirstRender() {}
  async _preRender() {}
  async _onFirstRender() {}
  async _onRender() {}
  async _preClose() {}
  _onClose() {}
  _onClickAction() {}

  async #render(options) {
    options.isFirstRender = !this.#element;
    if (options.isFirstRender && !options.force) return;
    const context = await this._prepareContext(options);
    if (options.isFirstRender) await this._preFirstRender(context, options);
    await this._preRender(context, options);
    this.#state = 1;
    this.#element ??= this.#frame();
    const result = await this._renderHTML(context, options);
    this._replaceHTML(result, this.#parts.content ?? this.#element, options);
    if (options.isFirstRender) {
      const namesake = document.getElementById(this.id);
      if (namesake) namesake.replaceWith(this.#element);
      else document.body.append(this.#element);
      instances.set(this.id, this);
    }
    this.#state = 2;
    if (options.isFirstRender) await this._onFirstRender(context, options);
    if (this.options.window.positioned) this.setPosition(options.position);
    if (options.force) this.bringToFront();
    await this._onRender(context, options);
    this.#announce("render", context, options);
  }

  #frame() {
    const { tag, classes, window: frame } = this.options;
    const root = element([tag, ...classes].join("."), {
      id: this.id,
      onclick: (event) => this.#click(event),
    });
    if (tag === "form") root.addEventListener("submit", (event) => this.#submit(event));
    if (!frame.frame) return root;
    const title = element("h1.window-title", {}, this.title);
    const close = element("button.header-control.icon.fa-solid.fa-xmark", {
      type: "button",
      "aria-label": "Close Window",
      "data-action": "close",
    });
    const icon = frame.icon && element("i", { class: `window-icon ${frame.icon}`, inert: "" });
    const header = element("header.window-header", {}, icon, title, close);
    const content = element(["section.window-content", ...frame.contentClasses].join("."));
    this.#parts = { header, title, close, content };
    root.classList.add("application");
    root.append(header, content);
    return root;
  }

  #click(event) {
    const target = event.target.closest("[data-action]");
    if (!target) return;
    const action = this.options.actions[target.dataset.action];
    if (target.dataset.action === "close") this.close();
    else if (action) (action.handler ?? action).call(this, event, target);
    else this._onClickAction(event, target);
  }

  async #submit(event) {
    event.preventDefault();
    const { handler, closeOnSubmit } = this.options.form;
    const data = new foundry.applications.ux.FormDataExtended(this.form);
    await handler?.call(this, event, this.form, data);
    if (closeOnSubmit) await this.close();
  }

  #announce(what, ...details) {
    this.dispatchEvent(new Event(what));
    const args = what === "render" ? [this.#element, ...details] : [];
    for (const { name } of this.#lineage()) Hooks.callAll(`${what}${name}`, this, ...args);
  }

  #inTurn(work) {
    const done = this.#queue.then(work).then(() => this);
    this.#queue = done.catch(() => {});
    return done.then();
  }

  #lineage() {
    const classes = [this.constructor];
    while (classes.at(-1) !== ApplicationV2) classes.push(Object.getPrototypeOf(classes.at(-1)));
    return classes;
  }
}
