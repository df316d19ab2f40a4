import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { live } from "lit/directives/live.js";
import type { SettingsStep } from "../../client/protocol";
import type { RulesetName } from "../../client/types";
import { say } from "../../words";
import { button, cancelButton, submitButton } from "../parts/controls";
import { readFields, renderField, submitting, type Value } from "../parts/fields";
import { FORMS, RULESETS } from "../ruleset-forms";
import type { Session } from "../session";

function choice(type: string, words: string, on: boolean, choose: () => unknown, group?: string) {
  return html`<label class="choice-line">
    <input type=${type} name=${group ?? nothing} .checked=${live(on)} @change=${choose} />
    <span><strong>${say(`${words}.label`)}</strong> <small>${say(`${words}.help`)}</small></span>
  </label>`;
}

function section(title: string, content: unknown): TemplateResult {
  return html`<fieldset class="stack"><legend>${title}</legend>${content}</fieldset>`;
}

export class Settings {
  #proposed: RulesetName | null = null;

  constructor(readonly session: Session) {}

  render(): TemplateResult {
    const { client, world, host } = this.session;
    const { rolls, approval } = world.settings;
    // With no virtual table, every change is the GM's own and players have no screen.
    const approvals = host.standalone ? ["deaths", "none"] : ["deaths", "all", "none"];
    return html`<div class="scroller"><div class="settings">
      ${world.players_can_roll ? this.#oneOf("rolls", ["service", "players"], rolls) : nothing}
      ${this.#oneOf("approval", approvals, approvals.includes(approval) ? approval : "deaths")}
      ${section(say("panel.settings.table"), [
        this.#switch("paused"),
        host.standalone ? nothing : this.#switch("share_odds"),
      ])}
      ${section(say("panel.settings.ruleset"), this.#ruleset())}
      ${section(
        say("panel.settings.options", { ruleset: say(`ruleset.${world.ruleset}`) }),
        keyed(world.ruleset, this.#options()),
      )}
      <p class="hint">${say("panel.settings.version", { version: client.version ?? "" })}</p>
    </div></div>`;
  }

  #set(change: Omit<SettingsStep, "do">) {
    return this.session.send([{ do: "settings", ...change }]);
  }

  #oneOf(name: "rolls" | "approval", values: string[], current: string): TemplateResult {
    const words = `panel.settings.${name}`;
    return section(
      say(`${words}.title`),
      values.map((value) =>
        choice(
          "radio",
          `${words}.${value}`,
          value === current,
          () => this.#set({ [name]: value }),
          name,
        ),
      ),
    );
  }

  #switch(name: "paused" | "share_odds"): TemplateResult {
    const on = this.session.world.settings[name];
    return choice("checkbox", `panel.settings.${name}`, on, () => this.#set({ [name]: !on }));
  }

  #options(): TemplateResult {
    const { ruleset, options } = this.session.world;
    const fields = FORMS[ruleset].options.map((field) => ({
      ...field,
      value: options[field.name] as Value,
    }));
    const save = submitting((form) =>
      this.#set({ options: readFields(form, fields) as SettingsStep["options"] }),
    );
    return html`<form class="stack options" @submit=${save}>
      ${fields.map(renderField)}
      <div class="cluster">${submitButton(say("panel.settings.save"))}</div>
    </form>`;
  }

  #ruleset(): TemplateResult {
    const { session } = this;
    const { ruleset } = session.world;
    const propose = (next: RulesetName | null) => session.change(() => (this.#proposed = next));
    const words = (key: string, next = ruleset) =>
      say(`panel.settings.${key}`, { from: say(`ruleset.${ruleset}`), to: say(`ruleset.${next}`) });
    const offer = (next: RulesetName) => {
      if (next !== this.#proposed) return button(words("change", next), () => propose(next));
      const confirm = async () =>
        (await session.send([{ do: "ruleset", ruleset: next }])) && propose(null);
      return html`<div class="inset stack">
        <p role="alert">${words("change_warning", next)}</p>
        <div class="cluster">
          ${button(words("change_confirm", next), confirm, { kind: "danger" })}
          ${cancelButton(() => propose(null))}
        </div>
      </div>`;
    };
    return html`<p>${words("playing")}</p>
      <div class="cluster">${RULESETS.filter((each) => each !== ruleset).map(offer)}</div>`;
  }
}
