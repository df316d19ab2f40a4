const MODIFIERS = { Control: "ctrlKey", Shift: "shiftKey", Alt: "altKey" };

/** Only the document's own focus is looked at: a field inside a shadow root does not count. */
function isTyping() {
  const focused = document.activeElement;
  if (focused.dataset.keyboardFocus) return focused.dataset.keyboardFocus !== "false";
  if (focused.matches("button")) return Boolean(focused.form);
  return focused.matches("input, select, textarea") || focused.isContentEditable;
}

export class ClientKeybindings {
  actions = new Map();
  #initialized = false;

  register(namespace, action, data) {
    if (this.#initialized) throw new Error("You cannot register a Keybinding after the init hook");
    this.actions.set(`${namespace}.${action}`, {
      editable: [],
      uneditable: [],
      ...data,
      namespace,
    });
  }

  get(namespace, action) {
    const { editable, uneditable } = this.actions.get(`${namespace}.${action}`);
    return [...uneditable, ...editable];
  }

  initialize() {
    this.#initialized = true;
    window.addEventListener("keydown", (event) => this.#press(event));
  }

  #press(event) {
    if (isTyping()) return;
    const matches = ({ key, modifiers = [] }) =>
      key === event.code &&
      Object.entries(MODIFIERS).every(([name, flag]) => modifiers.includes(name) === event[flag]);
    for (const { editable, uneditable, restricted, onDown } of this.actions.values()) {
      if (![...uneditable, ...editable].some(matches) || (restricted && !game.user.isGM)) continue;
      if (onDown?.({ event, key: event.code, up: false })) return event.preventDefault();
    }
  }
}
