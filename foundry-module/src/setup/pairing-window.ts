import { html, nothing } from "lit";
import type { RulesetSummary } from "../client/protocol";
import { LitWindow } from "../foundry/lit-window";
import type { Table } from "../table/table";
import { button, submitButton } from "../widgets/button";
import { outageText, sayError } from "../widgets/outage";
import { RulesOffer } from "../widgets/rules-offer";
import { say } from "../words";
import { askService, PairingError, pair } from "./pair";
import type { SystemWindow } from "./system-window";

/** Filled in by the build. */
declare const BUILT_IN_RULESETS: RulesetSummary[];

export class PairingWindow extends LitWindow {
  #trying = false;
  #error: unknown = null;
  #offer: RulesOffer | null = null;
  /** The world is switched on, but the service that was pasted does not have it. */
  #isLost = false;
  /** `kept` says that the GM's choice gave way to the rules that the service had for the world. */
  #paired: { rules: string; kept: boolean } | null = null;

  constructor(
    readonly table: Table,
    readonly system: SystemWindow,
  ) {
    super({ id: "pairing", title: "pairing.title", width: 600 });
  }

  protected template() {
    return this.#paired ? this.#done(this.#paired) : this.#form();
  }

  protected override _onClose(): void {
    this.#error = this.#paired = this.#offer = null;
    this.#isLost = false;
  }

  get offer(): RulesOffer {
    if (!this.#offer) {
      const { ruleset } = this.table;
      const start = ruleset ? { ruleset, preset: "as_written" } : {};
      this.#offer = new RulesOffer(BUILT_IN_RULESETS, game.system.id, () => this.refresh(), start);
    }
    return this.#offer;
  }

  #form() {
    const error = this.#error;
    return html`<form class="bleedout-stack" @submit=${(event: SubmitEvent) => this.#submit(event)}>
      <p>${say("pairing.intro")}</p>
      <label class="bleedout-field">
        <span>${say("pairing.string")}</span>
        <input name="pairing" type="text" spellcheck="false" required autofocus autocomplete="off"
          placeholder="http://127.0.0.1:30330/#token=…" aria-describedby="bleedout-pairing-hint"
          @input=${(event: InputEvent) => this.#onInput(event)} />
        <small id="bleedout-pairing-hint">${say("pairing.hint")}</small>
      </label>
      ${this.#isLost ? html`<p class="bleedout-note" data-tone="hurt">${say("offer.lost")}</p>` : nothing}
      ${this.table.ruleset && !this.#isLost ? nothing : this.offer.render()}
      ${
        error
          ? html`<div class="bleedout-note" data-tone="grave" role="alert">
              ${error instanceof PairingError ? outageText(error.problem, error.address) : sayError(error)}
            </div>`
          : nothing
      }
      <footer class="bleedout-buttons">
        ${submitButton(say(this.#trying ? "pairing.trying" : "pairing.pair"))}
      </footer>
    </form>`;
  }

  #done({ rules, kept }: { rules: string; kept: boolean }) {
    const check = () =>
      Promise.all([this.close(), this.system.open().then(() => this.system.check())]);
    return html`<div class="bleedout-stack">
      <div class="bleedout-note" data-tone="well" role="status">
        <strong>${say("pairing.paired", { ruleset: rules })}</strong>
        <span>${say(kept ? "pairing.kept_ruleset" : "pairing.next")}</span>
      </div>
      <p>${say("pairing.check_why")}</p>
      <footer class="bleedout-buttons">
        ${button(say("pairing.done"), () => this.close())}
        ${button(say("system.check.title"), check, { kind: "primary", autofocus: true })}
      </footer>
    </div>`;
  }

  /** Lists the service's rulesets on a paste, but not on each key: the service limits wrong tokens. */
  async #onInput({ data, target }: InputEvent): Promise<void> {
    if (!data || data.length === 1) return;
    // A failure is explained when the GM presses Pair.
    const field = target as HTMLInputElement;
    const pasted = field.value;
    const service = await askService(pasted).catch(() => null);
    if (!service || field.value !== pasted) return;
    this.offer.rulesets = service.rulesets;
    this.#isLost = Boolean(this.table.ruleset) && !service.known;
    this.#error = null;
    this.refresh();
  }

  async #submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (this.#trying) return;
    const fields = new FormData(event.target as HTMLFormElement);
    const wasOn = Boolean(this.table.ruleset);
    this.#trying = true;
    this.#error = null;
    this.refresh();
    try {
      const service = await askService(String(fields.get("pairing")));
      this.offer.rulesets = service.rulesets;
      const { ruleset, preset, options } = this.offer.choice;
      const played = await pair(this.table, service, ruleset.name, options);
      const hasPreset = !service.known && Object.keys(preset.options).length > 0;
      this.#paired = {
        rules: hasPreset ? `${played.title} (${preset.title})` : played.title,
        kept: Boolean(service.known) && !wasOn,
      };
    } catch (error) {
      this.#error = error;
    }
    this.#trying = false;
    this.refresh();
  }
}
