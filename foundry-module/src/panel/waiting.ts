/** What waits for the GM's word. It is pinned above every tab, and never blocks the rest. */
import { html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { Creature } from "../client/types";
import { icon } from "../widgets/icons";
import { say, sayDuration } from "../words";
import type { Tab } from "./host";
import { button } from "./parts/controls";
import { sayNames } from "./parts/names";
import { type Notice, noticeItem } from "./parts/notice";
import { promptNotices } from "./prompts";
import { isUnread } from "./roster/arrangement";
import type { Session } from "./session";

function time(session: Session, current: Tab): Notice[] {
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
    const title = say("panel.waiting.held", { span: sayDuration(held.seconds), names });
    const choices = [choose("skip", "panel.waiting.skip"), choose("run", "panel.waiting.run")];
    return [{ kind: "held", symbol: "clock", title, actions: [choices, goTo("triage")] }];
  }
  if (!downtime_offer) return [];
  const title = say("panel.waiting.downtime", { span: sayDuration(downtime_offer) });
  const actions = [choose("skip", "panel.waiting.no_rest"), goTo("downtime")];
  return [{ kind: "downtime", symbol: "clock", title, actions }];
}

function outage({ client: { health, outageReason, storageFailure } }: Session): Notice[] {
  if (health === "online" && storageFailure === null) return [];
  const [title, more] =
    health === "online"
      ? [say("panel.outage.storage"), storageFailure]
      : [say(`panel.outage.${health}`), `${outageReason} ${say("panel.outage.frozen")}`];
  return [
    { kind: "outage", symbol: "warning", title, text: html`<strong>${title}</strong> ${more}` },
  ];
}

function paused(session: Session): Notice[] {
  if (!session.world.settings.paused) return [];
  const resume = () => session.send([{ do: "settings", paused: false }]);
  const actions = button(say("panel.waiting.resume"), resume, { icon: "play" });
  return [{ kind: "paused", symbol: "pause", title: say("panel.waiting.paused"), actions }];
}

function unread(session: Session, fillIn: (first: Creature) => void): Notice[] {
  const lacking = session.creatures.filter(
    (each) => isUnread(each) && !session.putOff.has(each.id),
  );
  const [first] = lacking;
  if (!first) return [];
  const keys = new Set(lacking.flatMap(({ details }) => details.unread));
  const title = say("panel.waiting.unread", {
    values: [...keys].map((key) => say(`sheet.${key}`)).join(", "),
    names: sayNames(lacking.map(({ details }) => details.name)),
  });
  const putOff = () => session.change(() => lacking.map(({ id }) => session.putOff.add(id)));
  const actions = [
    button(say("panel.waiting.later"), putOff, { kind: "quiet" }),
    button(say("panel.waiting.fill_in"), () => fillIn(first)),
  ];
  return [{ kind: "unread", symbol: "warning", title, actions }];
}

/** The notices. Where the panel is too small for them and the patients too, they fold to a line. */
export class Waiting {
  #unfolded = false;

  constructor(
    readonly session: Session,
    readonly fillIn: (first: Creature) => void,
  ) {}

  render(tab: Tab): TemplateResult {
    const { session } = this;
    const notices = [
      ...outage(session),
      ...promptNotices(session),
      ...time(session, tab),
      ...paused(session),
      ...unread(session, this.fillIn),
    ];
    const gravest = notices.find(({ kind }) => kind === "outage" || kind === "death") ?? notices[0];
    this.#unfolded &&= gravest !== undefined;
    return html`${gravest ? this.#fold(gravest, notices.length - 1) : nothing}
      <ul class="waiting" aria-label=${say("panel.waiting.label")} aria-live="polite">
        ${repeat(notices, ({ kind, key }) => `${kind} ${key}`, noticeItem)}
      </ul>`;
  }

  #fold({ kind, title }: Notice, count: number): TemplateResult {
    const toggle = () => this.session.change(() => (this.#unfolded = !this.#unfolded));
    return html`<button type="button" class="notice fold" data-kind=${kind}
      aria-expanded=${this.#unfolded} @click=${toggle}>
      ${icon("chevron")}<strong>${title}</strong>
      ${count ? html`<span>${say("panel.and_more", { count })}</span>` : nothing}
    </button>`;
  }
}
