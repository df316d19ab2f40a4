import type { PanelContext } from "../../context";
import { same } from "../../parts/fields";
import type { Options } from "../../parts/option-diff";

/** The options as the GM has them in Settings, which the world gets only when they are saved. */
export class OptionsDraft {
  /** Goes up whenever values are put in from outside their controls, which must be drawn afresh. */
  edition = 0;
  #edits: Options = {};

  constructor(readonly panel: PanelContext) {}

  /** Every option. One that the GM has not touched follows the world. */
  get values(): Options {
    return { ...this.panel.world.options, ...this.#edits };
  }

  /** Those that differ from the world's. */
  get changes(): Options {
    const saved = this.panel.world.options;
    return Object.fromEntries(
      Object.entries(this.#edits).filter(([name, value]) => !same(value, saved[name])),
    );
  }

  /** For an option's own control, which already shows the value. */
  set(name: string, value: unknown): void {
    this.panel.update(() => (this.#edits = { ...this.changes, [name]: value }));
  }

  put(values: Options): void {
    this.#replace({ ...this.changes, ...values });
  }

  discard(): void {
    this.#replace({});
  }

  #replace(edits: Options): void {
    this.edition += 1;
    this.panel.update(() => (this.#edits = edits));
  }
}
