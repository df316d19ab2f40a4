import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import type { PresetSummary, RulesetSummary } from "../client/protocol";
import { say } from "../words";

/** The rules on offer for a new world, best fit for its game system first, and the GM's choice. */
export class RulesOffer {
  #minions?: boolean;

  /** Among equal fits, `rulesets` keep their order, in which the default is first. */
  constructor(
    public rulesets: RulesetSummary[],
    private readonly system: string | null,
    private readonly onChange: () => void,
    /** What is left out is whatever fits best. */
    private chosen: { ruleset?: string; preset?: string } = {},
  ) {}

  #choose(ruleset: string, preset?: string): void {
    this.chosen = { ruleset, preset };
    this.onChange();
  }

  get choice() {
    const ranked = this.#ranked();
    const ruleset = ranked.find(({ name }) => name === this.chosen.ruleset) ?? first(ranked);
    const { presets } = ruleset;
    const preset = presets.find(({ name }) => name === this.chosen.preset) ?? first(presets);
    const minions = preset.minions === null ? null : (this.#minions ?? preset.minions);
    const options = { ...preset.options, ...(minions !== null && { minions }) };
    return { ruleset, preset, minions, options };
  }

  render(): TemplateResult {
    const { minions } = this.choice;
    const answer = ({ target }: Event) => {
      this.#minions = (target as HTMLInputElement).checked;
      this.onChange();
    };
    return html`<div class="bleedout-offer">
      <fieldset>
        <legend>${say("pairing.ruleset")}</legend>
        ${repeat(
          this.#ranked(),
          ({ name }) => name,
          (ruleset, place) => this.#card(ruleset, place === 0),
        )}
      </fieldset>
      ${
        minions === null
          ? nothing
          : html`<label>
              <input type="checkbox" name="minions" .checked=${live(minions)} @change=${answer} />
              <strong>${say("offer.minions")}</strong>
              <small>${say("offer.minions_hint")}</small>
            </label>`
      }
    </div>`;
  }

  /** The chosen ruleset lists its presets. Any other shows the one that choosing it would give. */
  #card({ name, title, presets }: RulesetSummary, isFirst: boolean) {
    const { ruleset, preset } = this.choice;
    const isChosen = ruleset.name === name;
    const [best, hasSeveral] = [first(presets), presets.length > 1];
    const lists = isChosen && hasSeveral;
    const line = hasSeveral
      ? say("offer.preset", { preset: best.title, about: best.about })
      : best.about;
    const presetRadio = (each: PresetSummary) =>
      html`<label>
        <input type="radio" name="preset" value=${each.name}
          .checked=${live(each.name === preset.name)} @change=${() => this.#choose(name, each.name)} />
        <span>${each.title}</span>
        <small>${each.about}</small>
      </label>`;
    return html`<div class="bleedout-offer-card">
      <label>
        <input type="radio" name="ruleset" value=${name} .checked=${live(isChosen)}
          @change=${() => this.#choose(name)} />
        <strong>${title}${isFirst && this.#fit(best) ? html` <em>${say("offer.best")}</em>` : nothing}</strong>
        ${lists ? nothing : html`<small>${line}</small>`}
      </label>
      ${lists ? html`<div role="radiogroup" aria-label=${say("offer.presets")}>${presets.map(presetRadio)}</div>` : nothing}
    </div>`;
  }

  #fit({ suits }: PresetSummary): number {
    return suits[this.system ?? ""] ?? 0;
  }

  #ranked(): RulesetSummary[] {
    const byFit = (a: PresetSummary, b: PresetSummary) => this.#fit(b) - this.#fit(a);
    return this.rulesets
      .map((ruleset) => ({ ...ruleset, presets: ruleset.presets.toSorted(byFit) }))
      .sort((a, b) => byFit(first(a.presets), first(b.presets)));
  }
}

/** There is always a built-in ruleset, and every ruleset has its rules as written. */
const first = <Item>(items: Item[]): Item => items[0] as Item;
