/** What the GM's own browser adds to a card as it is drawn. */
import { html, nothing, render } from "lit";
import type { Revision } from "../../service/types";
import type { Table } from "../../table/table";
import { say, sayEvent } from "../../words";
import { button } from "../button";
import { clientOf } from "../client-of";
import { sayError } from "../notify";
import { type Card, storyTemplate } from "./card";
import { cardId, lookUp } from "./journal";

export function gmTools(table: Table, id: string, { action: seq, undone, recast, brief }: Card) {
  const find = async () => {
    const client = clientOf(table);
    const { entry, names } = await lookUp(client, seq);
    if (!entry || cardId(client, entry) !== id) throw new Error(say("chat.stale"));
    return { client, entry, names };
  };
  const revise = (revision: Revision) => async () => (await find()).client.revise(revision);
  const unfold = async ({ target }: Event) => {
    const details = target as HTMLDetailsElement;
    if (!details.open) return;
    const account = await find().then(
      ({ entry, names }) =>
        storyTemplate(
          entry.events.map((event) => ({
            text: sayEvent(event, names[event.who] ?? ""),
            roll: event.roll,
          })),
        ),
      sayError,
    );
    render(account, details.lastElementChild as HTMLElement);
  };
  const type = undone ? "redo" : "undo";
  return html`<div class="bleedout-tools">
    ${button(say(`chat.${type}`), revise({ type, seq }))}
    ${recast && !undone ? button(say(`chat.recast.${recast}`), revise({ type: "recast", seq, into: recast })) : nothing}
    ${brief ? nothing : html`<details @toggle=${unfold}><summary>${say("chat.details")}</summary><div></div></details>`}
  </div>`;
}
