import { html, nothing, type TemplateResult } from "lit";
import type { Preview } from "../../service/protocol";
import type { Revision } from "../../service/types";
import { say } from "../../words";
import { differences } from "../parts/differences";
import { eventLine } from "../parts/events";
import { Question } from "../question";
import type { Session } from "../session";

const MOST_LINES = 50;

/** What a revision would do, kept up with the world until the GM confirms it. */
export class RevisionPreview {
  readonly #preview: Question<Preview>;

  constructor(readonly session: Session) {
    this.#preview = new Question(session);
  }

  /** `ready` is false until what is shown is what confirming would do. */
  of(revision: Revision): { ready: boolean; content: TemplateResult } {
    const { value, failure, current } = this.#preview.about(revision, () =>
      this.session.client.preview(revision),
    );
    if (value) return { ready: current, content: this.#outcome(value) };
    const content = failure
      ? html`<p class="caution" role="alert">${failure}</p>`
      : html`<p class="hint">${say("panel.preview.working")}</p>`;
    return { ready: false, content };
  }

  #outcome({ creatures, details, removed, new_rolls }: Preview): TemplateResult {
    const { session } = this;
    const nameOf = (id: string) => details[id]?.name ?? session.nameOf(id);
    const ids = [...Object.keys(creatures), ...removed];
    const fate = (id: string) => {
      const [before, after] = [session.client.creatures.get(id)?.view, creatures[id]];
      if (!before || !after) return say(after ? "panel.preview.returns" : "panel.preview.removed");
      return html`${differences(before, after)}
        ${details[id]?.prompt ? say("panel.preview.waits") : nothing}`;
    };
    return html`<div class="preview stack">
      ${ids.length === 0 ? html`<p class="hint">${say("panel.preview.nobody")}</p>` : nothing}
      <dl>${ids.slice(0, MOST_LINES).map((id) => html`<dt>${nameOf(id)}</dt><dd>${fate(id)}</dd>`)}</dl>
      ${ids.length > MOST_LINES ? say("panel.and_more", { count: ids.length - MOST_LINES }) : nothing}
      ${
        new_rolls.length
          ? html`<p class="caution">${say("panel.preview.new_rolls", { count: new_rolls.length })}</p>
              ${new_rolls.slice(0, MOST_LINES).map((event) => eventLine(event, nameOf(event.who)))}`
          : nothing
      }
    </div>`;
  }
}
