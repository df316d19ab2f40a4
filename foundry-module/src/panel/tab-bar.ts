import { html, nothing, type TemplateResult } from "lit";
import { iconButton } from "../widgets/button";
import { say } from "../words";
import type { PanelContext } from "./context";
import { isAtRisk } from "./creatures";
import { TABS, type Tab } from "./host";
import { partyAmong } from "./tabs/patient-list";

export function tabBar(panel: PanelContext, current: Tab): TemplateResult {
  const atRisk = partyAmong(panel.creatures).filter(isAtRisk).length;
  const { paused } = panel.world.settings;
  const move = (event: KeyboardEvent) => {
    const place = TABS.indexOf(current);
    const to = { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    const tabs = (event.currentTarget as Element).querySelectorAll("button");
    const next = [...tabs].at(to % TABS.length);
    next?.focus();
    next?.click();
  };
  const badge = html`<span class="bleedout-count" aria-hidden="true"
    title=${say("panel.at_risk", { count: atRisk })}>${atRisk}</span>`;
  const tabButton = (tab: Tab) =>
    html`<button type="button" role="tab" id=${tab} aria-selected=${tab === current}
      tabindex=${tab === current ? 0 : -1} @click=${() => panel.show({ tab })}>
      ${say(`panel.tab.${tab}`)}${tab === "triage" && atRisk ? badge : nothing}
    </button>`;
  return html`<div class="tab-bar">
    <div role="tablist" aria-label=${say("title")} @keydown=${move}>
      ${TABS.map(tabButton)}
    </div>
    ${iconButton(
      paused ? "play" : "pause",
      say(paused ? "panel.resume_all" : "panel.settings.paused.label"),
      () => panel.send([{ do: "settings", paused: !paused }]),
    )}
  </div>`;
}
