/** What waits for the GM's word. It is pinned above every tab, and never blocks the rest. */
import { html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { AnswerStep, ApprovalPrompt, RollPrompt } from "../service/protocol";
import type { Creature } from "../service/types";
import { say, sayDuration } from "../words";
import type { Tab } from "./host";
import { button, signed } from "./parts/controls";
import { differences } from "./parts/differences";
import { eventLine } from "./parts/events";
import { readFields, submitting } from "./parts/fields";
import { type IconName, icon } from "./parts/icons";
import { sayNames } from "./parts/names";
import { isUnread } from "./roster/arrangement";
import type { Session } from "./session";

const MOST_PROMPTS = 30;
const MOST_EVENTS = 30;

function notice(kind: string, symbol: IconName, text: unknown, actions: unknown): TemplateResult {
  return html`<li class="notice" data-kind=${kind}>
    ${icon(symbol)}<div class="text">${text}</div><div class="cluster">${actions}</div>
  </li>`;
}

function answer({ id, details }: Creature, reply: Partial<AnswerStep>): AnswerStep {
  return { do: "answer", who: id, prompt: details.prompt?.id ?? "", ...reply };
}

function queued({ details }: Creature): unknown {
  const count = details.queued - 1;
  return count > 0 ? html`<span class="hint">${say("panel.waiting.queued", { count })}</span>` : "";
}

function rollPrompt(session: Session, creature: Creature, prompt: RollPrompt): TemplateResult {
  const { name } = creature.details;
  const text = say("panel.waiting.roll", {
    name,
    check: say(`check.${prompt.check}`),
    bonus: signed(prompt.bonus),
    target: prompt.target ?? "",
  });
  const typed = submitting((form) =>
    session.send([answer(creature, readFields(form, [{ name: "faces", kind: "numbers" }]))]),
  );
  return notice(
    "roll",
    "die",
    html`<strong>${text}</strong> <span class="hint">${say(`purpose.${prompt.purpose}`)}</span>
      ${queued(creature)}`,
    html`<form class="cluster" @submit=${typed}>
        <input name="faces" type="number" min="1" required placeholder=${prompt.dice}
          aria-label=${say("panel.waiting.die", { name })} />
        <button>${say("panel.waiting.use_die")}</button>
      </form>
      ${button(say("panel.waiting.roll_now"), () => session.send([answer(creature, {})]), {
        kind: "primary",
      })}`,
  );
}

function approval(session: Session, creature: Creature, prompt: ApprovalPrompt): TemplateResult {
  const { kind, events, view } = prompt;
  const { name } = creature.details;
  const reply = (approve: boolean, look?: "primary" | "danger") =>
    button(
      say(`panel.waiting.${kind}.${approve ? "approve" : "decline"}`),
      () => session.send([answer(creature, { approve })]),
      { kind: look },
    );
  return notice(
    kind,
    kind === "death" ? "blood" : "warning",
    html`<details>
        <summary><strong>${say(`panel.waiting.${kind}.title`, { name })}</strong>
          ${queued(creature)}</summary>
        ${events.slice(-MOST_EVENTS).map((event) => eventLine(event, name))}
      </details>
      ${kind === "change" ? differences(creature.view, view) : nothing}`,
    html`${reply(false)}${reply(true, kind === "death" ? "danger" : "primary")}`,
  );
}

/** One click for a whole fireball's rolls or changes. A death always gets its own. */
function answerAll(session: Session, waiting: Creature[], kind: "roll" | "change"): unknown {
  const alike = waiting.filter(({ details }) => details.prompt?.kind === kind);
  if (alike.length < 2) return nothing;
  const steps = alike.map((each) => answer(each, kind === "change" ? { approve: true } : {}));
  return notice(
    "all",
    kind === "roll" ? "die" : "warning",
    say(`panel.waiting.many.${kind}`, { count: alike.length }),
    button(say(`panel.waiting.all.${kind}`), () => session.send(steps)),
  );
}

function prompts(session: Session): TemplateResult {
  const waiting = session.creatures.filter(({ details }) => details.prompt);
  return html`${answerAll(session, waiting, "roll")}${answerAll(session, waiting, "change")}
  ${repeat(
    waiting.slice(0, MOST_PROMPTS),
    ({ id, details }) => `${id} ${details.prompt?.id}`,
    (creature) => {
      const prompt = creature.details.prompt as RollPrompt | ApprovalPrompt;
      return prompt.kind === "roll"
        ? rollPrompt(session, creature, prompt)
        : approval(session, creature, prompt);
    },
  )}`;
}

function time(session: Session, current: Tab): unknown {
  const { held, downtime_offer } = session.world;
  const choose = (choice: "run" | "skip", label: string) =>
    button(say(label), () => session.send([{ do: "held_time", choice }]));
  const goTo = (tab: "triage" | "downtime") => {
    if (tab === current) return nothing;
    const go = () => session.surface.show({ tab });
    return button(say(`panel.waiting.to_${tab}`), go, { kind: "primary" });
  };
  if (held) {
    const names = sayNames(held.who.map((id) => session.nameOf(id)));
    return notice(
      "held",
      "clock",
      say("panel.waiting.held", { span: sayDuration(held.seconds), names }),
      [choose("skip", "panel.waiting.skip"), choose("run", "panel.waiting.run"), goTo("triage")],
    );
  }
  if (!downtime_offer) return nothing;
  const text = say("panel.waiting.downtime", { span: sayDuration(downtime_offer) });
  return notice("downtime", "clock", text, [
    choose("skip", "panel.waiting.no_rest"),
    goTo("downtime"),
  ]);
}

function outage({ client }: Session): unknown {
  if (client.connection === "online") return nothing;
  const text = html`<strong>${say(`panel.outage.${client.connection}`)}</strong>
    ${client.outageReason} ${say("panel.outage.frozen")}`;
  return notice("outage", "warning", text, nothing);
}

function paused(session: Session): unknown {
  if (!session.world.settings.paused) return nothing;
  const resume = () => session.send([{ do: "settings", paused: false }]);
  const action = button(say("panel.waiting.resume"), resume, { icon: "play" });
  return notice("paused", "pause", say("panel.waiting.paused"), action);
}

function unread(session: Session, fillIn: (first: Creature) => void): unknown {
  const lacking = session.creatures.filter(
    (each) => isUnread(each) && !session.putOff.has(each.id),
  );
  const [first] = lacking;
  if (!first) return nothing;
  const keys = new Set(lacking.flatMap(({ details }) => details.unread));
  const text = say("panel.waiting.unread", {
    values: [...keys].map((key) => say(`sheet.${key}`)).join(", "),
    names: sayNames(lacking.map(({ details }) => details.name)),
  });
  const putOff = () => session.change(() => lacking.map(({ id }) => session.putOff.add(id)));
  return notice("unread", "warning", text, [
    button(say("panel.waiting.later"), putOff, { kind: "quiet" }),
    button(say("panel.waiting.fill_in"), () => fillIn(first)),
  ]);
}

export function waiting(
  session: Session,
  tab: Tab,
  fillIn: (first: Creature) => void,
): TemplateResult {
  return html`<ul class="waiting" aria-label=${say("panel.waiting.label")} aria-live="polite">
    ${outage(session)}${prompts(session)}${time(session, tab)}${paused(session)}
    ${unread(session, fillIn)}
  </ul>`;
}
