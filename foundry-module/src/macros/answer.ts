/** Answering a save that a player is asked to roll. */

import { html, nothing } from "lit";
import { creatureIdOf } from "../actors/identity";
import { publicName } from "../actors/public-name";
import { shownOf } from "../actors/shown";
import type { AnswerStep, RollPrompt } from "../client/protocol";
import { hitsOn } from "../outbox/outbox";
import type { Table } from "../table/table";
import { button } from "../widgets/button";
import { say, sayCheck } from "../words";
import { perform } from "./perform";
import { type SheetResult, sheetRollFor } from "./sheet-roll";

/** A prompt without its events, which may hold an NPC healer's name and dice. */
export type Save = Omit<RollPrompt, "events" | "view">;

export function sayPrompt({ purpose, check, target }: Save): string {
  return sayCheck("prompt.save", check, {
    purpose: say(`purpose.${purpose}`),
    target: target ?? "",
  });
}

/** Whether an answer waits with the actor for the GM's browser to relay it. */
export function isAnswered(actor: Actor, prompt: Save): boolean {
  return hitsOn(actor).some(
    ({ steps, happenings }) =>
      steps.some((step) => step.prompt === prompt.id) ||
      happenings.some(({ kind }) => kind === "saved"),
  );
}

function requireOpen({ client }: Table, actor: Actor, prompt: Save): void {
  const live = client?.connection === "online";
  const asked = live
    ? client.creatures.get(creatureIdOf(actor))?.details.prompt
    : shownOf(actor)?.prompt;
  if (asked?.id !== prompt.id || isAnswered(actor, prompt)) throw new Error(say("prompt.too_late"));
}

export async function answer(
  table: Table,
  actor: Actor,
  prompt: Save,
  given: Pick<AnswerStep, "faces" | "roll_the_rest"> | SheetResult,
) {
  requireOpen(table, actor, prompt);
  await perform(table, [{ do: "answer", who: creatureIdOf(actor), prompt: prompt.id, ...given }]);
}

async function roll(table: Table, actor: Actor, prompt: Save): Promise<void> {
  requireOpen(table, actor, prompt);
  const { dice, bonus } = prompt;
  const thrown = await new Roll(`${dice} ${bonus < 0 ? "-" : "+"} ${Math.abs(bonus)}`).evaluate();
  await thrown.toMessage({
    speaker: { alias: publicName(creatureIdOf(actor)) ?? say("chat.someone") },
    flavor: foundry.utils.escapeHTML(sayPrompt(prompt)),
  });
  await answer(table, actor, prompt, { faces: thrown.dice.flatMap(({ values }) => values) });
}

function sheetButton(table: Table, actor: Actor, prompt: Save) {
  const rollOnSheet = prompt.dice === "1d20" && sheetRollFor(table.manifest, actor, prompt);
  if (!rollOnSheet) return nothing;
  const work = async () => {
    requireOpen(table, actor, prompt);
    const result = await rollOnSheet();
    if (result) await answer(table, actor, prompt, result);
  };
  return button(say("prompt.from_sheet"), work, { hint: say("prompt.from_sheet_hint") });
}

export function rollButtons(table: Table, actor: Actor, prompt: Save) {
  const disabled = isAnswered(actor, prompt);
  const label = say(disabled ? "prompt.rolled" : "prompt.roll");
  const rollTheRest = () => answer(table, actor, prompt, { roll_the_rest: true });
  return html`${button(label, () => roll(table, actor, prompt), { kind: "primary", disabled })}
    ${disabled ? nothing : sheetButton(table, actor, prompt)}
    ${button(say("wait.roll.rest"), rollTheRest, { disabled })}`;
}
