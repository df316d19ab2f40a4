/** The buttons that apply a spell or an item from its own chat card. */
import { render } from "lit";
import { creatureIdOf } from "../actors/identity";
import { isTracked } from "../actors/sheet";
import { controlledActors } from "../actors/tokens";
import type { Manifest } from "../client/protocol";
import { actorsOf } from "../foundry/api";
import { perform } from "../macros/perform";
import { mayBeRitual, reportOfUse, USE_ITEM, type UseRequest } from "../outbox/item-uses";
import { effectOf, type Items, type ItemUse } from "../sheets/items";
import type { Table } from "../table/table";
import { attempt, button } from "../widgets/button";
import { raiseButtons } from "../widgets/raising";
import { prepareRoot } from "../widgets/root";
import { say } from "../words";

export function installCardButtons(table: Table, items: Items): void {
  Hooks.on("renderChatMessageHTML", (message, element) => {
    const { manifest } = table;
    const use = manifest && message.isContentVisible ? items.useOn(message) : undefined;
    if (!manifest || !use?.item.isOwner) return;
    const buttons = buttonsFor(table, items, manifest, message, use);
    if (buttons.length === 0) return;
    const holder = document.createElement("div");
    holder.className = "bleedout bleedout-tools bleedout-item-tools";
    prepareRoot(holder);
    render(buttons, holder);
    element.querySelector(".message-content")?.append(holder);
  });
  // Stabilising has no roll to apply, so using the item is enough.
  Hooks.on("createChatMessage", (message, _options, userId) => {
    const { manifest } = table;
    const use = userId === game.user.id && manifest?.magic.stabilising && items.useOn(message);
    if (!manifest || !use || use.isFollowUp || !use.targets.some(isTracked)) return;
    if (effectOf(items, use.item)?.kind !== "stabilise") return;
    void attempt(() => apply(table, manifest, message, use, false));
  });
}

function buttonsFor(
  table: Table,
  items: Items,
  manifest: Manifest,
  message: ChatMessage,
  use: ItemUse,
): unknown[] {
  const applying = (label: string, ritual = false) =>
    button(say(label), () => apply(table, manifest, message, use, ritual));
  const effect = effectOf(items, use.item, use.upcast);
  if (effect?.kind === "cure") {
    // Healing is applied from the card that has its roll.
    const isCard = items.factsOf(use.item)?.heals ? use.healing !== undefined : !use.isFollowUp;
    const isRitual = mayBeRitual(manifest, use) && effect.cure.level !== 0;
    const ritual = isRitual ? [applying(`card.${manifest.magic.ritual}`, true)] : [];
    return isCard ? [applying("item.apply"), ...ritual] : [];
  }
  if (!effect || use.isFollowUp) return [];
  if (effect.kind === "raise")
    return game.user.isGM ? raiseButtons(manifest, (step) => raise(table, use, step)) : [];
  const isApplied = use.targets.length > 0;
  return manifest.magic.stabilising && !isApplied ? [applying("item.stabilise")] : [];
}

/** Those targeted when it was used. If there were none, those targeted now, or else controlled. */
function targetsOf({ targets }: ItemUse): string[] {
  const choices = [targets, actorsOf(game.user.targets), controlledActors()];
  return (choices.find(({ length }) => length > 0) ?? []).map(creatureIdOf);
}

function raise(table: Table, use: ItemUse, step: { do: string }): Promise<unknown> {
  const who = targetsOf(use);
  if (who.length === 0) throw new Error(say("item.no_target"));
  return perform(table, [{ ...step, who }]);
}

async function apply(
  table: Table,
  manifest: Manifest,
  message: ChatMessage,
  use: ItemUse,
  ritual: boolean,
): Promise<void> {
  const caster = use.item.actor;
  if (!caster || !message.id) throw new Error(say("item.not_theirs"));
  const request: UseRequest = {
    do: USE_ITEM,
    message: message.id,
    targets: targetsOf(use),
    ritual,
  };
  // The GM's browser checks a saved request again. This tells the one who pressed what is wrong.
  const report = reportOfUse(request, creatureIdOf(caster), game.user.isGM, manifest);
  if (table.client?.connection === "online") await perform(table, [report]);
  else if (isTracked(caster)) await table.save(caster, [request]);
  else throw new Error(say("item.untracked"));
}
