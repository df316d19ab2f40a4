/** A card for each save that a player is asked to roll. */
import { html, nothing } from "lit";
import { findActor } from "../actors/identity";
import { publicName } from "../actors/public-name";
import type { Connected } from "../client/client";
import { NumberField } from "../foundry/number-field";
import { answer, rollButtons, type Save, sayPrompt } from "../macros/answer";
import type { Table } from "../table/table";
import { button } from "../widgets/button";
import { sayPools } from "../widgets/pools";
import { badge } from "../widgets/view";
import { say, sidesOf } from "../words";
import { storyTemplate } from "./card";
import { type Sentence, waitingStory } from "./line";
import { flagsOf, markup, messageId, post } from "./messages";

export interface PromptCard {
  who: string;
  name: string;
  prompt: Save;
  /** The save in words, so that it outlasts a change of ruleset. */
  text?: string;
  /** What led to the save, and the pools that it leaves. */
  blow?: { story: Sentence[]; pools: string } | null;
  settled: boolean;
}

export function promptTemplate(
  { name, prompt, text, blow, settled }: PromptCard,
  controls?: unknown,
) {
  return html`<div class="bleedout bleedout-card" ?data-settled=${settled}>
    <div class="bleedout-line">
      <span class="bleedout-badges">
        <strong>${name}</strong>
        ${badge(settled ? { text: say("prompt.settled") } : { text: say("prompt.open"), tone: "hurt" })}
      </span>
      ${blow ? html`${storyTemplate(blow.story)} <p><small>${blow.pools}</small></p>` : nothing}
      <p>${text ?? sayPrompt(prompt)}</p>
    </div>
    ${controls}
  </div>`;
}

/** For the actor's owner and the GM, who may also type what a real die shows. */
export function promptControls(table: Table, { who, prompt, settled }: PromptCard) {
  const actor = findActor(who);
  if (settled || !actor?.isOwner) return nothing;
  const face = new NumberField(sidesOf(prompt));
  const typed = () =>
    face.isFilled() && answer(table, actor, prompt, { faces: [face.take() ?? 0] });
  return html`<div class="bleedout-buttons">${rollButtons(table, actor, prompt)}</div>
    ${
      game.user.isGM
        ? html`<div class="bleedout-entry">
            ${face.template(say("prompt.face", { sides: face.max }), typed)} ${button(say("panel.notice.use_die"), typed)}
          </div>`
        : nothing
    }`;
}

/** Makes the cards match the service's prompts, in the browser that holds the lease. */
export class PromptPoster {
  /** The id of each creature's open card. */
  #open = new Map<string, string>();

  constructor(readonly client: Connected) {}

  async catchUp(): Promise<void> {
    this.#open = new Map(openCards().map(([id, { who }]) => [who, id]));
    await this.match([...this.client.creatures.keys()]);
  }

  /** Also checks every open card, since a prompt can end in an entry that omits its creature. */
  async match(changed: string[]): Promise<void> {
    for (const who of new Set([...this.#open.keys(), ...changed])) {
      const card = this.#cardFor(who);
      // An override or an undo can change the DC of a save that is still waiting, or its blow.
      const wanted = card && messageId(this.client.world.instance, JSON.stringify(card));
      const open = this.#open.get(who);
      if (open === wanted) continue;
      this.#open.delete(who);
      if (open) await settle(open);
      if (!card || !wanted) continue;
      // An undo asks an old question again, and its card belongs at the end of the log.
      await game.messages.get(wanted)?.delete();
      await post(wanted, documentOf(card));
      this.#open.set(who, wanted);
    }
  }

  #cardFor(who: string): PromptCard | undefined {
    const asked = this.client.creatures.get(who)?.details.prompt;
    if (asked?.kind !== "roll") return undefined;
    const name = publicName(who);
    if (name === null) return undefined;
    const { events, view, ...prompt } = asked;
    const { manifest } = this.client;
    const story = waitingStory(manifest, events, name);
    const blow = view && story.length > 0 ? { story, pools: sayPools(manifest, view) } : null;
    return { who, name, prompt, text: sayPrompt(prompt), blow, settled: false };
  }
}

/** For when Bleedout leaves the world, after which nothing can answer them. */
export async function settlePrompts(): Promise<void> {
  for (const [id] of openCards()) await settle(id);
}

function openCards(): [string, PromptCard][] {
  return game.messages.contents.flatMap((message) => {
    const card = flagsOf(message)?.prompt;
    return card && !card.settled ? [[message.id, card]] : [];
  });
}

/** Drops the blow's story, which is on the action's own card from now on. */
async function settle(id: string): Promise<void> {
  const message = game.messages.get(id);
  const card = flagsOf(message)?.prompt;
  if (card) await message?.update(documentOf({ ...card, blow: null, settled: true }));
}

function documentOf(card: PromptCard) {
  return { content: markup(promptTemplate(card)), flags: { bleedout: { prompt: card } } };
}
