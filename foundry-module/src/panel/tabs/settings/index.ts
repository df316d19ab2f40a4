import { html, nothing, type TemplateResult } from "lit";
import type { RulesetSummary, SettingsStep } from "../../../client/protocol";
import { button } from "../../../widgets/button";
import { say } from "../../../words";
import type { PanelContext } from "../../context";
import { choiceLine } from "./choice-line";
import { OptionsForm } from "./options";
import { Review } from "./review";
import { section } from "./section";
import { Sharing } from "./sharing";

export class Settings {
  readonly #review: Review;
  readonly #sharing: Sharing;
  readonly #forms = new Map<string, OptionsForm>();

  constructor(readonly panel: PanelContext) {
    this.#review = new Review(panel);
    this.#sharing = new Sharing(panel, this.#review);
  }

  render(): TemplateResult {
    const { client, world, host } = this.panel;
    const { rolls, approval } = world.settings;
    // Without Foundry, every change is the GM's own and players have no screen.
    const approvals = host.standalone ? ["deaths", "none"] : ["deaths", "all", "none"];
    const options = this.#optionsForm();
    return html`<div class="scroller"><div class="settings">
      ${world.players_can_roll ? this.#oneOf("rolls", ["service", "players"], rolls) : nothing}
      ${this.#oneOf("approval", approvals, approvals.includes(approval) ? approval : "deaths")}
      ${section(say("panel.settings.table"), [
        this.#switch("paused"),
        host.standalone ? nothing : this.#switch("share_odds"),
      ])}
      ${section(say("pairing.ruleset"), this.#ruleset())}
      ${section(say("panel.settings.file.title"), this.#sharing.render(options))}
      ${options.render()}
      <p class="hint">${say("panel.settings.version", { version: client.version ?? "" })}</p>
    </div></div>
    ${this.#review.render(options)}`;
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
    const choice = (value: string) => {
      const choose = () => this.#set({ [name]: value });
      const radio = { type: "radio", name } as const;
      return choiceLine(`panel.settings.${name}.${value}`, value === current, choose, radio);
    };
    return section(say(`panel.settings.${name}.title`), values.map(choice));
  }

  #switch(name: "paused" | "share_odds"): TemplateResult {
    const on = this.panel.world.settings[name];
    return choiceLine(`panel.settings.${name}`, on, () => this.#set({ [name]: !on }), { name });
  }

  #ruleset(): TemplateResult {
    const { world, client } = this.panel;
    const offer = ({ name: ruleset, title }: RulesetSummary) =>
      button(say("panel.settings.change", { to: title }), () => this.#review.propose({ ruleset }));
    const others = client.rulesets.filter(({ name }) => name !== world.ruleset);
    return html`<p>${say("panel.settings.playing", { from: say(`ruleset.${world.ruleset}`) })}</p>
      <div class="cluster">${others.map(offer)}</div>`;
  }
}
