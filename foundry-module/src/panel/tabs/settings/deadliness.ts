import { html, nothing, type TemplateResult } from "lit";
import type {
  CharacterDeadliness,
  Deadliness,
  DeadlinessQuery,
  DeadlinessReply,
  Manifest,
} from "../../../client/protocol";
import { numeral, say, sayChance } from "../../../words";
import { CachedQuery } from "../../cached-query";
import type { PanelContext } from "../../context";
import { caution, hint } from "../../parts/controls";
import type { Options } from "../../parts/option-diff";

const words = (key: string, facts = {}) => say(`panel.deadliness.${key}`, facts);

const COLUMNS = { blow: numeral, alone: sayChance, with_healer: sayChance };
type Column = keyof typeof COLUMNS;

/** "How deadly is this?": how the party fares now, against how it would under other rules. */
export class DeadlinessTable {
  readonly #query: CachedQuery<DeadlinessReply>;
  /** Its rows stay while the next figures are worked out, so that nothing jumps about. */
  #last: DeadlinessReply | undefined;

  constructor(readonly panel: PanelContext) {
    this.#query = new CachedQuery(panel);
  }

  render(manifest: Manifest, { injuries: _, ...options }: Options): TemplateResult {
    const { client } = this.panel;
    const ruleset = manifest.name;
    const { value, failure, current } = this.#query.get([ruleset, options], () =>
      client.ask({ type: "deadliness", ruleset, options, sheets: this.#sheets(manifest) }),
    );
    this.#last = value ?? this.#last;
    return html`<section class="deadliness" aria-label=${words("title")} aria-busy=${!current}>
      <h2>${words("title")}</h2>
      ${failure ? caution(failure) : this.#table(current)}
    </section>`;
  }

  #sheets(manifest: Manifest): DeadlinessQuery["sheets"] {
    const { creatures, host, world } = this.panel;
    if (manifest.name === world.ruleset) return {};
    const party = creatures.filter(({ details }) => details.player);
    const sheets = party.map(({ id }) => [id, host.readSheet?.(id, manifest)]);
    return Object.fromEntries(sheets.filter(([, sheet]) => sheet));
  }

  #table(current: boolean): unknown {
    if (!this.#last) return hint(say("panel.odds.working"));
    const { party, left_out: count } = this.#last;
    if (party.length === 0) return hint(words("no_party"));
    const columns = Object.keys(COLUMNS) as Column[];
    const row = (character: CharacterDeadliness) => html`<tr>
      <th scope="row">${this.panel.nameOf(character.who)}</th>
      ${columns.map((column) => html`<td>${current ? this.#cell(character, column) : "…"}</td>`)}
    </tr>`;
    return html`<table>
        <thead>
          <tr><td></td>${columns.map((column) => html`<th scope="col">${words(column)}</th>`)}</tr>
        </thead>
        <tbody>${party.map(row)}</tbody>
      </table>
      ${hint(count > 0 && say("list.more", { count }))}${hint(words("meaning"))}`;
  }

  #cell({ now, proposed }: CharacterDeadliness, column: Column): TemplateResult {
    const sayFigure = (side: Deadliness | null) => {
      const figure = side?.[column];
      if (figure === undefined) return "?";
      return figure === null ? words(`no_${column}`) : COLUMNS[column](figure);
    };
    const [from, to] = [sayFigure(now), sayFigure(proposed)];
    const gain = (proposed?.[column] ?? Number.NaN) - (now?.[column] ?? Number.NaN);
    const tone = gain > 0 ? "well" : gain < 0 ? "grave" : nothing;
    const healer = column === "with_healer" && proposed?.healer;
    return html`${from === to ? to : html`${from} → <b data-tone=${tone}>${to}</b>`}
      ${healer ? html`<small>${this.panel.nameOf(healer)}</small>` : nothing}`;
  }
}
