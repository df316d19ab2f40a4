/** The screens that come before the panel. */
import { html, nothing, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import type { WorldName, Worlds } from "../client/protocol";
import { focusFirstField, formOf } from "../panel/parts/fields";
import { button, submitButton } from "../widgets/button";
import { say } from "../words";
import "./new-world";
import { hasNamesake, sayWhich } from "./world-names";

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
  const sayRuleset = (ruleset: string) =>
    rulesets.find(({ name }) => name === ruleset)?.title ??
    say("page.worlds.no_ruleset", { ruleset });
  const choice = (world: WorldName) =>
    html`<li><button type="button" @click=${() => open(world)}>
      <strong>${world.title}</strong> <small>${sayRuleset(world.ruleset)}</small>
      ${hasNamesake(world, worlds) ? html`<small class="which">${sayWhich(world)}</small>` : nothing}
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
    <bleedout-new-world .rulesets=${rulesets} .open=${open}></bleedout-new-world>`;
}
