/** The service's plan for the healers, in words, with the button that carries it out. */
import { html, nothing, type TemplateResult } from "lit";
import type { AssignStep, OddsReply } from "../../client/protocol";
import { button } from "../../widgets/button";
import { say } from "../../words";
import type { Cached } from "../cached-query";
import type { PanelContext } from "../context";

type HealersList = [healer: string, patients: string[]];

/** A gain that rounding to whole percents would hide is not worth a mention. */
const VISIBLE_GAIN = 0.005;

export function suggestion(panel: PanelContext, answer: Cached<OddsReply>): TemplateResult {
  const { value, failure, current } = answer;
  const box = (text: unknown, action: unknown = nothing) =>
    html`<div class="suggestion" aria-busy=${!current}><p>${text}</p>${action}</div>`;
  if (!current || !value) return box((current && failure) || say("panel.odds.working"));
  if (!value.plan) return box(say("panel.odds.unknown"));
  const lists = Object.entries(value.plan.patients);
  if (lists.length === 0) return box(sayNoPlan(panel, value));
  const expected = say("panel.triage.expected", {
    survivors: value.plan.survivors.toFixed(1),
    patients: Object.keys(value.odds).length,
  });
  const steps = lists.filter((list) => !isFollowed(panel, list)).flatMap(assignSteps);
  if (steps.length === 0) return box(`${say("panel.triage.best_already")} ${expected}`);
  const sayPatients = ([healer, patients]: HealersList) =>
    say("panel.triage.pair", {
      healer: panel.nameOf(healer),
      name: patients.map((who) => panel.nameOf(who)).join(say("panel.triage.then")),
    });
  return box(
    html`<strong>${say("panel.triage.suggested")}</strong> ${lists.map(sayPatients).join("; ")}.
      ${expected}`,
    button(say("panel.triage.take"), () => panel.send(steps)),
  );
}

function isFollowed({ client }: PanelContext, [healer, patients]: HealersList): boolean {
  const cares = patients.map((who) => client.creatures.get(who)?.details.care);
  return cares.every((care) => care?.healer === healer) && cares[0]?.state !== "waiting";
}

const assignSteps = ([healer, patients]: HealersList): AssignStep[] =>
  patients.map((who, place) => ({ do: "assign", who, healer, queue: place > 0 }));

/** The plan leaves out NPCs, who may be foes, but the GM should know if one could help. */
function sayNoPlan(panel: PanelContext, { odds }: OddsReply): string {
  const [best] = Object.values(odds)
    .flatMap(({ survives, choices }) =>
      choices.flatMap(({ healer, survives: helped }) =>
        healer && helped - survives > VISIBLE_GAIN ? { healer, gain: helped - survives } : [],
      ),
    )
    .sort((a, b) => b.gain - a.gain);
  if (!best) return say("panel.triage.no_suggestion");
  return say("panel.triage.only_others", { healer: panel.nameOf(best.healer) });
}
