import { html, nothing, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import type { Details, Preview } from "../../client/protocol";
import type { Creature, Revision } from "../../client/types";
import { say } from "../../words";
import { button, numeral } from "../parts/controls";
import {
  creatureDifferences,
  type Difference,
  differenceList,
  worldDifferences,
} from "../parts/differences";
import { eventLine } from "../parts/events";
import { sayState } from "../parts/names";
import { reveal } from "../parts/reveal";
import { Question } from "../question";
import type { Session } from "../session";

const PAGE = 50;

interface Affected {
  name: string;
  differences: Difference[];
}

/** What a revision would do, kept up with the world until the GM confirms it. */
export class RevisionPreview {
  readonly #preview: Question<Preview>;
  #shown = PAGE;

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

  #outcome(preview: Preview): TemplateResult {
    const { session } = this;
    const { details, new_rolls: rolls } = preview;
    const nameOf = (id: string) => details[id]?.name ?? session.nameOf(id);
    const affected = this.#affected(preview).filter(({ differences }) => differences.length);
    const shown = this.#shown;
    const count = Math.max(affected.length, rolls.length) - shown;
    const showMore = () => session.change(() => (this.#shown += PAGE));
    const line = ({ name, differences }: Affected) =>
      html`<dt>${name}</dt><dd>${differenceList(differences)}</dd>`;
    return html`<div class="preview stack" ${ref(reveal)}>
      ${
        affected.length
          ? html`<dl>${affected.slice(0, shown).map(line)}</dl>`
          : html`<p class="hint">${say("panel.preview.nothing")}</p>`
      }
      ${
        rolls.length
          ? html`<p class="caution">${say("panel.preview.new_rolls", { count: rolls.length })}</p>
              ${rolls.slice(0, shown).map((event) => eventLine(event, nameOf(event.who)))}`
          : nothing
      }
      ${count > 0 ? button(say("panel.show_more", { count }), showMore, { kind: "quiet" }) : nothing}
    </div>`;
  }

  #affected({ creatures, details, removed, world }: Preview): Affected[] {
    const { session } = this;
    const otherRuleset = world !== null && world.ruleset !== session.world.ruleset;
    const presence = (text: string) => [{ field: "presence", text }];
    const changed = Object.entries(creatures).map(([id, view]): Affected => {
      const after: Creature = { id, view, details: details[id] as Details };
      const before = otherRuleset ? undefined : session.client.creatures.get(id);
      if (before) {
        return {
          name: before.details.name,
          differences: creatureDifferences(session, before, after),
        };
      }
      const returns = say("panel.preview.returns", { hp: numeral(view.hp), most: view.max_hp });
      const text = [returns, sayState(after)].filter(Boolean).join(", ");
      return { name: after.details.name, differences: presence(text) };
    });
    const gone = removed
      .filter((id) => session.client.creatures.has(id))
      .map((id) => ({
        name: session.nameOf(id),
        differences: presence(say(`panel.preview.${otherRuleset ? "put_away" : "removed"}`)),
      }));
    const ofTheWorld = world ? worldDifferences(session, world) : [];
    return [{ name: say("panel.preview.world"), differences: ofTheWorld }, ...changed, ...gone];
  }
}
