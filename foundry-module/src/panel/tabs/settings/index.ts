import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { SettingsStep } from "../../../client/protocol";
import { button } from "../../../widgets/button";
import { say } from "../../../words";
import type { PanelContext } from "../../context";
import { cancelButton } from "../../parts/controls";
import { OptionsForm } from "./options";
import { section } from "./section";

export class Settings {
  #proposed: string | null = null;
  readonly #forms = new Map<string, OptionsForm>();

  constructor(readonly panel: PanelContext) {}

  render(): TemplateResult {
    const { client, world, host } = this.panel;
    const { rolls, approval } = world.settings;
    // Without Foundry, every change is the GM's own and players have no screen.
    const approvals = host.standalone ? ["deaths", "none"] : ["deaths", "all", "none"];
    return html`<div class="scroller"><div class="settings">
      ${world.players_can_roll ? this.#oneOf("rolls", ["service", "players"], rolls) : nothing}
      ${this.#oneOf("approval", approvals, approvals.includes(approval) ? approval : "deaths")}
      ${section(say("panel.settings.table"), [
        this.#switch("paused"),
        host.standalone ? nothing : this.#switch("share_odds"),
      ])}
      ${section(say("pairing.ruleset"), this.#ruleset())}
      ${this.#optionsForm().render()}
      <p class="hint">${say("panel.settings.version", { version: client.version ?? "" })}</p>
    </div></div>`;
  }

  /** Each ruleset has options of its own, and so a draft of its own. */
  #optionsForm(): OptionsForm {
    const { ruleset } = this.panel.world;
    const form = this.#forms.get(ruleset) ?? new OptionsForm(this.panel);
    this.#forms.set(ruleset, form);
    return form;
  }

  #set(change: Omit<SettingsStep, "do">) {
    return this.panel.send([{ do: "settings", ...change }]);
  }

  #oneOf(name: "rolls" | "approval", values: string[], current: string): TemplateResult {
    const choices = values.map((value) => this.#choice(name, value, value === current));
    return section(say(`panel.settings.${name}.title`), choices);
  }

  #switch(name: "paused" | "share_odds"): TemplateResult {
    const on = this.panel.world.settings[name];
    return this.#choice(name, !on, on);
  }

  /** A click sets the setting to `value`: a text for a radio button, a flag for a checkbox. */
  #choice(name: string, value: string | boolean, checked: boolean): TemplateResult {
    const isRadio = typeof value === "string";
    const words = isRadio ? `panel.settings.${name}.${value}` : `panel.settings.${name}`;
    return html`<label class="choice-line">
      <input type=${isRadio ? "radio" : "checkbox"} name=${name} .checked=${live(checked)}
        @change=${() => this.#set({ [name]: value })} />
      <span><strong>${say(`${words}.label`)}</strong> <small>${say(`${words}.help`)}</small></span>
    </label>`;
  }

  #ruleset(): TemplateResult {
    const { panel } = this;
    const { ruleset } = panel.world;
    const propose = (next: string | null) => panel.update(() => (this.#proposed = next));
    const words = (key: string, next = ruleset) =>
      say(`panel.settings.${key}`, { from: say(`ruleset.${ruleset}`), to: say(`ruleset.${next}`) });
    const offer = (next: string) => {
      if (next !== this.#proposed) return button(words("change", next), () => propose(next));
      const confirm = async () =>
        (await panel.send([{ do: "ruleset", ruleset: next }])) && propose(null);
      return html`<div class="inset stack">
        <p role="alert">${words("change_warning", next)}</p>
        <div class="cluster">
          ${button(words("change_confirm", next), confirm, { kind: "danger" })}
          ${cancelButton(() => propose(null))}
        </div>
      </div>`;
    };
    const others = panel.client.rulesets.map(({ name }) => name).filter((name) => name !== ruleset);
    return html`<p>${words("playing")}</p>
      <div class="cluster">${others.map(offer)}</div>`;
  }
}
