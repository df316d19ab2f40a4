import { html, nothing } from "lit";
import { createRef, ref } from "lit/directives/ref.js";
import type { InjuryRules, Manifest } from "../client/protocol";
import { typeOptions } from "../widgets/damage-types";
import { say } from "../words";

/** A blow's type, and its tick boxes, such as Critical. Each is offered only where it can matter. */
export class BlowDetails {
  readonly #row = createRef<HTMLElement>();

  template(manifest: Manifest, injuries: InjuryRules | null | undefined) {
    const fields = manifest.steps.damage?.fields ?? [];
    const readsCritical = injuries || fields.some(({ name }) => name === "critical");
    const own = fields.filter(({ kind, in_hud }) => kind === "flag" && in_hud);
    if (!readsCritical && own.length === 0) return nothing;
    const types = typeOptions(injuries?.table);
    const type = html`<select aria-label=${say("damage_type.label")}>${types}</select>`;
    const box = (name: string, label: string) =>
      html`<label><input value=${name} type="checkbox" />${say(label)}</label>`;
    return html`<div ${ref(this.#row)} class="bleedout-entry bleedout-blow">
      ${types.length > 0 ? type : nothing}
      ${readsCritical ? box("critical", "field.critical") : nothing}
      ${own.map(({ name }) => box(name, `hud.box.${name}`))}
    </div>`;
  }

  /** The fields of a `damage` step. It clears the controls, so that the next blow is a plain one. */
  take(): Record<string, string | boolean> {
    const fields: Record<string, string | boolean> = {};
    const type = this.#row.value?.querySelector("select");
    if (type?.value) [fields.type, type.value] = [type.value, ""];
    for (const box of this.#row.value?.querySelectorAll("input") ?? []) {
      if (box.checked) [fields[box.value], box.checked] = [true, false];
    }
    return fields;
  }
}
