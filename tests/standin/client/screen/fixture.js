import { ApplicationV2 } from "../applications/application.js";

/** A frameless part of the screen. Each render replaces all that it holds, a module's work too. */
export class Fixture extends ApplicationV2 {
  static DEFAULT_OPTIONS = { window: { frame: false, positioned: false } };

  _replaceHTML(children, content) {
    content.replaceChildren(...children.filter(Boolean));
  }

  bringToFront() {}
}
