import { cleanHTML, element } from "../common/html.js";
import { ApplicationV2 } from "./application.js";

export class FormDataExtended extends FormData {
  object = {};

  constructor(form) {
    super(form);
    for (const field of form.elements) {
      if (!field.name || field.disabled || field.matches("button")) continue;
      const numeric = ["number", "range"].includes(field.type) || field.dataset.dtype === "Number";
      if (field.type === "checkbox") this.object[field.name] = field.checked;
      else if (field.type === "radio") this.object[field.name] = this.get(field.name);
      else if (numeric) this.object[field.name] = field.value === "" ? null : Number(field.value);
      else this.object[field.name] = field.value;
    }
  }
}

/** An element given as content is read as text, so its listeners are lost. */
function contentHTML(content = "") {
  if (typeof content === "string") return cleanHTML(content);
  if (content.tagName !== "DIV") throw new Error("config.content must be <div> element");
  if (content.attributes.length) throw new Error("config.content element must have no attributes");
  return content.innerHTML;
}

export class DialogV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "dialog-{id}",
    classes: ["dialog"],
    tag: "dialog",
    form: { closeOnSubmit: true },
  };

  constructor(options) {
    if (!options.buttons?.length)
      throw new Error("You must define at least one entry in config.buttons");
    super({ ...options, content: contentHTML(options.content) });
  }

  static wait({ rejectClose = false, close, render, ...config } = {}) {
    return new Promise((resolve, reject) => {
      const submit = async (result, from) => {
        await config.submit?.(result, from);
        resolve(result);
      };
      const dialog = new this({ ...config, submit });
      dialog.addEventListener("close", (event) => {
        const result = close?.(event, dialog);
        if (rejectClose) reject(new Error("Dialog was dismissed without pressing a button."));
        else resolve(result ?? null);
      });
      dialog.addEventListener("render", (event) => render?.(event, dialog));
      dialog.render({ force: true });
    });
  }

  static confirm({ yes, no, buttons = [], ...config } = {}) {
    const agree = { action: "yes", label: "Yes", icon: "fa-solid fa-check", callback: () => true };
    const refuse = { action: "no", label: "No", icon: "fa-solid fa-xmark", callback: () => false };
    const both = [
      { ...agree, ...yes },
      { ...refuse, default: true, ...no },
    ];
    return this.wait({ position: { width: 400 }, ...config, buttons: [...both, ...buttons] });
  }

  static prompt({ ok, buttons = [], ...config } = {}) {
    const agree = {
      action: "ok",
      label: "Confirm",
      icon: "fa-solid fa-check",
      default: true,
      ...ok,
    };
    return this.wait({ position: { width: 400 }, ...config, buttons: [agree, ...buttons] });
  }

  static input({ ok, ...config } = {}) {
    const callback = (_event, button) => new FormDataExtended(button.form).object;
    return this.prompt({ ...config, ok: { callback, ...ok } });
  }

  async _renderHTML() {
    const { buttons, content } = this.options;
    const usual = buttons.find((button) => button.default) ?? buttons[0];
    const draw = (button) =>
      element(
        "button",
        {
          type: button.type ?? "submit",
          class: button.class,
          "data-action": button.action,
          autofocus: button === usual,
          disabled: button.disabled,
        },
        button.icon && element("i", { class: button.icon, inert: "" }),
        element("span", {}, game.i18n.localize(button.label)),
      );
    return element(
      "form.dialog-form.standard-form",
      { autocomplete: "off", onsubmit: (event) => this._onSubmit(event.submitter, event) },
      Object.assign(element("div.dialog-content.standard-form"), { innerHTML: content }),
      element("footer.form-footer", {}, ...buttons.map(draw)),
    );
  }

  _replaceHTML(form, content) {
    content.replaceChildren(form);
  }

  async _onFirstRender() {
    if (this.options.modal) this.element.showModal();
    else this.element.show();
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.preventDefault();
      event.stopPropagation();
      this.close();
    });
  }

  /** A button acts on its click, so the browser's own check of `required` fields never runs. */
  _onClickAction(event, target) {
    if (target.closest(".form-footer")) this._onSubmit(target, event);
  }

  async _onSubmit(target, event) {
    event.preventDefault();
    const button = this.options.buttons.find(({ action }) => action === target?.dataset.action);
    const result = (await button?.callback?.(event, target, this)) ?? button?.action;
    await this.options.submit?.(result, this);
    return this.options.form.closeOnSubmit ? this.close({ submitted: true }) : this;
  }
}
