import { html, LitElement, nothing, type TemplateResult } from "lit";
import { ServiceClient } from "../client/client";
import { listWorlds, type Outage } from "../client/link";
import { parsePairing } from "../client/pairing";
import type { WorldName } from "../client/protocol";
import { Panel, type Tab } from "../panel";
import { baseStyles } from "../panel/styles/base";
import { button, iconButton } from "../widgets/button";
import { ignoreDoublePresses } from "../widgets/double-press";
import { icon } from "../widgets/icons";
import { outageText } from "../widgets/outage";
import { say, useRulesetWords } from "../words";
import { HomeElement } from "./home";
import { outageScreen, pairingScreen } from "./screens";
import { pageStyles } from "./styles";
import {
  forgetToken,
  moveTo,
  pairingWith,
  position,
  storedToken,
  storeToken,
  takeTokenFromLink,
} from "./tab-state";

const THEME_KEY = "bleedout.theme";

/** The served page: finds a token and a world, then shows that world's panel. */
export class PageElement extends LitElement {
  static override styles = [baseStyles, pageStyles];
  static override properties = { screen: { state: true }, theme: { reflect: true } };

  declare screen: unknown;
  declare theme: string | null;
  #client: ServiceClient | null = null;
  /** Counts the screens shown, so that a late answer cannot replace a newer one. */
  #screens = 0;

  constructor() {
    super();
    ignoreDoublePresses(this);
    useRulesetWords(() => this.#client?.manifest?.words);
    this.theme = localStorage.getItem(THEME_KEY);
    window.addEventListener("popstate", () => this.#followHistory());
    this.#navigate();
  }

  protected override render(): TemplateResult {
    const world = this.#client?.world;
    const subtitle = world ? `${world.title} · ${say(`ruleset.${world.ruleset}`)}` : "";
    const outage = world && this.#client?.health !== "online" && say("page.outage.title");
    document.title = [outage, world?.title, say("title")].filter(Boolean).join(" · ");
    const leave = () => {
      moveTo({});
      this.#navigate();
    };
    return html`<header>
        ${icon("blood")}
        <h1>${say("title")} <span>${subtitle}</span></h1>
        ${this.#client ? button(say("page.worlds.switch"), leave, { kind: "quiet" }) : nothing}
        ${iconButton("contrast", say("page.theme"), () => this.#switchTheme())}
      </header>
      <main>${this.screen}</main>`;
  }

  #followHistory(): void {
    const { world, tab = "creatures" } = position();
    if (world && world === this.#client?.world?.id) (this.screen as Panel).show({ tab });
    else this.#navigate();
  }

  async #navigate(): Promise<void> {
    await takeTokenFromLink();
    const [token, { world }] = [storedToken(), position()];
    if (!token) return this.#askToPair();
    this.#show(html`<p class="empty" role="status">${say("panel.connecting")}</p>`);
    const asked = this.#screens;
    const pairing = pairingWith(token);
    const reply = await listWorlds(pairing).catch((outage: Outage) => outage);
    if (asked !== this.#screens) return;
    if (typeof reply === "string") {
      const cause = outageText(reply, pairing.address);
      if (reply === "wrong-token") return this.#askToPair(cause);
      return this.#show(outageScreen(cause, () => this.#navigate()));
    }
    const known = reply.worlds.find(({ id }) => id === world);
    if (known) return this.#open(token, known);
    const choose = (chosen: WorldName) => {
      moveTo({ world: chosen.id });
      this.#open(token, chosen);
    };
    const pairAgain = () => this.#askToPair(outageText("wrong-token", ""));
    this.#show(new HomeElement(pairing, choose, pairAgain, world && say("page.worlds.unknown")));
  }

  #askToPair(error?: TemplateResult): void {
    forgetToken();
    const pair = (text: string) => {
      const token = parsePairing(text)?.token;
      if (!token) return this.#askToPair(outageText("no-string", ""));
      storeToken(token);
      this.#navigate();
    };
    this.#show(pairingScreen(pair, error));
  }

  #open(token: string, { id, title, ruleset }: WorldName): void {
    const greeting = { role: "panel", world: id, title, ruleset } as const;
    const client = new ServiceClient(pairingWith(token), greeting, say("page.user"));
    client.on("changes", ({ changes }) => changes.world && this.requestUpdate());
    client.on("health", () => this.requestUpdate());
    client.on("connection", (connection) => {
      if (connection === "wrong-token") this.#askToPair(outageText(connection, ""));
      this.requestUpdate();
    });
    const host = {
      sender: client,
      get standalone() {
        return !client.world?.table;
      },
      tabChanged(tab: Tab) {
        if (tab !== (position().tab ?? "creatures")) moveTo({ world: id, tab });
      },
    };
    const panel = new Panel(client, host);
    panel.show({ tab: position().tab ?? "creatures" });
    this.#show(panel, client);
  }

  #show(screen: unknown, client: ServiceClient | null = null): void {
    this.#screens++;
    this.#client?.close();
    this.#client = client;
    this.screen = screen;
  }

  #switchTheme(): void {
    const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    this.theme = (this.theme ?? preferred) === "dark" ? "light" : "dark";
    localStorage.setItem(THEME_KEY, this.theme);
  }
}
