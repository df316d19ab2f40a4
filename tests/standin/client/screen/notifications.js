import { cleanHTML, element, escapeHTML } from "../common/html.js";

/** A message is HTML. Only the values in `format` are escaped. None fades, so tests can read it. */
export class Notifications {
  notify(
    given,
    type = "info",
    { localize = false, format, escape: escapes = true, clean = true } = {},
  ) {
    let message = String(given.message ?? given);
    if (format) {
      const safe = ([name, value]) => [name, escapes ? escapeHTML(value) : value];
      message = game.i18n.format(message, Object.fromEntries(Object.entries(format).map(safe)));
    } else if (localize) message = game.i18n.localize(message);
    const text = Object.assign(element("p"), { innerHTML: clean ? cleanHTML(message) : message });
    const node = element(`li.notification.${type}`, { onclick: () => node.remove() }, text);
    document.getElementById("notifications").append(node);
    return { type, message, element: node, remove: () => node.remove() };
  }

  info(message, options) {
    return this.notify(message, "info", options);
  }

  success(message, options) {
    return this.notify(message, "success", options);
  }

  warn(message, options) {
    return this.notify(message, "warning", options);
  }

  error(message, options) {
    return this.notify(message, "error", options);
  }

  remove(notification) {
    notification.remove();
  }

  clear() {
    document.getElementById("notifications").replaceChildren();
  }
}
