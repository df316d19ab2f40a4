/** What waits for the GM. It is pinned above every tab, and never blocks the rest of the panel. */
import { html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { button } from "../widgets/button";
import { icon } from "../widgets/icons";
import { outageText } from "../widgets/outage";
import { namesOf, timeWait } from "../widgets/waits";
import { say } from "../words";
import type { PanelContext } from "./context";
import { isUnread } from "./creatures";
import type { Tab } from "./host";
import { saySheetFields } from "./parts/state";
import { type PanelNotice, promptNotices } from "./prompts";

function time(panel: PanelContext, current: Tab): PanelNotice[] {
  const wait = timeWait(panel.world, panel.client.creatures);
  if (!wait) return [];
  const { kind, title, note, choices, tab } = wait;
  const actions = choices
    .toReversed()
    .map(({ label, steps }) => button(label, () => panel.send(steps)));
  if (tab && tab !== current) {
    actions.push(button(say(`wait.go_to.${tab}`), () => panel.show({ tab }), { kind: "primary" }));
  }
  return [{ kind, symbol: "clock", title, text: html`${title} ${note}`, actions }];
}

function outage({ client }: PanelContext): PanelNotice[] {
  const { health, outageReason, storageFailure, pairing } = client;
  if (health === "online" && storageFailure === null) return [];
  const { address } = pairing;
  const title = say(health === "online" ? "outage.storage" : `outage.${health}.cause`, { address });
  const text =
    health === "online"
      ? html`<strong>${title}</strong> ${storageFailure} ${say("panel.outage.no_changes")}`
      : html`${outageText(health, address, outageReason)} ${say("panel.outage.stale")}`;
  return [{ kind: "outage", symbol: "warning", title, text }];
}

function paused(panel: PanelContext): PanelNotice[] {
  if (!panel.world.settings.paused) return [];
  const resume = () => panel.send([{ do: "settings", paused: false }]);
  const actions = button(say("panel.notice.resume"), resume, { icon: "play" });
  return [{ kind: "paused", symbol: "pause", title: say("panel.notice.paused"), actions }];
}

function noticeItem({ kind, symbol, title, text, actions }: PanelNotice): TemplateResult {
  return html`<li class="notice" data-kind=${kind}>
    ${icon(symbol)}<div class="text">${text ?? title}</div><div class="cluster">${actions}</div>
  </li>`;
}

/** Where the panel is too small for both the notices and the creatures, they fold to one line. */
export class Notices {
  #unfolded = false;
  /** Creatures whose unread sheet values the GM will fill in later. */
  readonly #postponed = new Set<string>();

  constructor(readonly panel: PanelContext) {}

  render(tab: Tab): TemplateResult {
    const { panel } = this;
    const notices = [
      ...outage(panel),
      ...promptNotices(panel),
      ...time(panel, tab),
      ...paused(panel),
      ...this.#unread(),
    ];
    const gravest = notices.find(({ kind }) => kind === "outage" || kind === "death") ?? notices[0];
    this.#unfolded &&= gravest !== undefined;
    return html`${gravest ? this.#fold(gravest, notices.length - 1) : nothing}
      <ul class="waiting" aria-label=${say("panel.notice.label")} aria-live="polite">
        ${repeat(notices, ({ kind, key }) => `${kind} ${key}`, noticeItem)}
      </ul>`;
  }

  #unread(): PanelNotice[] {
    const { panel } = this;
    const unread = panel.creatures.filter(
      (each) => isUnread(each) && !this.#postponed.has(each.id),
    );
    const [first] = unread;
    if (!first) return [];
    const values = saySheetFields(unread.flatMap(({ details }) => details.unread));
    const title = say("panel.notice.unread", { values, names: namesOf(unread) });
    const postpone = () => panel.update(() => unread.map(({ id }) => this.#postponed.add(id)));
    const fillIn = () => panel.show({ creature: first.id, section: "sheet", filter: "unread" });
    const actions = [
      button(say("panel.notice.later"), postpone, { kind: "quiet" }),
      button(say("panel.notice.fill_in"), fillIn),
    ];
    return [{ kind: "unread", symbol: "warning", title, actions }];
  }

  #fold({ kind, title }: PanelNotice, count: number): TemplateResult {
    const toggle = () => this.panel.update(() => (this.#unfolded = !this.#unfolded));
    return html`<button type="button" class="notice fold" data-kind=${kind}
      aria-expanded=${this.#unfolded} @click=${toggle}>
      ${icon("chevron")}<strong>${title}</strong>
      ${count ? html`<span>${say("list.more", { count })}</span>` : nothing}
    </button>`;
  }
}
