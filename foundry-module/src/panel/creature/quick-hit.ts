import { html, type TemplateResult } from "lit";
import type { Creature } from "../../client/types";
import { icon } from "../../widgets/icons";
import { say } from "../../words";
import { idsOf, offers } from "../creatures";
import { submitting } from "../parts/fields";
import { MOST_POINTS } from "../ruleset-forms";
import type { Session } from "../session";

/** An amount and two buttons. Enter deals damage. */
export function quickHit(session: Session, creatures: Creature[], name: string): TemplateResult {
  // The steps on offer do not count a blow that waits, and healing can queue behind that blow.
  const targets = (step: string) =>
    idsOf(creatures.filter((each) => offers(each, each.details.prompt ? "damage" : step)));
  const submit = submitting((form, step) =>
    session.send([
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
      placeholder=${say("panel.short.hp")} aria-label=${say("panel.quick.amount", { name })} />
    ${action("damage")}${action("restore")}
  </form>`;
}
