/** What the GM's own browser adds to a card as it is drawn. */
import { html, nothing, render } from "lit";
import { until } from "lit/directives/until.js";
import type { Event as RulesEvent } from "../client/protocol";
import { sayError } from "../foundry/notify";
import { clientOf, whenOnline } from "../table/follow";
import type { Table } from "../table/table";
import { button } from "../widgets/button";
import { say, sayEvent } from "../words";
import { type Card, storyTemplate } from "./card";
import { cardId, lookUp } from "./journal";
import { reasonsAmong } from "./line";

export function gmTools(table: Table, id: string, card: Card) {
  const { action: seq, undone, recast, brief, note, lines } = card;
  const find = async () => {
    const client = clientOf(table);
    const { entry, names } = await lookUp(client, seq);
    if (!entry || cardId(client, entry, !!note) !== id) throw new Error(say("chat.stale"));
    return { client, entry, names };
  };
  const account = (choose: (events: RulesEvent[]) => RulesEvent[]) =>
    find().then(({ entry, names }) => {
      const sentence = (event: RulesEvent) => {
        return { text: sayEvent(event, names[event.who] ?? say("chat.someone")), roll: event.roll };
      };
      return storyTemplate(choose(entry.events).map(sentence));
    }, sayError);

  if (note) {
    const secret = lines.filter(({ story, withdrawn }) => story.length === 0 && !withdrawn);
    const reasons = (events: RulesEvent[]) =>
      secret.flatMap((line) => reasonsAmong(events.filter(({ who }) => who === line.who)));
    if (secret.length === 0) return nothing;
    return until(
      whenOnline(table).then(() => account(reasons)),
      html`<p>${say("chat.reason_offline")}</p>`,
    );
  }

  if (!undone && lines.every(({ withdrawn }) => withdrawn)) return html``;

  // The card may be a moment behind the journal. What is done already is not done again.
  const setUndone = async (wanted: boolean) => {
    const { client, entry } = await find();
    if (entry.undone !== wanted) await client.revise({ type: wanted ? "undo" : "redo", seq });
  };
  const recastInto = async (into: NonNullable<Card["recast"]>) => {
    const { client, entry } = await find();
    if (entry.recast === into) await client.revise({ type: "recast", seq, into });
    else if (!entry.recast) throw new Error(say("chat.recast.too_late"));
  };
  const unfold = async ({ target }: Event) => {
    const details = target as HTMLDetailsElement;
    if (details.open) render(await account((all) => all), details.lastElementChild as HTMLElement);
  };
  return html`<div class="bleedout-tools">
    ${button(say(undone ? "chat.redo" : "chat.undo"), () => setUndone(!undone))}
    ${recast && !undone ? button(say(`chat.recast.${recast}`), () => recastInto(recast)) : nothing}
    ${brief ? nothing : html`<details @toggle=${unfold}><summary>${say("chat.details")}</summary><div></div></details>`}
  </div>`;
}
