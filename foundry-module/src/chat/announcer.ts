import { wireName } from "../actors/in-play";
import type { ServiceClient } from "../client/client";
import type { Entry } from "../client/protocol";
import type { Changes } from "../client/types";
import type { Card, CardLine } from "./card";
import { postedCards, writeCard } from "./card-messages";
import { actionAnswered, actionRevised, cardId, lookUp, outcomesOf } from "./journal";
import { lineOf, noteOf } from "./line";
import { flagsOf } from "./messages";
import { isNews, type Occasion, occasionOf } from "./news";
import type { Outcome } from "./outcomes";
import { actionsOn, reviseCards } from "./revised-cards";

/** Turns journal entries into cards. Give it one at a time, in the browser that holds the lease. */
export class Announcer {
  /** The first entry of the latest action, and its card while nothing on that is news yet. */
  #latest: { first: Entry; unposted?: Card } | null = null;

  constructor(readonly client: ServiceClient) {}

  async tell({ entry, revised }: Changes, outcomes: Outcome[]): Promise<void> {
    if (entry.target !== null) return this.#revise(entry.target, revised);
    if (entry.seq === entry.action) this.#latest = { first: entry };
    await this.#tellAction(entry, outcomes);
  }

  async #tellAction(entry: Entry, all: Outcome[], revised = false): Promise<void> {
    const occasion = occasionOf(entry);
    const outcomes = occasion === "housekeeping" ? all.filter(({ released }) => released) : all;
    if (outcomes.length === 0) return;
    const latest = this.#latest?.first;
    const first =
      latest?.action === entry.action ? latest : (await lookUp(this.client, entry.action)).entry;
    if (!first) return;
    if (occasion !== "housekeeping" && !entry.steps.includes("answer")) {
      await this.#add(first, entry, outcomes, occasion, revised);
      return this.#note(first, entry, outcomes, occasion);
    }
    for (const outcome of outcomes) {
      const asking = (await actionAnswered(this.client, entry, outcome.who)) ?? first;
      const asked = occasionOf(asking);
      // A blow's saves go on its card, whose Undo is the one wanted. A stretch of time may ask
      // for dozens, so each of its results goes at the foot of the log, where the player is looking.
      await this.#add(asked === "time" ? first : asking, entry, [outcome], asked, revised);
      await this.#note(first, entry, [outcome], asked);
    }
  }

  /** `first` is the first entry of the action whose card it is. `revised` marks a card that comes late. */
  async #add(
    first: Entry,
    entry: Entry,
    outcomes: Outcome[],
    occasion: Occasion,
    revised: boolean,
  ): Promise<void> {
    const id = cardId(this.client, first);
    const latest = this.#latest?.first === first ? this.#latest : null;
    const posted = flagsOf(game.messages.get(id))?.card;
    const card = posted ?? latest?.unposted ?? blankCard(first, occasion === "time");
    const news = outcomes.filter((outcome) => isNews(outcome, occasion));
    // A blow's card names all that it struck, as its Undo takes back the scratches too.
    const struck = occasion === "action" || occasion === "rest" ? outcomes.filter(wasPlayed) : [];
    const answers = entry.action === first.action ? [] : [entry.action];
    const lines = [...new Set([...struck, ...news])]
      .map((outcome) => ({ ...lineOf(outcome, occasion), seq: entry.seq, answers }))
      .reduce(withLine, card.lines);
    if (lines === card.lines) return;
    const deed = answers.length > 0 ? first : entry;
    const recast = card.recast ?? recastOf(deed, outcomes);
    const next = { ...card, lines, recast, revised: revised || !!card.revised };
    if (posted || news.length > 0) await writeCard(id, next);
    else if (latest) latest.unposted = next;
  }

  async #note(first: Entry, entry: Entry, outcomes: Outcome[], occasion: Occasion): Promise<void> {
    const id = cardId(this.client, first, true);
    const card = flagsOf(game.messages.get(id))?.card ?? blankCard(first, false);
    const lines = outcomes
      .flatMap((outcome) => noteOf(outcome, occasion) ?? [])
      .map((line) => ({ ...line, seq: entry.seq }))
      .reduce(withLine, card.lines);
    if (lines === card.lines) return;
    const askers = game.users.filter(({ name }) => wireName(name) === entry.by).map(({ id }) => id);
    await writeCard(id, { ...card, lines, note: { askers } });
  }

  async #revise(target: number, revised: number[]): Promise<void> {
    const { client } = this;
    const own = (await actionRevised(client, target))?.action ?? target;
    const actions = new Set([own, ...revised]);
    await reviseCards(client, (action) => actions.has(action));

    // An action with no card may deserve one now, as a scratch does that has become a wound.
    const told = new Set(postedCards().flatMap(([, card]) => (card.note ? [] : actionsOn(card))));
    const [oldestInLog = own] = told;
    for (const action of actions) {
      if (told.has(action) || (action !== own && action < oldestInLog)) continue;
      const { entry } = await lookUp(client, action);
      // Past turns would flood the log, and the token shows where they have led.
      if (!entry || (action !== own && occasionOf(entry) === "time")) continue;
      await this.#tellAction(entry, await outcomesOf(client, entry), true);
    }
  }
}

function blankCard({ action }: Entry, brief: boolean): Card {
  return { action, brief, lines: [], undone: false, recast: null };
}

/** Neither held up by a prompt, nor refused outright. */
function wasPlayed({ waiting, events }: Outcome): boolean {
  return !waiting && events.some(({ refused }) => !refused);
}

/** Returns the same list if it has this entry already. */
function withLine(lines: CardLine[], line: CardLine): CardLine[] {
  const earlier = lines.find(({ who }) => who === line.who);
  if (!earlier) return [...lines, line];
  if (earlier.seq >= line.seq) return lines;
  return lines.with(lines.indexOf(earlier), {
    ...line,
    answers: [...(earlier.answers ?? []), ...(line.answers ?? [])],
    story: [...(earlier.withdrawn ? [] : earlier.story), ...line.story],
  });
}

function recastOf({ steps }: Entry, outcomes: Outcome[]): Card["recast"] {
  if (outcomes.some(({ events }) => events.some(({ kind }) => kind === "corrected"))) return "blow";
  return steps.includes("damage") ? "correction" : null;
}
