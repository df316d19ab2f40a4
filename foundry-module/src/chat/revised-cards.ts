/** Brings posted cards up to date after an undo, or any other revision of the journal. */
import type { ServiceClient } from "../client/client";
import type { Card, CardLine } from "./card";
import { postedCards, rewriteCards } from "./card-messages";
import { cardId, earliestRevisedSince, firstEntry, lookUp, outcomesOf } from "./journal";
import { type Line, lineOf, noteOf } from "./line";
import { isNews, isWait, type Occasion, occasionOf } from "./news";
import type { Outcome } from "./outcomes";

export function actionsOn({ action, lines }: Card): number[] {
  return [action, ...lines.flatMap(({ answers }) => answers ?? [])];
}

export async function reviseCards(
  client: ServiceClient,
  isRevised: (action: number) => boolean,
): Promise<void> {
  const changed: [string, Card][] = [];
  for (const [id, card] of postedCards()) {
    const revised = actionsOn(card).some(isRevised) && (await asItStands(client, id, card));
    if (revised) changed.push([id, revised]);
  }
  await rewriteCards(changed);
}

/** For revisions made while no GM had Foundry open, such as on the service's own page. */
export async function catchUpOnRevisions(client: ServiceClient): Promise<void> {
  const [, newest] = postedCards().at(-1) ?? [];
  if (!newest) return;
  const earliest = await earliestRevisedSince(client, newest.action);
  await reviseCards(client, (action) => action >= earliest);
}

/** Null if the card needs no change, or comes from data that has since been replaced. */
async function asItStands(client: ServiceClient, id: string, card: Card): Promise<Card | null> {
  const first = await firstEntry(client, card.action);
  if (!first || cardId(client, first, !!card.note) !== id) return null;
  const { entry } = await lookUp(client, card.action);
  if (entry?.undone) return card.undone ? null : { ...card, undone: true };

  const occasion = card.brief ? "time" : occasionOf(entry ?? first);
  const outcomes = entry ? await outcomesOf(client, entry) : [];
  const lines: CardLine[] = [];
  for (const old of card.lines) {
    const parts = [...outcomes, ...(await outcomesOfAnswers(client, old))];
    const line = retell(old, parts, occasion, !!card.note);
    const next = { ...old, ...line, withdrawn: !line };
    lines.push(gist(next) === gist(old) ? old : next);
  }
  for (const outcome of card.note ? [] : outcomes) {
    if (isNews(outcome, occasion) && !lines.some(({ who }) => who === outcome.who))
      lines.push({ ...lineOf(outcome, occasion), seq: first.seq });
  }

  const differs = lines.some((line, place) => line !== card.lines[place]);
  const recast = card.note ? null : (entry?.recast ?? null);
  if (!differs && !card.undone && recast === card.recast) return null;
  return { ...card, lines, recast, undone: false, revised: differs || !!card.revised };
}

async function outcomesOfAnswers(client: ServiceClient, line: CardLine): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const answer of line.answers ?? []) {
    const { entry } = await lookUp(client, answer);
    if (entry) outcomes.push(...(await outcomesOf(client, entry)));
  }
  return outcomes;
}

/** The line keeps the name that it was posted under, and shows a healer's dice only if it did. */
function retell(old: Line, parts: Outcome[], occasion: Occasion, isNote: boolean): Line | null {
  const own = parts.filter(({ who }) => who === old.who);
  const last = own.at(-1);
  if (!last) return null;
  const outcome = {
    ...last,
    before: own[0]?.before,
    events: own.flatMap(({ events }) => events),
    openHealer: old.story.some(({ roll }) => roll?.by === "healer"),
  };
  if (isNote) return noteOf(outcome, occasion, old.name);
  const happened = occasion === "time" ? isNews(outcome, occasion) : !outcome.events.every(isWait);
  return happened ? lineOf(outcome, occasion, old.name) : null;
}

/** All that a reader sees of a line, but for which sentences are folded away. */
function gist({ wound, conditions, story, withdrawn }: CardLine): string {
  const told = story.map(({ text, roll }) => [text, roll?.faces, roll?.total, roll?.target]);
  return JSON.stringify([wound, conditions, told, !!withdrawn]);
}
