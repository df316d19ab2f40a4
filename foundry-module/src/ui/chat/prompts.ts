/** A card for each save that a player is asked to roll. */

import { html, nothing } from "lit";
import type { ServiceClient } from "../../service/client";
import type { RollPrompt } from "../../service/protocol";
import { findActor } from "../../table/identity";
import type { Table } from "../../table/table";
import { say } from "../../words";
import { button } from "../button";
import { NumberField } from "../number-field";
import { answer, rollButton, sayPrompt } from "../steps/answer";
import { flagsOf, markup, messageId, post } from "./messages";
import { publicName } from "./public-name";

export interface PromptCard {
  who: string;
  name: string;
  prompt: RollPrompt;
  settled: boolean;
}

const SAVE_DIE = 20;

export function promptTemplate({ name, prompt, settled }: PromptCard, controls?: unknown) {
  return html`<div class="bleedout bleedout-card" ?data-settled=${settled}>
    <div class="bleedout-line">
      <span class="bleedout-badges">
        <strong>${name}</strong>
        <span class="bleedout-badge" data-tone=${settled ? "plain" : "hurt"}>${say(settled ? "prompt.settled" : "prompt.open")}</span>
      </span>
      <p>${sayPrompt(prompt)}</p>
    </div>
    ${controls}
  </div>`;
}

/** For the actor's owner and the GM, who may also type what a real die shows. */
export function promptControls(table: Table, { who, prompt, settled }: PromptCard) {
  const actor = findActor(who);
  if (settled || !actor?.isOwner) return nothing;
  const face = new NumberField(SAVE_DIE);
  const typed = () => face.isFilled() && answer(table, actor, prompt, [face.take() ?? 0]);
  return html`<div class="bleedout-entry">
    ${rollButton(table, actor, prompt)}
    ${game.user.isGM ? [face.template(say("prompt.face"), typed), button(say("prompt.use_face"), typed)] : nothing}
  </div>`;
}

/** Makes the cards match the service's prompts, in the browser that holds the lease. */
export class PromptPoster {
  /** The id of each creature's open card. */
  #open = new Map<string, string>();

  constructor(readonly client: ServiceClient) {}

  async catchUp(): Promise<void> {
    this.#open.clear();
    for (const message of game.messages) {
      const card = flagsOf(message)?.prompt;
      if (card && !card.settled) this.#open.set(card.who, message.id);
    }
    await this.match([...this.#open.keys(), ...this.client.creatures.keys()]);
  }

  async match(ids: string[]): Promise<void> {
    for (const who of ids) {
      const asked = this.client.creatures.get(who)?.details.prompt;
      const prompt = asked?.kind === "roll" ? asked : null;
      // An override can change the DC of a save that is still waiting.
      const wanted = prompt
        ? messageId(
            this.client.world?.instance ?? "",
            who,
            prompt.id,
            sayPrompt(prompt),
            prompt.bonus,
          )
        : undefined;
      const open = this.#open.get(who);
      if (open === wanted) continue;
      if (open) await this.#settle(who, open);
      if (prompt && wanted) await this.#ask(who, prompt, wanted);
    }
  }

  async #settle(who: string, id: string): Promise<void> {
    this.#open.delete(who);
    const message = game.messages.get(id);
    const card = flagsOf(message)?.prompt;
    if (card) await message?.update(documentOf({ ...card, settled: true }));
  }

  async #ask(who: string, prompt: RollPrompt, id: string): Promise<void> {
    const name = publicName(who);
    if (name === null) return;
    // An undo asks an old question again, and its card belongs at the foot of the log.
    await game.messages.get(id)?.delete();
    await post(id, documentOf({ who, name, prompt, settled: false }));
    this.#open.set(who, id);
  }
}

function documentOf(card: PromptCard) {
  return { content: markup(promptTemplate(card)), flags: { bleedout: { prompt: card } } };
}
