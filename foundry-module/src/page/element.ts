import { html, LitElement, nothing, type TemplateResult } from "lit";
import { createPanel } from "../panel";
import { button, iconButton } from "../panel/parts/controls";
import { icon } from "../panel/parts/icons";
import { controlStyles } from "../panel/styles/controls";
import { themeStyles } from "../panel/styles/theme";
import { ServiceClient } from "../service/client";
import { listWorlds, type Outage } from "../service/link";
import { parsePairing } from "../service/pairing";
import type { WorldName } from "../service/protocol";
import { ignoreDoublePresses } from "../widgets/double-press";
import { say } from "../words";
import { outageScreen, pairingScreen, worldsScreen } from "./screens";
import { pageStyles } from "./styles";
import { absorbLink, pairingWith, recall, remember } from "./visit";

const THEME_KEY = "bleedout.theme";

/** The served page: finds a token and a world, then shows that world's panel. */
export class PageElement extends LitElement {
  static override styles = [themeStyles, controlStyles, pageStyles];
  static override properties = { screen: { state: true }, theme: { reflect: true } };

  declare screen: unknown;
  declare theme: string | null;
  #client: ServiceClient | null = null;

  constructor() {
    super();
    ignoreDoublePresses(this);
    this.theme = localStorage.getItem(THEME_KEY);
    window.addEventListener("hashchange", () => this.#arrive());
    this.#arrive();
  }

  protected override render(): TemplateResult {
    const world = this.#client?.world;
    const subtitle = world ? `${world.title} · ${say(`ruleset.${world.ruleset}`)}` : "";
    document.title = [world?.title, say("page.name")].filter(Boolean).join(" · ");
    const leave = () => {
      remember({ token: recall().token });
      this.#arrive();
    };
    return html`<header>
        ${icon("blood")}
        <h1>${say("page.name")} <span>${subtitle}</span></h1>
        ${this.#client ? button(say("page.worlds.switch"), leave, { kind: "quiet" }) : nothing}
        ${iconButton("contrast", say("page.theme"), () => this.#switchTheme())}
      </header>
      <main>${this.screen}</main>`;
  }

  async #arrive(): Promise<void> {
    absorbLink();
    const { token, world } = recall();
    if (!token) return this.#askToPair();
    this.#show(html`<p class="empty" role="status">${say("panel.outage.connecting")}</p>`);
    const worlds = await listWorlds(pairingWith(token)).catch((outage: Outage) => outage);
    if (worlds === "wrong-token") return this.#askToPair("panel.outage.wrong-token");
    if (typeof worlds === "string") return this.#show(outageScreen(worlds, () => this.#arrive()));
    const known = worlds.find(({ id }) => id === world);
    if (known) return this.#open(token, known);
    const trouble = world && "page.worlds.unknown";
    this.#show(worldsScreen(worlds, (chosen) => this.#open(token, chosen), trouble));
  }

  #askToPair(trouble?: string): void {
    remember({ world: recall().world });
    const pair = (text: string) => {
      const token = parsePairing(text)?.token;
      if (!token) return this.#askToPair("page.pairing.unreadable");
      remember({ ...recall(), token });
      this.#arrive();
    };
    this.#show(pairingScreen(pair, trouble));
  }

  #open(token: string, { id, title, ruleset }: WorldName): void {
    remember({ token, world: id });
    const greeting = { role: "panel", world: id, title, ruleset } as const;
    const client = new ServiceClient(pairingWith(token), greeting, say("page.user"));
    client.on("changes", ({ changes }) => changes.world && this.requestUpdate());
    client.on("connection", (connection) => {
      if (connection === "wrong-token") this.#askToPair("panel.outage.wrong-token");
      this.requestUpdate();
    });
    const host = {
      get standalone() {
        return !client.world?.table;
      },
    };
    this.#show(createPanel(client, host), client);
  }

  #show(screen: unknown, client: ServiceClient | null = null): void {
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
