import { html, LitElement, nothing, type TemplateResult } from "lit";
import type { Outage } from "../client/link";
import { makeWorld } from "../client/new-world";
import type { RulesetSummary, WorldName } from "../client/protocol";
import { randomId } from "../client/random-id";
import { type Field, formOf, readFields, renderField } from "../panel/parts/fields";
import { submitButton } from "../widgets/button";
import { outageText } from "../widgets/outage";
import { RulesOffer } from "../widgets/rules-offer";
import { say } from "../words";
import { pairingWith, storedToken } from "./tab-state";

const TITLE: Field = {
  name: "title",
  kind: "text",
  label: "page.worlds.name",
  required: true,
  max: 200,
};

/** The form that makes a world for play without Foundry. It takes its parent's styles. */
export class NewWorldForm extends LitElement {
  declare open: (world: WorldName) => void;
  readonly #offer = new RulesOffer([], null, () => this.requestUpdate());
  #making = false;
  #error: unknown = null;

  set rulesets(rulesets: RulesetSummary[]) {
    this.#offer.rulesets = rulesets;
    this.requestUpdate();
  }

  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  protected override render(): TemplateResult {
    return html`<form class="card stack" @submit=${(event: Event) => this.#create(event)}>
      <h2>${say("page.worlds.new")}</h2>
      <p>${say("page.worlds.new_advice")}</p>
      <div class="cluster">${renderField(TITLE)}</div>
      ${this.#offer.render()}
      ${this.#error ? html`<p class="warning" role="alert">${this.#error}</p>` : nothing}
      <div class="cluster">${submitButton(say("page.worlds.create"))}</div>
    </form>`;
  }

  async #create(event: Event): Promise<void> {
    event.preventDefault();
    if (this.#making) return;
    const { title = say("page.worlds.untitled") } = readFields(formOf(event), [TITLE]);
    const { ruleset, options } = this.#offer.choice;
    const world = { id: randomId(), title: String(title), ruleset: ruleset.name };
    const pairing = pairingWith(storedToken() ?? "");
    this.#making = true;
    await makeWorld(pairing, world, options, say("page.user")).then(
      () => this.open(world),
      (cause: Outage | Error) => {
        this.#error = cause instanceof Error ? cause.message : outageText(cause, pairing.address);
      },
    );
    this.#making = false;
    this.requestUpdate();
  }
}

customElements.define("bleedout-new-world", NewWorldForm);
