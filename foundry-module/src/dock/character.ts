/** A player's own characters: pools, conditions and what comes next. */
import { html, nothing } from "lit";
import { type Shown, shownOf } from "../actors/shown";
import { controlledActors } from "../actors/tokens";
import { isBirthright, type View } from "../client/types";
import { rollButtons, sayPrompt } from "../macros/answer";
import type { Table } from "../table/table";
import { badges, lookOf, poolsOf } from "../widgets/look";
import { say, sayChance, sayDeadline, sayEvent, sayPhrase } from "../words";

export function characters(table: Table) {
  const assigned = game.user.character;
  const own = assigned ? [assigned] : game.actors.contents;
  return [...new Set([...own, ...controlledActors()])].map((actor) => {
    const shown = actor.isOwner && shownOf(actor);
    return shown ? character(table, actor, shown) : nothing;
  });
}

function character(table: Table, actor: Actor, shown: Shown) {
  const { deadline, prompt, pending, roundSeconds, survives } = shown;
  const { view } = pending ?? shown;
  // The wound level is that from before a waiting blow, and would contradict the pools.
  const look = { ...lookOf(view), ...(pending?.events.length && { wound: null }) };
  const fact = (text: string) => html`<p>${text}</p>`;
  return html`<section class="bleedout-character" aria-label=${actor.name}>
    <strong>${actor.name}</strong>
    <div class="bleedout-pools">${poolsOf(view).map(pool)}</div>
    <div class="bleedout-badges">${badges(look)}</div>
    ${figures(view).map(fact)}
    ${deadline ? html`<p class="bleedout-deadline">${sayDeadline(deadline, roundSeconds)}</p>` : nothing}
    ${typeof survives === "number" ? fact(say("character.survives", { chance: sayChance(survives) })) : nothing}
    ${
      prompt || pending
        ? html`<div class="bleedout-note" data-tone="hurt">
            ${pending?.events.map((event) => html`<span>${sayEvent(event, actor.name)}</span> `)}
            <span>${prompt ? sayPrompt(prompt) : say("character.waits_for_gm")}</span>
            <div class="bleedout-buttons">${prompt ? rollButtons(table, actor, prompt) : nothing}</div>
          </div>`
        : nothing
    }
  </section>`;
}

function pool({ name, value, max, text }: ReturnType<typeof poolsOf>[number]) {
  const filled = Math.max(0, Math.min(1, value / Math.max(1, max)));
  return html`<span>${say(`character.${name}`)}</span>
    <span class="bleedout-bar" data-pool=${name}><span style="width: ${filled * 100}%"></span></span>
    <span>${text}</span> `;
}

function figures(view: View): string[] {
  const amounts = isBirthright(view)
    ? { lethal: view.lethal, penalty: -view.penalty }
    : { bleed: view.bleeds.reduce((sum, rate) => sum + rate, 0) };
  const damaged = isBirthright(view) ? view.ability_damage : view.stat_damage;
  return [
    ...Object.entries({ temp: view.temp_hp, ...amounts })
      .filter(([, amount]) => amount)
      .map(([figure, amount = 0]) => say(`character.${figure}`, { amount })),
    ...Object.entries(damaged).map(([ability, amount]) =>
      sayPhrase({ key: "view.lasting", facts: { ability, amount } }),
    ),
  ];
}
