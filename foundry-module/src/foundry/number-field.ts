import { html } from "lit";
import { createRef, ref } from "lit/directives/ref.js";
import { attempt } from "../widgets/button";

/** A whole number from 1 up, for use inside one of Foundry's forms, where we cannot nest our own. */
export class NumberField {
  readonly #input = createRef<HTMLInputElement>();

  constructor(readonly max: number) {}

  template(label: string, onEnter: () => unknown) {
    const keydown = (event: KeyboardEvent) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      void attempt(onEnter);
    };
    return html`<input ${ref(this.#input)} type="number" min="1" max=${this.max} step="1"
      aria-label=${label} placeholder=${label} @keydown=${keydown} />`;
  }

  /** If it is not, the browser says why beside the field. An empty field is valid. */
  isValid(): boolean {
    return this.#input.value?.reportValidity() ?? true;
  }

  isFilled(): boolean {
    const input = this.#input.value;
    if (!input) return false;
    input.required = true;
    const filled = input.reportValidity();
    input.required = false;
    return filled;
  }

  /** Empties the field, so that a second press does not send the number again. */
  take(): number | undefined {
    const input = this.#input.value;
    if (!input?.value) return undefined;
    const number = input.valueAsNumber;
    input.value = "";
    return number;
  }
}
