import { wireName } from "../actors/in-play";
import { publicName } from "../actors/public-name";
import type { Connected } from "../client/client";
import type { Entry } from "../client/protocol";
import type { Changes } from "../client/types";
import { type Card, withLine } from "./card";
import { postedCards, writeCard } from "./card-messages";
import { actionRevised, actionThatAsked, cardId, fetchAction, outcomesOf } from "./journal";
import { lineOf, noteOf } from "./line";
import { flagsOf } from "./messages";
import { isNews, type Occasion, type Outcome, occasionOf } from "./news";
import { actionsOn, reviseCards } from "./revised-cards";

/** Turns journal entries into cards. Give it one at a time, in the browser that holds the lease. */
export class CardPoster {
  /** The first entry of the latest action, and its card if that has no news to post yet. */
  #latest: { first: Entry; unposted?: Card } | null = null;

  constructor(readonly client: Connected) {}

  async post({ entry, revised }: Changes, outcomes: Outcome[]): Promise<void> {
    if (entry.target !== null) return this.#revise(entry.target, revised);
    if (entry.seq === entry.action) this.#latest = { first: entry };
    await this.#postAction(entry, outcomes);
  }

  async #postAction(entry: Entry, all: Outcome[], revised = false): Promise<void> {
    const { manifest } = this.client;
    const occasion = occasionOf(manifest, entry);
    const outcomes = occasion === "housekeeping" ? all.filter(({ resumed }) => resumed) : all;
    if (outcomes.length === 0) return;
    const latest = this.#latest?.first;
    const first =
      latest?.action === entry.action
        ? latest
        : (await fetchAction(this.client, entry.action)).entry;
    if (!first) return;
    if (occasion !== "housekeeping" && !entry.steps.includes("answer")) {
      await this.#addLines(first, entry, outcomes, occasion, revised);
      return this.#addNotes(first, entry, outcomes, occasion);
    }
    for (const outcome of outcomes) {
      const asking = (await actionThatAsked(this.client, entry, outcome.who)) ?? first;
      const asked = occasionOf(manifest, asking);
      // A blow's saves go on the blow's card, so that one Undo takes back both. Passing time may ask
      // for dozens of saves, so each gets a new card at the end of the log, where the player looks.
      await this.#addLines(asked === "time" ? first : asking, entry, [outcome], asked, revised);
      await this.#addNotes(first, entry, [outcome], asked);
    }
  }

  /** `first` is the first entry of the card's action. `revised` means that a revision led to this. */
  async #addLines(
    first: Entry,
    entry: Entry,
    outcomes: Outcome[],
    occasion: Occasion,
    revised: boolean,
  ): Promise<void> {
    const id = cardId(this.client, first);
    const latest = this.#latest?.first === first ? this.#latest : null;
    const posted = flagsOf(game.messages.get(id))?.card;
    const card = posted ?? latest?.unposted ?? blankCard(first, occasion);
    const news = outcomes.filter((outcome) => isNews(outcome, occasion));
    // A blow's card names everyone that it hit, since its Undo takes back the scratches too.
    const struck = occasion === "action" || occasion === "rest" ? outcomes.filter(wasPlayed) : [];
    const answers = entry.action === first.action ? [] : [entry.action];
    const lines = [...new Set([...struck, ...news])]
      .map((outcome) => lineOf(outcome, occasion, publicName(outcome.who)))
      .map((line) => ({ ...line, seq: entry.seq, answers }))
      .reduce(withLine, card.lines);
    if (lines === card.lines) return;
    const recast = card.recast ?? recastOf(answers.length > 0 ? first : entry, outcomes);
    const next = { ...card, lines, recast, revised: revised || !!card.revised };
    if (posted || news.length > 0) await writeCard(this.client, id, next);
    else if (latest) latest.unposted = next;
  }

  async #addNotes(
    first: Entry,
    entry: Entry,
    outcomes: Outcome[],
    occasion: Occasion,
  ): Promise<void> {
    const id = cardId(this.client, first, true);
    const card = flagsOf(game.messages.get(id))?.card ?? {
      ...blankCard(first, occasion),
      brief: false,
    };
    const lines = outcomes
      .flatMap((outcome) => noteOf(outcome, occasion, publicName(outcome.who)) ?? [])
      .map((line) => ({ ...line, seq: entry.seq }))
      .reduce(withLine, card.lines);
    if (lines === card.lines) return;
    const askers = game.users.filter(({ name }) => wireName(name) === entry.by).map(({ id }) => id);
    const ofHealing = entry.steps.some((step) => this.client.manifest.magic.healing.includes(step));
    const note = { askers, ofHealing: ofHealing || card.note?.ofHealing };
    await writeCard(this.client, id, { ...card, lines, note });
  }

  async #revise(target: number, revised: number[]): Promise<void> {
    const { client } = this;
    const own = (await actionRevised(client, target))?.action ?? target;
    const actions = new Set([own, ...revised]);
    await reviseCards(client, (action) => actions.has(action));

    // An action with no card may need one now, such as a scratch that has become a wound.
    const posted = new Set(postedCards().flatMap(([, card]) => (card.note ? [] : actionsOn(card))));
    const [oldestInLog = own] = posted;
    for (const action of actions) {
      if (posted.has(action) || (action !== own && action < oldestInLog)) continue;
      const { entry } = await fetchAction(client, action);
      // Cards for past turns would flood the log, and the token already shows their result.
      if (!entry || (action !== own && occasionOf(client.manifest, entry) === "time")) continue;
      await this.#postAction(entry, await outcomesOf(client, entry), true);
    }
  }
}

function blankCard({ action }: Entry, occasion: Occasion): Card {
  const card = { action, brief: occasion === "time", lines: [], undone: false, recast: null };
  return occasion === "rest" ? { ...card, isRest: true } : card;
}

/** False if the step waits for an answer, or was refused. */
function wasPlayed({ waiting, events }: Outcome): boolean {
  return !waiting && events.some(({ refused }) => !refused);
}

function recastOf({ steps }: Entry, outcomes: Outcome[]): Card["recast"] {
  if (outcomes.some(({ events }) => events.some(({ kind }) => kind === "corrected"))) return "blow";
  return steps.includes("damage") ? "correction" : null;
}
