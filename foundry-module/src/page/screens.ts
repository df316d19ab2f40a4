/** The screens that come before the panel. */
import { html, nothing, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import type { WorldName, Worlds } from "../client/protocol";
import { randomId } from "../client/random-id";
import {
  type Field,
  focusFirstField,
  formOf,
  readFields,
  renderField,
} from "../panel/parts/fields";
import { button, submitButton } from "../widgets/button";
import { say } from "../words";

export const warning = (text: unknown): unknown =>
  text ? html`<p class="warning" role="alert">${text}</p>` : nothing;

export function pairingScreen(pair: (text: string) => void, error?: unknown): TemplateResult {
  const submit = (event: Event) => {
    event.preventDefault();
    pair(String(new FormData(formOf(event)).get("pairing")));
  };
  return html`<form class="card stack" ${ref(focusFirstField)} @submit=${submit}>
    <h2>${say("page.pairing.title")}</h2>
    <p>${say("page.pairing.advice")}</p>
    ${warning(error)}
    <div class="cluster">
      <label class="field text"><span>${say("pairing.string")}</span>
        <input name="pairing" type="password" required autocomplete="off" />
      </label>
      ${submitButton(say("page.pairing.connect"))}
    </div>
  </form>`;
}

export function outageScreen(cause: TemplateResult, retry: () => void): TemplateResult {
  return html`<div class="card stack">
    <h2>${say("page.outage.title")}</h2>
    ${warning(cause)}
    <div class="cluster">${button(say("page.outage.retry"), retry, { kind: "primary" })}</div>
  </div>`;
}

export function worldsScreen(
  { worlds, rulesets }: Pick<Worlds, "worlds" | "rulesets">,
  open: (world: WorldName) => void,
  error?: unknown,
): TemplateResult {
  const choices = rulesets.map(({ name, title }) => ({ name, value: name, label: title }));
  const fields: Field[] = [
    { name: "title", kind: "text", label: "page.worlds.name", required: true, max: 200 },
    {
      name: "ruleset",
      kind: "choice",
      label: "pairing.ruleset",
      choices,
      value: choices[0]?.name,
    },
  ];
  const sayRuleset = (ruleset: string) =>
    rulesets.find(({ name }) => name === ruleset)?.title ??
    say("page.worlds.no_ruleset", { ruleset });
  const create = (event: Event) => {
    event.preventDefault();
    const { title = say("page.worlds.untitled"), ruleset } = readFields(formOf(event), fields);
    open({ id: randomId(), title: String(title), ruleset: String(ruleset) });
  };
  const choice = (world: WorldName) =>
    html`<li><button type="button" @click=${() => open(world)}>
      <strong>${world.title}</strong> <small>${sayRuleset(world.ruleset)}</small>
    </button></li>`;
  return html`<div class="card stack">
      <h2>${say("page.worlds.title")}</h2>
      ${warning(error)}
      ${
        worlds.length
          ? html`<ul class="worlds">${worlds.map(choice)}</ul>`
          : html`<p>${say("page.worlds.none")}</p>`
      }
    </div>
    <form class="card stack" @submit=${create}>
      <h2>${say("page.worlds.new")}</h2>
      <p>${say("page.worlds.new_advice")}</p>
      <div class="cluster">${fields.map(renderField)}${submitButton(say("page.worlds.create"))}</div>
    </form>`;
}
