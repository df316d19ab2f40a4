import { html, nothing } from "lit";
import { createRef, ref } from "lit/directives/ref.js";
import type { InjuryRules, Manifest } from "../client/protocol";
import { typeOptions } from "../widgets/damage-types";
import { say } from "../words";

/** A blow's type, and whether it was critical. Each is offered only where it can matter. */
export class BlowDetails {
  readonly #type = createRef<HTMLSelectElement>();
  readonly #critical = createRef<HTMLInputElement>();

  template(manifest: Manifest, injuries: InjuryRules | null | undefined) {
    const readsCritical = manifest.steps.damage?.fields.some(({ name }) => name === "critical");
    if (!readsCritical && !injuries) return nothing;
    const types = typeOptions(injuries?.table);
    const type = html`<select ${ref(this.#type)} aria-label=${say("damage_type.label")}>${types}</select>`;
    return html`<div class="bleedout-entry bleedout-blow">
      ${types.length > 0 ? type : nothing}
      <label><input ${ref(this.#critical)} type="checkbox" />${say("field.critical")}</label>
    </div>`;
  }

  /** The fields of a `damage` step. It clears the controls, so that the next blow is a plain one. */
  take(): { type?: string; critical?: boolean } {
    const [type, critical] = [this.#type.value, this.#critical.value];
    const fields = {
      ...(type?.value && { type: type.value }),
      ...(critical?.checked && { critical: true }),
    };
    if (type) type.value = "";
    if (critical) critical.checked = false;
    return fields;
  }
}
