/** A player's own characters: pools, conditions, injuries and what comes next. */
import { html, nothing } from "lit";
import { ref } from "lit/directives/ref.js";
import { creatureIdOf, findActor } from "../actors/identity";
import { type Shown, shownOf } from "../actors/shown";
import { controlledActors } from "../actors/tokens";
import type { Manifest } from "../client/protocol";
import { rollButtons, sayPrompt } from "../macros/answer";
import { injuriesOn } from "../sheets/injuries";
import type { Table } from "../table/table";
import type { TreatWindow } from "../treat/treat-window";
import { injuryDetails, sayDaysLeft } from "../widgets/injuries";
import { poolBar, poolsOf } from "../widgets/pools";
import { reveal } from "../widgets/reveal";
import { explainedBadges, lookOf, sayFigures, sayLastingDamage } from "../widgets/view";
import { say, sayChance, sayDeadline, sayEvent } from "../words";
import { healersWork, turnNote } from "./actions";

export function characters(table: Table, manifest: Manifest, treat: TreatWindow) {
  const assigned = game.user.character;
  const own = assigned ? [assigned] : game.actors.contents;
  // A character in another shape has two actors, and is shown once, in the present shape.
  const owned = [...own, ...controlledActors()].filter(({ isOwner }) => isOwner);
  return [...new Set(owned.map(creatureIdOf))].map((id) => {
    const actor = findActor(id);
    const shown = actor && shownOf(actor);
    return shown ? character(table, manifest, treat, actor, shown) : nothing;
  });
}

function character(
  table: Table,
  manifest: Manifest,
  treat: TreatWindow,
  actor: Actor,
  shown: Shown,
) {
  const { deadline, prompt, pending, roundSeconds, survives } = shown;
  const { view } = pending ?? shown;
  // While a blow waits for the GM, the pools include it and the wound level does not.
  const hidesLevel = !prompt && Boolean(pending?.events.length);
  const look = { ...lookOf(manifest, view), ...(hidesLevel && { wound: null }) };
  const isWaiting = Boolean(prompt || pending);
  const fact = (text: string) => html`<p>${text}</p>`;
  return html`<section class="bleedout-character" aria-label=${actor.name}>
    <strong>${actor.name}</strong>
    <div class="bleedout-pools">
      ${poolsOf(manifest, view).map((pool) => html`<span>${pool.label}</span> ${poolBar(pool, view)} <span>${pool.text}</span> `)}
    </div>
    <div class="bleedout-badges">${explainedBadges(manifest, look)}</div>
    ${turnNote(table, manifest, actor, shown)}
    ${sayFigures(view, ["temp_hp", ...manifest.display.figures]).map(fact)}
    ${sayLastingDamage(manifest, view).map(fact)}
    ${deadline && !isWaiting ? html`<p class="bleedout-deadline">${sayDeadline(deadline, roundSeconds)}</p>` : nothing}
    ${typeof survives === "number" ? fact(say("character.survives", { chance: sayChance(survives) })) : nothing}
    ${
      isWaiting
        ? html`<div class="bleedout-note" data-tone="hurt" ${ref(reveal)}>
            ${pending?.events.map((event) => html`<span>${sayEvent(event, actor.name)}</span> `)}
            <span>${prompt ? sayPrompt(prompt) : say("character.waits_for_gm")}</span>
            <div class="bleedout-buttons">${prompt ? rollButtons(table, actor, prompt) : nothing}</div>
          </div>`
        : nothing
    }
    ${healersWork(table, treat, actor, shown)}
    ${injuries(actor, shown)}
  </section>`;
}

/** The view has only their names, so that a hit need not write their texts again. */
function injuries(actor: Actor, { view }: Shown) {
  const painted = injuriesOn(actor);
  // What an earlier Bleedout saved has no such list.
  return (view.injuries ?? []).map((name) => {
    const injury = painted.find((each) => each.name === name);
    if (!injury) return html`<p>${name}</p>`;
    return html`<details class="bleedout-injury">
      <summary>${name} <small>· ${sayDaysLeft(injury)}</small></summary>
      ${injuryDetails(injury)}
    </details>`;
  });
}
