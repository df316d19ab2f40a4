/** The notices for creatures that wait for a roll or for the GM's approval. */
import { html, nothing, type TemplateResult } from "lit";
import type { AnswerStep, ApprovalPrompt, Event, RollPrompt } from "../client/protocol";
import type { Creature } from "../client/types";
import { say } from "../words";
import { button, signed } from "./parts/controls";
import { differenceList, viewDifferences } from "./parts/differences";
import { eventLine } from "./parts/events";
import { readFields, submitting } from "./parts/fields";
import type { Notice } from "./parts/notice";
import { keyEvents, pendingViewAlive, sayQueue } from "./parts/waits";
import type { Session } from "./session";

const MOST_PROMPTS = 30;
const MOST_EVENTS = 100;

function answer({ id, details }: Creature, reply: Partial<AnswerStep>): AnswerStep {
  return { do: "answer", who: id, prompt: details.prompt?.id ?? "", ...reply };
}

/** What led to the question, what that leaves, and what waits behind it. */
function account(creature: Creature, prompt: RollPrompt | ApprovalPrompt, heading: unknown) {
  const { name, queue, queued } = creature.details;
  const line = (event: Event) => eventLine(event, name);
  const differences = viewDifferences(creature.view, pendingViewAlive(creature));
  const steps = sayQueue(queue.slice(1), queued - 1);
  return html`${
    prompt.events.length
      ? html`<details>
            <summary>${heading}</summary>${prompt.events.slice(-MOST_EVENTS).map(line)}
          </details>
          <div class="key-events">${keyEvents(prompt.events).map(line)}</div>`
      : heading
  }
    ${differences.length ? differenceList(differences) : nothing}
    ${steps ? html`<p class="hint">${say("panel.waiting.queued", { steps })}</p>` : nothing}`;
}

function rollActions(session: Session, creature: Creature, prompt: RollPrompt): TemplateResult {
  const { name, queue, queued } = creature.details;
  const send = (reply: Partial<AnswerStep>) => session.send([answer(creature, reply)]);
  const typed = submitting((form) => send(readFields(form, [{ name: "faces", kind: "faces" }])));
  const moreMayFollow =
    queued > 1 || (queue[0]?.rounds ?? 0) > 1 || prompt.events.some(({ roll }) => roll);
  const rollTheRest = button(say("panel.waiting.roll_rest"), () => send({ roll_the_rest: true }), {
    hint: say("panel.waiting.roll_rest_hint"),
  });
  return html`<form class="cluster" @submit=${typed}>
      <input name="faces" type="number" min="1" max=${prompt.dice.split("d")[1] ?? nothing} required
        placeholder=${prompt.dice} aria-label=${say("panel.waiting.die", { name })} />
      <button>${say("panel.waiting.use_die")}</button>
    </form>
    ${moreMayFollow ? rollTheRest : nothing}
    ${button(say("panel.waiting.roll_now"), () => send({}), { kind: "primary" })}`;
}

function roll(session: Session, creature: Creature, prompt: RollPrompt): Notice {
  const title = say("panel.waiting.roll", {
    name: creature.details.name,
    check: say(`check.${prompt.check}`),
    bonus: signed(prompt.bonus),
    target: prompt.target ?? "",
  });
  const purpose = say(`purpose.${prompt.purpose}`);
  const heading = html`<strong>${title}</strong> <span class="hint">${purpose}</span>`;
  return {
    kind: "roll",
    symbol: "die",
    title,
    text: account(creature, prompt, heading),
    actions: rollActions(session, creature, prompt),
  };
}

function approval(session: Session, creature: Creature, prompt: ApprovalPrompt): Notice {
  const { kind } = prompt;
  const title = say(`panel.waiting.${kind}.title`, { name: creature.details.name });
  const reply = (approve: boolean, look?: "primary" | "danger") =>
    button(
      say(`panel.waiting.${kind}.${approve ? "approve" : "decline"}`),
      () => session.send([answer(creature, { approve })]),
      { kind: look },
    );
  return {
    kind,
    symbol: kind === "death" ? "blood" : "warning",
    title,
    text: account(creature, prompt, html`<strong>${title}</strong>`),
    actions: [reply(false), reply(true, kind === "death" ? "danger" : "primary")],
  };
}

/** One click for a whole fireball's rolls or changes. A death always gets its own. */
function answerAll(session: Session, waiting: Creature[], kind: "roll" | "change"): Notice[] {
  const alike = waiting.filter(({ details }) => details.prompt?.kind === kind);
  if (alike.length < 2) return [];
  const steps = alike.map((each) => answer(each, kind === "change" ? { approve: true } : {}));
  return [
    {
      kind: "all",
      key: kind,
      symbol: kind === "roll" ? "die" : "warning",
      title: say(`panel.waiting.many.${kind}`, { count: alike.length }),
      actions: button(say(`panel.waiting.all.${kind}`), () => session.send(steps)),
    },
  ];
}

export function promptNotices(session: Session): Notice[] {
  const waiting = session.creatures.filter(({ details }) => details.prompt);
  const each = waiting.slice(0, MOST_PROMPTS).map((creature) => {
    const prompt = creature.details.prompt as RollPrompt | ApprovalPrompt;
    const notice =
      prompt.kind === "roll"
        ? roll(session, creature, prompt)
        : approval(session, creature, prompt);
    return { ...notice, key: `${creature.id} ${prompt.id}` };
  });
  return [
    ...answerAll(session, waiting, "roll"),
    ...answerAll(session, waiting, "change"),
    ...each,
  ];
}
