/** The screens that come before the panel. */
import { html, nothing, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import type { Outage } from "../client/link";
import type { WorldName } from "../client/protocol";
import { randomId } from "../client/random-id";
import type { RulesetName } from "../client/types";
import { button, submitButton } from "../panel/parts/controls";
import {
  type Field,
  focusFirstField,
  formOf,
  readFields,
  renderField,
} from "../panel/parts/fields";
import { RULESETS } from "../panel/ruleset-forms";
import { say } from "../words";

const NEW_WORLD: Field[] = [
  { name: "title", kind: "text", label: "page.worlds.name", required: true, max: 200 },
  {
    name: "ruleset",
    kind: "choice",
    label: "panel.settings.ruleset",
    words: "ruleset",
    choices: RULESETS,
    value: RULESETS[0],
  },
];

const warning = (words: string | undefined) =>
  words ? html`<p class="warning" role="alert">${say(words)}</p>` : nothing;

export function pairingScreen(pair: (text: string) => void, trouble?: string): TemplateResult {
  const submit = (event: Event) => {
    event.preventDefault();
    pair(String(new FormData(formOf(event)).get("pairing")));
  };
  return html`<form class="card stack" ${ref(focusFirstField)} @submit=${submit}>
    <h2>${say("page.pairing.title")}</h2>
    <p>${say("page.pairing.advice")}</p>
    ${warning(trouble)}
    <div class="cluster">
      <label class="field text"><span>${say("page.pairing.label")}</span>
        <input name="pairing" type="password" required autocomplete="off" />
      </label>
      ${submitButton(say("page.pairing.connect"))}
    </div>
  </form>`;
}

export function outageScreen(outage: Outage, retry: () => void): TemplateResult {
  return html`<div class="card stack">
    <h2>${say("page.outage.title")}</h2>
    ${warning(`panel.outage.${outage}`)}
    <div class="cluster">${button(say("page.outage.retry"), retry, { kind: "primary" })}</div>
  </div>`;
}

export function worldsScreen(
  worlds: WorldName[],
  open: (world: WorldName) => void,
  trouble?: string,
): TemplateResult {
  const create = (event: Event) => {
    event.preventDefault();
    const { title = say("page.worlds.untitled"), ruleset } = readFields(formOf(event), NEW_WORLD);
    open({ id: randomId(), title: String(title), ruleset: ruleset as RulesetName });
  };
  const choice = (world: WorldName) =>
    html`<li><button type="button" @click=${() => open(world)}>
      <strong>${world.title}</strong> <small>${say(`ruleset.${world.ruleset}`)}</small>
    </button></li>`;
  return html`<div class="card stack">
      <h2>${say("page.worlds.title")}</h2>
      ${warning(trouble)}
      ${
        worlds.length
          ? html`<ul class="worlds">${worlds.map(choice)}</ul>`
          : html`<p>${say("page.worlds.none")}</p>`
      }
    </div>
    <form class="card stack" @submit=${create}>
      <h2>${say("page.worlds.new")}</h2>
      <p>${say("page.worlds.new_advice")}</p>
      <div class="cluster">${NEW_WORLD.map(renderField)}${submitButton(say("page.worlds.create"))}</div>
    </form>`;
}
