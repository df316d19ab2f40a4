import { render } from "lit";
import { ServiceError } from "../client/client";
import type { Changes } from "../client/types";
import { eachClient } from "../table/follow";
import type { Table } from "../table/table";
import { prepareRoot } from "../widgets/root";
import { Announcer } from "./announcer";
import { cardTemplate } from "./card";
import { gmTools } from "./gm-tools";
import { flagsOf, removeFlags } from "./messages";
import { Outcomes } from "./outcomes";
import { PromptPoster, promptControls, promptTemplate, settlePrompts } from "./prompts";
import { catchUpOnRevisions } from "./revised-cards";

export function installChat(table: Table): void {
  postCards(table);
  let wasOn = false;
  table.on("state", () => {
    if (wasOn && !table.ruleset && game.user.isActiveGM) void settlePrompts().then(removeFlags);
    wasOn = table.ruleset !== null;
  });
  Hooks.on("renderChatMessageHTML", (message, element) => {
    const template = ownVersion(table, message);
    if (!template) return;
    const holder = document.createElement("div");
    prepareRoot(holder);
    render(template, holder);
    element.querySelector(".message-content")?.replaceChildren(holder);
  });
}

/**
 * The card with what only this user may see or press. It is drawn afresh for everyone, as Foundry
 * would turn a name such as `[[1d20]]` in the stored content into a roll or a link.
 */
function ownVersion(table: Table, message: ChatMessage) {
  const { card, prompt } = flagsOf(message) ?? {};
  if (!table.ruleset || !message.id || !message.isContentVisible) return null;
  if (card) return cardTemplate(card, game.user.isGM ? gmTools(table, message.id, card) : null);
  return prompt ? promptTemplate(prompt, promptControls(table, prompt)) : null;
}

function postCards(table: Table): void {
  let announce: (changes: Changes) => void = () => {};
  table.on("announce", (changes) => announce(changes));

  eachClient(table, (client) => {
    const outcomes = new Outcomes(client);
    const announcer = new Announcer(client);
    const prompts = new PromptPoster(client);
    let writing = Promise.resolve();
    const inTurn = (write: () => Promise<void>) => {
      writing = writing.then(write).catch((error: unknown) => {
        if (!(error instanceof ServiceError && error.code === "offline")) reportError(error);
      });
    };

    client.on("connection", () => {
      if (!client.lease) return;
      outcomes.catchUp();
      inTurn(() => catchUpOnRevisions(client));
      inTurn(() => prompts.catchUp());
    });
    announce = (changes) => {
      const found = outcomes.of(changes);
      inTurn(() => announcer.tell(changes, found));
      inTurn(() => prompts.match(Object.keys(changes.creatures)));
    };
  });
}
