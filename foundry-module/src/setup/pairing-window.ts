import { html, nothing } from "lit";
import type { RulesetName } from "../client/types";
import { LitWindow } from "../foundry/lit-window";
import { sayError } from "../foundry/notify";
import type { Table } from "../table/table";
import { button } from "../widgets/button";
import { outageText } from "../widgets/outage";
import { say } from "../words";
import { PairingError, pair, RULESETS } from "./pair";
import { openSystemWindow } from "./system-menu";

export class PairingWindow extends LitWindow {
  #trying = false;
  #error: unknown = null;
  #paired: { chosen: RulesetName; played: RulesetName } | null = null;

  constructor(readonly table: Table) {
    super({ id: "pairing", title: "pairing.title", width: 480 });
  }

  protected template() {
    return this.#paired ? this.#done(this.#paired) : this.#form();
  }

  protected override _onClose(): void {
    this.#error = this.#paired = null;
  }

  #form() {
    const error = this.#error;
    return html`<form class="bleedout-stack" @submit=${(event: SubmitEvent) => this.#submit(event)}>
      <p>${say("pairing.intro")}</p>
      <label class="bleedout-field">
        <span>${say("pairing.string")}</span>
        <input name="pairing" type="text" spellcheck="false" required autofocus autocomplete="off"
          placeholder="http://127.0.0.1:30330/#token=…" aria-describedby="bleedout-pairing-hint" />
        <small id="bleedout-pairing-hint">${say("pairing.hint")}</small>
      </label>
      ${this.table.ruleset ? nothing : this.#rulesets()}
      ${
        error
          ? html`<div class="bleedout-note" data-tone="grave" role="alert">
              ${error instanceof PairingError ? outageText(error.problem, error.address) : sayError(error)}
            </div>`
          : nothing
      }
      <footer class="bleedout-buttons">
        <button type="submit" class="bleedout-button primary">
          ${say(this.#trying ? "pairing.trying" : "pairing.pair")}
        </button>
      </footer>
    </form>`;
  }

  #rulesets() {
    return html`<fieldset class="bleedout-choices">
      <legend>${say("pairing.ruleset")}</legend>
      ${RULESETS.map(
        (ruleset, place) => html`<label>
          <input type="radio" name="ruleset" value=${ruleset} ?checked=${place === 0} />
          <strong>${say(`ruleset.${ruleset}`)}</strong>
          <small>${say(`pairing.about.${ruleset}`)}</small>
        </label>`,
      )}
    </fieldset>`;
  }

  #done({ chosen, played }: { chosen: RulesetName; played: RulesetName }) {
    const ruleset = say(`ruleset.${played}`);
    const check = () => Promise.all([this.close(), openSystemWindow({ check: true })]);
    return html`<div class="bleedout-stack">
      <div class="bleedout-note" data-tone="well" role="status">
        <strong>${say("pairing.paired", { ruleset })}</strong>
        <span>${say(chosen === played ? "pairing.next" : "pairing.kept_ruleset", { ruleset })}</span>
      </div>
      <p>${say("pairing.check_why")}</p>
      <footer class="bleedout-buttons">
        ${button(say("pairing.done"), () => this.close())}
        ${button(say("pairing.check"), check, { kind: "primary", autofocus: true })}
      </footer>
    </div>`;
  }

  async #submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (this.#trying) return;
    const fields = new FormData(event.target as HTMLFormElement);
    const chosen = this.table.ruleset ?? (fields.get("ruleset") as RulesetName);
    this.#trying = true;
    this.#error = null;
    this.refresh();
    try {
      const played = await pair(this.table, String(fields.get("pairing")), chosen);
      this.#paired = { chosen, played };
    } catch (error) {
      this.#error = error;
    }
    this.#trying = false;
    this.refresh();
  }
}
