import { html, type TemplateResult } from "lit";
import type { Creature } from "../../client/types";
import { icon } from "../../widgets/icons";
import { say } from "../../words";
import type { PanelContext } from "../context";
import { idsOf, stepsFor } from "../creatures";
import { submitting } from "../parts/fields";

const MOST_POINTS = 1_000_000;

/** An amount and two buttons. Enter deals damage. */
export function quickHit(panel: PanelContext, creatures: Creature[], name: string): TemplateResult {
  const targets = (step: string) =>
    idsOf(creatures.filter((each) => stepsFor(panel.manifest, each).includes(step)));
  const submit = submitting((form, step) =>
    panel.send([
      { do: step, who: targets(step), amount: Number(new FormData(form).get("amount")) },
    ]),
  );
  const action = (step: "damage" | "restore") => {
    const label = say(`panel.quick.${step}`, { name });
    return html`<button class=${step} value=${step} aria-label=${label} title=${label}
      ?disabled=${targets(step).length === 0}>${icon(step === "damage" ? "minus" : "plus")}</button>`;
  };
  return html`<form class="quick" ?data-idle=${targets("damage").length === 0} @submit=${submit}>
    <input name="amount" type="number" min="1" max=${MOST_POINTS} required autocomplete="off"
      placeholder=${say("short.hp")} aria-label=${say("panel.quick.amount", { name })} />
    ${action("damage")}${action("restore")}
  </form>`;
}
