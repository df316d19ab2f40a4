import { html, nothing } from "lit";
import type { Manifest, Preset } from "../../../client/protocol";
import { lookUp, say } from "../../../words";
import { hint } from "../../parts/controls";
import { same } from "../../parts/fields";
import type { Options } from "../../parts/option-diff";
import type { OptionsDraft } from "./draft";

/** Injuries, and whether ordinary foes simply die, are the table's own choice under any preset. */
function optionsOf({ default_options, minions }: Manifest, preset: Preset): Options {
  const book = Object.entries(default_options).filter(([name]) => name !== minions);
  return { ...Object.fromEntries(book), ...preset.options };
}

export const presetOf = (manifest: Manifest, options: Options): Preset | undefined =>
  manifest.presets.find((preset) =>
    Object.entries(optionsOf(manifest, preset)).every(([name, its]) => same(options[name], its)),
  );

/** Choosing a preset fills in the draft, to be looked over and saved like any other change. */
export function presetChoices(draft: OptionsDraft): unknown {
  const { manifest, world } = draft.panel;
  const [inPlay, chosen] = [presetOf(manifest, world.options), presetOf(manifest, draft.values)];
  const choice = (preset: Preset) => html`<button type="button" class="preset"
    aria-pressed=${preset === chosen} @click=${() => draft.put(optionsOf(manifest, preset))}>
    <span>
      <strong>${say(`preset.${preset.name}`)}</strong>
      ${preset === inPlay ? html`<span class="tag">${say("panel.settings.in_play")}</span>` : nothing}
    </span>
    <small>${lookUp(`about.preset.${preset.name}`)}</small>
  </button>`;
  return html`<div class="presets" role="group" aria-label=${say("panel.settings.presets")}>
      ${manifest.presets.map(choice)}
    </div>
    ${hint(!inPlay && say("panel.settings.no_preset"))}`;
}
