import { type CSSResult, html, LitElement, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { ServiceClient } from "../client/client";
import type { Creature } from "../client/types";
import { ignoreDoublePresses } from "../widgets/double-press";
import { say } from "../words";
import { Latest } from "./history/latest";
import { HistoryList } from "./history/list";
import type { Panel, PanelHost, Place, Section, Tab } from "./host";
import { SurvivalFigures } from "./odds/figures";
import { Roster } from "./roster/roster";
import { Session } from "./session";
import { Steadiness } from "./steadiness";
import { controlStyles } from "./styles/controls";
import { creatureStyles } from "./styles/creature";
import { frameStyles } from "./styles/frame";
import { recordStyles } from "./styles/records";
import { themeStyles } from "./styles/theme";
import { tabBar } from "./tab-bar";
import { Downtime } from "./tabs/downtime";
import { Settings } from "./tabs/settings";
import { Triage } from "./tabs/triage";
import { Waiting } from "./waiting";

const STYLES: CSSResult[] = [themeStyles, controlStyles, frameStyles, creatureStyles, recordStyles];

export class PanelElement extends LitElement implements Panel {
  static override properties = { theme: { reflect: true } };

  declare theme: Panel["theme"];
  readonly #session: Session;
  readonly #steadiness = new Steadiness(this);
  readonly #roster: Roster;
  readonly #tabs: Record<Tab, { render(): unknown }>;
  readonly #latest: Latest;
  readonly #waiting: Waiting;
  #tab: Tab = "creatures";
  #stopListening: (() => void)[] = [];

  constructor(client: ServiceClient, host: PanelHost) {
    super();
    this.theme = null;
    ignoreDoublePresses(this);
    const session = new Session(client, host, this);
    const figures = new SurvivalFigures(session);
    const history = new HistoryList(session);
    this.#session = session;
    this.#roster = new Roster(session, figures);
    this.#latest = new Latest(session);
    this.#waiting = new Waiting(session, (first) => this.#fillIn(first));
    this.#tabs = {
      creatures: this.#roster,
      triage: new Triage(session, figures),
      downtime: new Downtime(session),
      history: { render: () => html`<div class="scroller">${history.render()}</div>` },
      settings: new Settings(session),
    };
  }

  show(place: Place): void {
    if ("tab" in place) {
      this.#turnTo(place.tab);
      return;
    }
    this.#roster.filter("all");
    const drawer = this.#openDrawer(place.creature, place.section ?? "act");
    if (place.form) drawer.openForm(place.form);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    const { client, revised } = this.#session;
    this.#stopListening = [
      client.on("connection", () => this.requestUpdate()),
      client.on("health", () => {
        if (client.health === "online" && !client.storageFailure) this.#session.tell([]);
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

  /** In place of Lit's `styles`, whose sheets belong to one document and cannot follow a pop-out. */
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
    return !this.#steadiness.pressed;
  }

  protected override render(): TemplateResult {
    const session = this.#session;
    const { world, health, outageReason } = session.client;
    if (!world) {
      return html`<div class="empty" role="status">
        <h2>${say(`panel.outage.${health}`)}</h2><p>${outageReason}</p>
      </div>`;
    }
    return html`<div class="frame" @keydown=${this.#escape}>
      ${tabBar(session, this.#tab)}
      <div role="tabpanel" aria-labelledby=${this.#tab} tabindex="-1">
        ${this.#waiting.render(this.#tab)}
        ${keyed(`${this.#tab} ${world.ruleset}`, this.#tabs[this.#tab].render())}
      </div>
      ${this.#latest.render()}
    </div>`;
  }

  /** A complaint is about what was on show, so it goes with its tab. */
  #turnTo(tab: Tab): void {
    if (tab === this.#tab) return;
    this.#tab = tab;
    this.#session.tell([]);
    this.#session.host.tabChanged?.(tab);
  }

  #escape(event: KeyboardEvent): void {
    const closing = event.key === "Escape" && this.#tab === "creatures";
    if (closing && this.#roster.rows.close()) event.stopPropagation();
  }

  #fillIn({ id }: Creature): void {
    this.#roster.filter("unread");
    this.#openDrawer(id, "sheet");
  }

  #openDrawer(id: string, section: Section) {
    this.#turnTo("creatures");
    return this.#roster.rows.open(id, section);
  }
}
