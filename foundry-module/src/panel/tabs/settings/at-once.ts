import { html, nothing } from "lit";
import { creaturesAfter } from "../../../client/client";
import type { Manifest } from "../../../client/protocol";
import type { Creature } from "../../../client/types";
import { say, sayNames } from "../../../words";
import { CachedQuery } from "../../cached-query";
import type { PanelContext } from "../../context";
import { isDead, playersFirst } from "../../creatures";
import { caution, showMoreButton } from "../../parts/controls";
import { viewDiff } from "../../parts/diff";
import type { Options } from "../../parts/option-diff";
import { waitingView } from "../../parts/waiting";

const PAGE = 20;

interface Affected {
  before: Creature;
  after: Creature;
}

const words = (key: string, facts = {}) => say(`panel.settings.at_once.${key}`, facts);

const dies = ({ before, after }: Affected) =>
  (isDead(after) && !isDead(before)) ||
  (after.details.prompt?.kind === "death" && before.details.prompt?.kind !== "death");

/** Empty if the creature stays as it is. */
function sayChange(manifest: Manifest, affected: Affected): string {
  const { before, after } = affected;
  if (dies(affected)) return words(isDead(after) ? "dies" : "death_waits");
  const diff = viewDiff(manifest, waitingView(before), waitingView(after));
  return diff.map(({ text }) => text).join(" · ");
}

/** The creatures that other options would kill or change, as soon as they are saved. */
export class AtOnce {
  readonly #query: CachedQuery<Affected[]>;
  #shown = PAGE;

  constructor(readonly panel: PanelContext) {
    this.#query = new CachedQuery(panel);
  }

  /** `ready` is false until the service has answered for these options. */
  of(manifest: Manifest, { injuries: _, ...options }: Options) {
    const { name: ruleset } = manifest;
    const { value, failure } = this.#query.get([ruleset, options], () =>
      this.#ask(manifest, options),
    );
    return { ready: Boolean(value || failure), content: this.#list(manifest, value ?? []) };
  }

  async #ask({ name: ruleset, words: itsWords }: Manifest, options: Options): Promise<Affected[]> {
    const { client, world, otherWords } = this.panel;
    const under = async (options?: Options) =>
      creaturesAfter(await client.previewRules({ do: "ruleset", ruleset, options }), new Map());
    // Each ruleset keeps creatures of its own, so another's are compared with how it left them.
    const isOther = ruleset !== world.ruleset;
    if (isOther) Object.assign(otherWords, itsWords);
    const now = isOther ? new Map((await under()).map((it) => [it.id, it])) : client.creatures;
    return (await under(options))
      .sort(playersFirst)
      .flatMap((after) => {
        const before = now.get(after.id);
        return before ? { before, after } : [];
      })
      .sort((a, b) => Number(dies(b)) - Number(dies(a)));
  }

  #list(manifest: Manifest, affected: Affected[]): unknown {
    const namesOf = (some: Affected[]) => some.map(({ after }) => after.details.name);
    const groups = [...Map.groupBy(affected, (each) => sayChange(manifest, each))].filter(
      ([change]) => change,
    );
    if (groups.length === 0) return nothing;
    const line = ([change, alike]: [string, Affected[]]) => {
      const text = words("line", { names: sayNames(namesOf(alike), this.#shown), change });
      return html`<li>${alike.some(dies) ? caution(text) : text}</li>`;
    };
    const longest = Math.max(groups.length, ...groups.map(([, it]) => new Set(namesOf(it)).size));
    const showMore = () => this.panel.update(() => (this.#shown += PAGE));
    return html`<section class="at-once" aria-label=${words("title")}>
      <h2>${words("title")}</h2>
      <ul>${groups.slice(0, this.#shown).map(line)}</ul>
      ${showMoreButton(longest - this.#shown, showMore)}
    </section>`;
  }
}
