import { render } from "lit";
import { type Connected, ServiceError } from "../client/client";
import type { Changes } from "../client/types";
import { onLeave } from "../table/follow";
import type { Table } from "../table/table";
import { prepareRoot } from "../widgets/root";
import type { Windows } from "../windows";
import { cardTemplate } from "./card";
import { CardPoster } from "./card-poster";
import { gmExtras } from "./gm-tools";
import { InjuryTools } from "./injury-tools";
import type { LiveTools } from "./live-tools";
import { flagsOf, removeFlags } from "./messages";
import { OutcomeTracker } from "./outcome-tracker";
import { PromptPoster, promptControls, promptTemplate, settlePrompts } from "./prompts";
import { RaiseTools } from "./raise-tools";
import { RemedyTools } from "./remedy-tools";
import { catchUpOnRevisions } from "./revised-cards";

export function installChat(table: Table, windows: Windows): void {
  const liveTools = [
    new InjuryTools(table, windows),
    new RemedyTools(table),
    new RaiseTools(table),
  ];
  postCards(table);
  onLeave(table, () => void settlePrompts().then(removeFlags));
  Hooks.on("renderChatMessageHTML", (message, element) => {
    const template = cardForThisUser(table, message, liveTools);
    if (!template) return;
    const holder = document.createElement("div");
    prepareRoot(holder);
    render(template, holder);
    element.querySelector(".message-content")?.replaceChildren(holder);
    if (table.manifest) return;
    // A world from 0.1.0 has no manifest, and so no colours, until a GM has connected.
    const stopListening = table.on("state", () => {
      if (!table.manifest) return;
      stopListening();
      render(cardForThisUser(table, message, liveTools), holder);
    });
  });
}

/**
 * Adds what only this user may see or press. Every user's card is drawn again, because Foundry
 * would turn a name such as `[[1d20]]` in the stored content into a roll or a link.
 */
function cardForThisUser(table: Table, message: ChatMessage, liveTools: LiveTools[]) {
  const { card, prompt } = flagsOf(message) ?? {};
  if (!table.ruleset || !message.id || !message.isContentVisible) return null;
  if (card) {
    const extras = game.user.isGM ? gmExtras(table, message.id, card, liveTools) : undefined;
    return cardTemplate(table.manifest, card, extras);
  }
  return prompt ? promptTemplate(prompt, promptControls(table, prompt)) : null;
}

function postCards(table: Table): void {
  let announce: (changes: Changes) => void = () => {};
  table.on("announce", (changes) => announce(changes));

  table.on("client", (each) => {
    // Nothing is posted before the service's welcome.
    const client = each as Connected;
    const outcomes = new OutcomeTracker(client);
    const cards = new CardPoster(client);
    const prompts = new PromptPoster(client);
    let writing = Promise.resolve();
    const enqueue = (write: () => Promise<void>) => {
      writing = writing.then(write).catch((error: unknown) => {
        if (!(error instanceof ServiceError && error.code === "offline")) reportError(error);
      });
    };

    client.on("connection", () => {
      if (!client.lease) return;
      outcomes.catchUp();
      enqueue(() => catchUpOnRevisions(client));
      enqueue(() => prompts.catchUp());
    });
    announce = (changes) => {
      const found = outcomes.of(changes);
      enqueue(() => cards.post(changes, found));
      enqueue(() => prompts.match(Object.keys(changes.creatures)));
    };
  });
}
