import { html, nothing, render } from "lit";
import { until } from "lit/directives/until.js";
import { findActor } from "../actors/identity";
import { nameOf } from "../actors/in-play";
import type { Event as RulesEvent } from "../client/protocol";
import { whenOnline } from "../table/follow";
import type { Table } from "../table/table";
import { button } from "../widgets/button";
import { sayError } from "../widgets/outage";
import { say, sayEvent, withWords } from "../words";
import { type Card, type GmExtras, storyTemplate } from "./card";
import { cardId, fetchAction } from "./journal";
import { reasonsAmong } from "./line";
import type { LiveTools } from "./live-tools";

export function gmExtras(table: Table, id: string, card: Card, live: LiveTools[]): GmExtras {
  const trueName = (who: string) => {
    // A creature has no actor while its token is in a shape with hit points of its own.
    const actor = findActor(who);
    return actor ? nameOf(actor) : table.client?.creatures.get(who)?.details.name;
  };
  return {
    tools: [...live.map((each) => each.template(card)), toolsTemplate(table, id, card)],
    trueName,
  };
}

function toolsTemplate(table: Table, id: string, card: Card) {
  const { action: seq, undone, recast, brief, note, lines } = card;
  const find = async () => {
    const client = table.requireOnline();
    const { entry, names, words } = await fetchAction(client, seq);
    if (!entry || cardId(client, entry, !!note) !== id) throw new Error(say("chat.stale"));
    return { entry, names, words };
  };
  const storyOf = (choose: (events: RulesEvent[]) => RulesEvent[]) =>
    find().then(({ entry, names, words }) => {
      const sentence = (event: RulesEvent) => {
        return { text: sayEvent(event, names[event.who] ?? say("chat.someone")), roll: event.roll };
      };
      return withWords(words, () => storyTemplate(choose(entry.events).map(sentence)));
    }, sayError);

  if (note) {
    const secret = lines.filter(({ story, withdrawn }) => story.length === 0 && !withdrawn);
    const reasons = (events: RulesEvent[]) =>
      secret.flatMap((line) => {
        const own = events.filter(({ who }) => who === line.who);
        return reasonsAmong(table.requireOnline().manifest, own);
      });
    if (secret.length === 0) return nothing;
    return until(
      whenOnline(table).then(() => storyOf(reasons)),
      html`<p>${say("chat.reason_offline")}</p>`,
    );
  }

  if (!undone && lines.every(({ withdrawn }) => withdrawn)) return nothing;

  // The card may lag behind the journal, so each of these checks that it is still needed.
  const setUndone = async (wanted: boolean) => {
    const { entry } = await find();
    if (entry.undone !== wanted) await table.revise({ type: wanted ? "undo" : "redo", seq });
  };
  const recastInto = async (into: NonNullable<Card["recast"]>) => {
    const { entry } = await find();
    if (entry.recast === into) await table.revise({ type: "recast", seq, into });
    else if (!entry.recast) throw new Error(say("chat.recast.too_late"));
  };
  const unfold = async ({ target }: Event) => {
    const details = target as HTMLDetailsElement;
    if (details.open) render(await storyOf((all) => all), details.lastElementChild as HTMLElement);
  };
  return html`<div class="bleedout-tools">
    ${button(say(undone ? "panel.history.redo" : "panel.history.undo"), () => setUndone(!undone))}
    ${recast && !undone ? button(say(`panel.history.recast.${recast}`), () => recastInto(recast)) : nothing}
    ${brief ? nothing : html`<details @toggle=${unfold}><summary>${say("chat.details")}</summary><div></div></details>`}
  </div>`;
}
