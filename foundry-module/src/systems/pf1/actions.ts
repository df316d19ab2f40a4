/** Reports attacks and spells, and holds each between its dialog and its dice. */
import { actorsOf, listen, wrap } from "../../foundry/api";
import type { Capture } from "../game-system";

/** Any of the system's codes above 0 ends the use. */
const DISABLED = 2;

interface ActionUse {
  actor: Actor | null;
  item: { type: string };
  action: { hasAttack: boolean };
  shared: { targets?: Token[] };
}

export function watchActions(capture: Capture): void {
  holdForExertion(capture);
  listen("pf1PostActionUse", ({ actor, item, action, shared }: ActionUse) => {
    const targets = action.hasAttack ? actorsOf(shared.targets) : [];
    capture.acted(actor, action.hasAttack || item.type === "spell", targets);
  });
}

/** This is the last check after the dialog. The system's own hook comes once the dice are rolled. */
function holdForExertion(capture: Capture): void {
  const { prototype } = Reflect.get(globalThis, "pf1").actionUse.ActionUse;
  wrap<ActionUse, []>(prototype, "checkAttackRequirements", async (use, original) => {
    const fault = await original();
    const isStrenuous = use.action.hasAttack || use.item.type === "spell";
    return fault || !isStrenuous || (await capture.mayAct(use.actor)) ? fault : DISABLED;
  });
}
