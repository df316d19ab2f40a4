import { html, nothing, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import { creaturesAfter, worldAfter } from "../../client/client";
import type { Preview } from "../../client/protocol";
import type { Revision } from "../../client/types";
import { reveal } from "../../widgets/reveal";
import { numeral, say } from "../../words";
import { CachedQuery } from "../cached-query";
import type { PanelContext } from "../context";
import { caution, hint, refusal, showMoreButton } from "../parts/controls";
import { creatureDiff, type DiffLine, diffList, worldDiff } from "../parts/diff";
import { eventLine } from "../parts/events";
import { sayState } from "../parts/state";

const PAGE = 50;

interface Affected {
  name: string;
  diff: DiffLine[];
}

/** What a revision would do, kept up to date until the GM confirms it. */
export class RevisionPreview {
  readonly #preview: CachedQuery<Preview>;
  #shown = PAGE;

  constructor(readonly panel: PanelContext) {
    this.#preview = new CachedQuery(panel);
  }

  /** `ready` is false until what is shown is what confirming would do. */
  of(revision: Revision): { ready: boolean; content: unknown } {
    const { value, failure, current } = this.#preview.get(revision, async () => {
      const preview = await this.panel.client.preview(revision);
      Object.assign(this.panel.otherWords, preview.manifest?.words);
      return preview;
    });
    if (value) return { ready: current, content: this.#outcome(value) };
    const content = failure ? refusal(failure) : hint(say("panel.preview.working"));
    return { ready: false, content };
  }

  #outcome(preview: Preview): TemplateResult {
    const { panel } = this;
    const { details, new_rolls: rolls } = preview;
    const nameOf = (id: string) => details[id]?.name ?? panel.nameOf(id);
    const affected = this.#affected(preview).filter(({ diff }) => diff.length);
    const shown = this.#shown;
    const count = Math.max(affected.length, rolls.length) - shown;
    const showMore = () => panel.update(() => (this.#shown += PAGE));
    const line = ({ name, diff }: Affected) => html`<dt>${name}</dt><dd>${diffList(diff)}</dd>`;
    return html`<div class="preview stack" ${ref(reveal)}>
      ${affected.length ? html`<dl>${affected.slice(0, shown).map(line)}</dl>` : nothing}
      ${hint(affected.length === 0 && say("panel.preview.nothing"))}
      ${caution(rolls.length > 0 && say("panel.preview.new_rolls", { count: rolls.length }))}
      ${rolls.slice(0, shown).map((event) => eventLine(event, nameOf(event.who)))}
      ${showMoreButton(count, showMore)}
    </div>`;
  }

  #affected({ creatures, details, removed, world, manifest }: Preview): Affected[] {
    const { panel } = this;
    const otherRuleset = world !== null && world.ruleset !== panel.world.ruleset;
    const presence = (text: string) => [{ field: "presence", text }];
    const now = creaturesAfter({ creatures, details }, panel.client.creatures);
    const changed = now.map((after): Affected => {
      const { id, view } = after;
      const before = otherRuleset ? undefined : panel.client.creatures.get(id);
      if (before) return { name: before.details.name, diff: creatureDiff(panel, before, after) };
      const returns = say("panel.preview.returns", { hp: numeral(view.hp), most: view.max_hp });
      const text = [returns, sayState(manifest ?? panel.manifest, after)]
        .filter(Boolean)
        .join(", ");
      return { name: after.details.name, diff: presence(text) };
    });
    const gone = removed
      .filter((id) => panel.client.creatures.has(id))
      .map((id) => ({
        name: panel.nameOf(id),
        diff: presence(say(`panel.preview.${otherRuleset ? "put_away" : "removed"}`)),
      }));
    const ofTheWorld = world ? worldDiff(panel, worldAfter(world, panel.world)) : [];
    return [{ name: say("panel.preview.world"), diff: ofTheWorld }, ...changed, ...gone];
  }
}
