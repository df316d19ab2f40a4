import { html, type TemplateResult } from "lit";

export const section = (title: string, content: unknown): TemplateResult =>
  html`<fieldset class="stack"><legend>${title}</legend>${content}</fieldset>`;
