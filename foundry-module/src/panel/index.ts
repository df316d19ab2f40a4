import { html, LitElement, type PropertyValues, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { ServiceClient } from "../client/client";
import { ignoreDoublePresses } from "../widgets/double-press";
import { outageText } from "../widgets/outage";
import { say, withWords } from "../words";
import { PanelContext } from "./context";
import { FocusKeeper } from "./focus-keeper";
import { Footer } from "./footer";
import { HistoryList } from "./history/list";
import type { PanelHost, Place, Tab } from "./host";
import { CreatureList } from "./list/creature-list";
import { Notices } from "./notices";
import { SurvivalChances } from "./odds/chances";
import { baseStyles } from "./styles/base";
import { creatureStyles } from "./styles/creature";
import { frameStyles } from "./styles/frame";
import { historyStyles } from "./styles/history";
import { injuryEditorStyles } from "./styles/injury-editor";
import { settingsStyles } from "./styles/settings";
import { tabBar } from "./tab-bar";
import { Downtime } from "./tabs/downtime";
import { Settings } from "./tabs/settings";
import { Triage } from "./tabs/triage";

const STYLES = [
  baseStyles,
  frameStyles,
  creatureStyles,
  historyStyles,
  settingsStyles,
  injuryEditorStyles,
];

export type { Place, Tab };

/** A live panel on the client's world. It fills the box that it is put in, which needs a height. */
export class Panel extends LitElement {
  readonly #panel: PanelContext;
  readonly #focusKeeper = new FocusKeeper(this);
  readonly #list: CreatureList;
  readonly #tabs: Record<Tab, { render(): unknown }>;
  readonly #footer: Footer;
  readonly #notices: Notices;
  #tab: Tab = "creatures";
  #stopListening: (() => void)[] = [];

  constructor(client: ServiceClient, host: PanelHost) {
    super();
    ignoreDoublePresses(this);
    const panel = new PanelContext(
      client,
      host,
      () => this.requestUpdate(),
      (place) => this.show(place),
    );
    const chances = new SurvivalChances(panel);
    const history = new HistoryList(panel);
    this.#panel = panel;
    this.#list = new CreatureList(panel, chances);
    this.#footer = new Footer(panel);
    this.#notices = new Notices(panel);
    this.#tabs = {
      creatures: this.#list,
      triage: new Triage(panel, chances),
      downtime: new Downtime(panel),
      history: { render: () => html`<div class="scroller">${history.render()}</div>` },
      settings: new Settings(panel),
    };
  }

  show(place: Place): void {
    this.#openTab("tab" in place ? place.tab : "creatures");
    if ("tab" in place) return;
    this.#list.filter(place.filter ?? "all");
    const drawer = this.#list.rows.open(place.creature, place.section ?? "act");
    if (place.form) drawer.openForm(place.form);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    const { client, revised } = this.#panel;
    this.#stopListening = [
      client.on("connection", () => this.requestUpdate()),
      client.on("health", () => {
        if (client.health === "online" && !client.storageFailure) this.#panel.showErrors();
        this.requestUpdate();
      }),
      client.on("changes", ({ changes }) => {
        if (changes.entry.target) revised.add(changes.entry.target);
        for (const seq of changes.revised) revised.add(seq);
        this.requestUpdate();
      }),
    ];
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    for (const stop of this.#stopListening) stop();
  }

  /** Lit's `styles` belong to one document, and would be lost when the panel is popped out. */
  adoptedCallback(): void {
    const view = this.ownerDocument.defaultView;
    if (!view || !this.shadowRoot) return;
    const sheet = new view.CSSStyleSheet();
    sheet.replaceSync(STYLES.join(""));
    this.shadowRoot.adoptedStyleSheets = [sheet];
  }

  protected override createRenderRoot() {
    const root = this.attachShadow({ mode: "open" });
    this.adoptedCallback();
    return root;
  }

  protected override shouldUpdate(): boolean {
    return !this.#focusKeeper.pressed;
  }

  protected override update(changed: PropertyValues): void {
    const { client, otherWords } = this.#panel;
    for (const { name, title } of client.rulesets) otherWords[`ruleset.${name}`] = title;
    withWords(otherWords, () => super.update(changed));
  }

  protected override render(): TemplateResult {
    const panel = this.#panel;
    const { world, health, outageReason, pairing } = panel.client;
    if (!world) {
      const isTrying = health === "connecting" || health === "online";
      return html`<div class="empty" role="status">
        ${isTrying ? say("panel.connecting") : outageText(health, pairing.address, outageReason)}
      </div>`;
    }
    return html`<div class="frame" @keydown=${this.#escape}>
      ${tabBar(panel, this.#tab)}
      <div role="tabpanel" aria-labelledby=${this.#tab} tabindex="-1">
        ${this.#notices.render(this.#tab)}
        ${keyed(`${this.#tab} ${world.ruleset}`, this.#tabs[this.#tab].render())}
      </div>
      ${this.#footer.render()}
    </div>`;
  }

  /** An error is about what was on show, so it is cleared with its tab. */
  #openTab(tab: Tab): void {
    if (tab === this.#tab) return;
    this.#tab = tab;
    this.#panel.showErrors();
    this.#panel.host.tabChanged?.(tab);
  }

  #escape(event: KeyboardEvent): void {
    const closing = event.key === "Escape" && this.#tab === "creatures";
    if (closing && this.#list.rows.close()) event.stopPropagation();
  }
}

customElements.define("bleedout-panel", Panel);
