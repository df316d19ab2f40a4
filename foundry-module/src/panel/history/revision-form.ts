import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { ref } from "lit/directives/ref.js";
import type { Revision } from "../../client/types";
import { submitButton } from "../../widgets/button";
import { say } from "../../words";
import type { PanelContext } from "../context";
import { cancelButton } from "../parts/controls";
import {
  DICE,
  type Field,
  focusFirstField,
  formOf,
  REASON,
  readFields,
  reasonIn,
  renderField,
  submitting,
} from "../parts/fields";
import { RevisionPreview } from "./preview";

/** An undo, a redo or a replaced roll, with its outcome shown before the GM confirms it. */
export class RevisionForm {
  readonly #preview: RevisionPreview;
  readonly #faces: Field | null;

  constructor(
    readonly panel: PanelContext,
    public subject: Exclude<Revision, { type: "recast" | "withdraw" }>,
    readonly close: () => void,
  ) {
    this.#preview = new RevisionPreview(panel);
    this.#faces =
      subject.type === "replace_roll"
        ? { ...DICE, name: "faces", required: true, value: subject.faces.join(" ") }
        : null;
  }

  render(): unknown {
    const { ready, content } = this.#preview.of(this.subject);
    const label = say(`panel.preview.confirm.${this.subject.type}`);
    const confirm = submitting(async (form) => {
      if (await this.panel.revise({ ...this.subject, reason: reasonIn(form) })) this.close();
    });
    return keyed(
      this,
      html`<form class="inset stack" aria-label=${label} ${ref(focusFirstField)}
        @input=${(event: Event) => this.#readFaces(formOf(event))} @submit=${confirm}>
        ${content}
        <div class="cluster">
          ${this.#faces ? renderField(this.#faces) : nothing}${renderField(REASON)}
          ${submitButton(label, !ready)}
          ${cancelButton(this.close)}
        </div>
      </form>`,
    );
  }

  #readFaces(form: HTMLFormElement): void {
    if (!this.#faces || !form.checkValidity()) return;
    const typed = readFields(form, [this.#faces]);
    this.panel.update(() => (this.subject = { ...this.subject, ...typed }));
  }
}
