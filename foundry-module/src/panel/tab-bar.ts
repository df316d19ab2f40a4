import { html, nothing, type TemplateResult } from "lit";
import { say } from "../words";
import { isAtRisk } from "./creatures";
import type { Tab } from "./host";
import { iconButton } from "./parts/controls";
import type { Session } from "./session";
import { partyAmong } from "./tabs/ward";

const TABS: Tab[] = ["creatures", "triage", "downtime", "history", "settings"];

export function tabBar(session: Session, current: Tab): TemplateResult {
  const atRisk = partyAmong(session.creatures).filter(isAtRisk).length;
  const { paused } = session.world.settings;
  const move = (event: KeyboardEvent) => {
    const place = TABS.indexOf(current);
    const moves: Record<string, number> = {
      ArrowLeft: place - 1,
      ArrowRight: place + 1,
      Home: 0,
      End: -1,
    };
    const to = moves[event.key];
    if (to === undefined) return;
    event.preventDefault();
    const tabs = (event.currentTarget as Element).querySelectorAll("button");
    const next = [...tabs].at(to % TABS.length);
    next?.focus();
    next?.click();
  };
  const badge = html`<span class="badge" aria-hidden="true"
    title=${say("panel.at_risk", { count: atRisk })}>${atRisk}</span>`;
  const tabButton = (tab: Tab) =>
    html`<button type="button" role="tab" id=${tab} aria-selected=${tab === current}
      tabindex=${tab === current ? 0 : -1} @click=${() => session.surface.show({ tab })}>
      ${say(`panel.tab.${tab}`)}${tab === "triage" && atRisk ? badge : nothing}
    </button>`;
  return html`<div class="tab-bar">
    <div role="tablist" aria-label=${say("panel.tab.label")} @keydown=${move}>
      ${TABS.map(tabButton)}
    </div>
    ${iconButton(
      paused ? "play" : "pause",
      say(paused ? "panel.resume_all" : "panel.pause_all"),
      () => session.send([{ do: "settings", paused: !paused }]),
    )}
  </div>`;
}
