/** A player's own characters: pools, conditions and what comes next. */
import { html, nothing } from "lit";
import { sayChance } from "../../panel/odds/figures";
import { sayLastingDamage } from "../../panel/parts/conditions";
import { isBirthright, type View } from "../../service/types";
import { type Shown, shownOf } from "../../table/shown";
import type { Table } from "../../table/table";
import { say, sayDeadline } from "../../words";
import { controlledActors } from "../actors";
import { badges, lookOf, poolsOf } from "../look";
import { rollButtons, sayPrompt } from "../steps/answer";

export function characters(table: Table) {
  const assigned = game.user.character;
  const own = assigned ? [assigned] : game.actors.contents;
  return [...new Set([...own, ...controlledActors()])].map((actor) => {
    const shown = actor.isOwner && shownOf(actor);
    return shown ? character(table, actor, shown) : nothing;
  });
}

function character(table: Table, actor: Actor, shown: Shown) {
  const { view, deadline, prompt, roundSeconds, survives } = shown;
  const fact = (text: string) => html`<p>${text}</p>`;
  return html`<section class="bleedout-character" aria-label=${actor.name}>
    <strong>${actor.name}</strong>
    <div class="bleedout-pools">${poolsOf(view).map(pool)}</div>
    <div class="bleedout-badges">${badges(lookOf(view))}</div>
    ${figures(view).map(fact)}
    ${deadline ? html`<p class="bleedout-deadline">${sayDeadline(deadline, roundSeconds)}</p>` : nothing}
    ${typeof survives === "number" ? fact(say("character.survives", { chance: sayChance(survives) })) : nothing}
    ${
      prompt
        ? html`<div class="bleedout-note" data-tone="hurt">
            <span>${sayPrompt(prompt)}</span>
            <div class="bleedout-buttons">${rollButtons(table, actor, prompt)}</div>
          </div>`
        : nothing
    }
  </section>`;
}

function pool({ name, value, max, text }: ReturnType<typeof poolsOf>[number]) {
  const filled = Math.max(0, Math.min(1, value / Math.max(1, max)));
  return html`<span>${say(`character.${name}`)}</span>
    <span class="bleedout-bar" data-pool=${name}><span style="width: ${filled * 100}%"></span></span>
    <span>${text}</span>`;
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
    ...Object.entries(damaged).map(([ability, amount]) => sayLastingDamage(ability, amount)),
  ];
}
