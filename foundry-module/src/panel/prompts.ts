/** The notices for creatures that wait for a roll or for the GM's approval. */
import { html, nothing } from "lit";
import type { AnswerStep, Event, RollPrompt } from "../client/protocol";
import type { Creature } from "../client/types";
import { button } from "../widgets/button";
import type { IconName } from "../widgets/icons";
import { answerStep, promptWait } from "../widgets/waits";
import { say, sayCheck, sidesOf, signed } from "../words";
import type { PanelContext } from "./context";
import { hint } from "./parts/controls";
import { diffList, viewDiff } from "./parts/diff";
import { eventLine } from "./parts/events";
import { readFields, submitting } from "./parts/fields";
import { keyEvents, sayQueue, waitingEvents, waitingViewAlive } from "./parts/waiting";

export interface PanelNotice {
  kind: string;
  /** Identifies it among notices of the same kind. */
  key?: string;
  symbol: IconName;
  title: string;
  /** Drawn in place of the bare title. */
  text?: unknown;
  actions?: unknown;
}

const MOST_PROMPTS = 30;
const MOST_EVENTS = 100;
const SYMBOLS = { roll: "die", change: "warning", death: "blood" } as const;

/** The events that led to the prompt, what they change, and the steps that wait behind it. */
function background({ manifest }: PanelContext, creature: Creature, heading: unknown) {
  const { name, queue, queued, prompt } = creature.details;
  const events = waitingEvents(prompt?.events ?? []);
  const line = (event: Event) => eventLine(event, name);
  const diff = viewDiff(manifest, creature.view, waitingViewAlive(manifest, creature));
  const steps = sayQueue(queue.slice(1), queued - 1);
  return html`${
    events.length
      ? html`<details><summary>${heading}</summary>${events.slice(-MOST_EVENTS).map(line)}</details>
          <div class="key-events">${keyEvents(events).map(line)}</div>`
      : heading
  }
    ${diff.length ? diffList(diff) : nothing}
    ${hint(steps && say("panel.notice.queued", { steps }))}`;
}

function roll(panel: PanelContext, creature: Creature, prompt: RollPrompt) {
  const { name, queue, queued } = creature.details;
  const title = sayCheck("panel.notice.roll", prompt.check, {
    name,
    bonus: signed(prompt.bonus),
    target: prompt.target ?? "",
  });
  const purpose = say(`purpose.${prompt.purpose}`);
  const heading = html`<strong>${title}</strong> <span class="hint">${purpose}</span>`;
  const send = (reply: Partial<AnswerStep>) => panel.send([answerStep(creature, reply)]);
  const typed = submitting((form) => send(readFields(form, [{ name: "faces", kind: "faces" }])));
  const moreMayFollow =
    queued > 1 || (queue[0]?.rounds ?? 0) > 1 || prompt.events.some(({ roll }) => roll);
  const rollTheRest = button(say("wait.roll.rest"), () => send({ roll_the_rest: true }), {
    hint: say("panel.notice.roll_rest_hint"),
  });
  const actions = html`<form class="cluster" @submit=${typed}>
      <input name="faces" type="number" min="1" max=${sidesOf(prompt)} required
        placeholder=${prompt.dice} aria-label=${say("panel.notice.die", { name })} />
      <button>${say("panel.notice.use_die")}</button>
    </form>
    ${moreMayFollow ? rollTheRest : nothing}
    ${button(say("prompt.roll"), () => send({}), { kind: "primary" })}`;
  return { title, text: background(panel, creature, heading), actions };
}

function approval(panel: PanelContext, creature: Creature, kind: "death" | "change") {
  const { title, choices } = promptWait(kind, [creature]);
  const look = kind === "death" ? "danger" : "primary";
  const actions = choices.map(({ label, steps }, place) =>
    button(label, () => panel.send(steps), { kind: place === 0 ? look : undefined }),
  );
  const text = background(panel, creature, html`<strong>${title}</strong>`);
  return { title, text, actions: actions.toReversed() };
}

/** One click answers all of a fireball's rolls or changes. Each death needs its own click. */
function answerAll(
  panel: PanelContext,
  waiting: Creature[],
  kind: "roll" | "change",
): PanelNotice[] {
  const alike = waiting.filter(({ details }) => details.prompt?.kind === kind);
  if (alike.length < 2) return [];
  const steps = alike.map((each) => answerStep(each, kind === "change" ? { approve: true } : {}));
  const title = say(`panel.notice.many.${kind}`, { count: alike.length });
  const actions = button(say(`panel.notice.all.${kind}`), () => panel.send(steps));
  return [{ kind: "all", key: kind, symbol: SYMBOLS[kind], title, actions }];
}

export function promptNotices(panel: PanelContext): PanelNotice[] {
  const waiting = panel.creatures.filter(({ details }) => details.prompt);
  const each = waiting.slice(0, MOST_PROMPTS).flatMap((creature) => {
    const { prompt } = creature.details;
    if (!prompt) return [];
    const { kind, id } = prompt;
    const content =
      kind === "roll" ? roll(panel, creature, prompt) : approval(panel, creature, kind);
    return { kind, key: `${creature.id} ${id}`, symbol: SYMBOLS[kind], ...content };
  });
  return [...answerAll(panel, waiting, "roll"), ...answerAll(panel, waiting, "change"), ...each];
}
