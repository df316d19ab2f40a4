import { html, LitElement, nothing, type TemplateResult } from "lit";
import type { Outage } from "../../client/link";
import type { Pairing } from "../../client/pairing";
import type { Finding, Overview, Progress, WorldName } from "../../client/protocol";
import { askUpkeep, type UpkeepAnswer, type UpkeepRequest } from "../../client/upkeep";
import { outageText } from "../../widgets/outage";
import { say } from "../../words";
import { warning, worldsScreen } from "../screens";
import { backups } from "./backups";
import { checklist } from "./checklist";
import { card, type Home, opener, question } from "./context";
import { service } from "./service";
import { manageWorlds } from "./worlds";

const REFRESH_MS = 1_500;

/** The page with no world open: the first run, the list of worlds, and the upkeep. */
export class HomeElement extends LitElement implements Home {
  /** Missing until the first answer, and no card is drawn before that. */
  declare overview: Overview;
  findings: Finding[] = [];
  opened: string | null = null;
  #job: { request: UpkeepRequest; progress?: Progress } | null = null;
  /** That of a job which another tab began, or this one before a reload. */
  #otherJob: Progress | null = null;
  #isRefreshing = false;
  /** The button that opened the form or question. The focus goes back to it. */
  #opener: HTMLElement | null = null;
  #said: { text: string; isError?: boolean } | null = null;
  #outage: Outage | null = null;
  #hasQuit = false;
  #timer = 0;
  /** Counts them, so that an overview from before one cannot replace the one after it. */
  #jobs = 0;

  constructor(
    private readonly pairing: Pairing,
    private readonly open: (world: WorldName) => void,
    private readonly pairAgain: () => void,
    private readonly error?: string,
  ) {
    super();
    this.addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && this.opened) this.toggle(this.opened);
    });
  }

  get pairingString(): string {
    return `${this.pairing.address}#token=${encodeURIComponent(this.pairing.token)}`;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#timer = window.setInterval(() => document.hidden || this.#refresh(), REFRESH_MS);
    this.#refresh();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    clearInterval(this.#timer);
  }

  /** It takes the page's styles. */
  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  toggle(part: string): void {
    if (this.opened === part) this.#close();
    else [this.opened, this.#opener] = [part, this.querySelector<HTMLElement>(":focus")];
    this.#said = null;
    this.requestUpdate();
  }

  #close(): void {
    if (this.querySelector(".inset:focus-within")) this.#opener?.focus();
    this.opened = null;
  }

  tell(text: string, isError = false): void {
    this.#said = { text, isError };
    this.requestUpdate();
  }

  async run(request: UpkeepRequest, upload?: File): Promise<Blob | null> {
    if (this.#job) {
      this.tell(say("page.job.wait"));
      return null;
    }
    const opened = this.opened;
    const onProgress = (progress?: Progress) => {
      this.#job = { request, progress };
      this.requestUpdate();
    };
    this.#said = null;
    onProgress();
    this.#jobs++;
    const answer = await askUpkeep(this.pairing, request, { upload, onProgress });
    [this.#job, this.#said] = [null, null];
    this.#take(answer);
    if ("refusal" in answer) this.tell(answer.refusal, true);
    if (!("done" in answer)) return null;
    if (this.opened === opened) this.#close();
    this.findings = answer.done.findings;
    this.#hasQuit = request.type === "quit";
    const isOff = request.type === "autostart" && !request.on;
    this.tell(say(`page.${request.type}.${isOff ? "off" : "done"}`));
    return answer.file;
  }

  async #refresh(): Promise<void> {
    if (this.#job || this.#hasQuit || this.#isRefreshing) return;
    const jobs = this.#jobs;
    const onProgress = (progress: Progress) => {
      this.#otherJob = progress;
      this.requestUpdate();
    };
    this.#isRefreshing = true;
    const answer = await askUpkeep(this.pairing, { type: "overview" }, { onProgress });
    [this.#isRefreshing, this.#otherJob] = [false, null];
    if ("refusal" in answer && !this.overview) this.tell(answer.refusal, true);
    if (jobs === this.#jobs) this.#take(answer);
    this.requestUpdate();
  }

  #take(answer: UpkeepAnswer): void {
    this.#outage = "outage" in answer ? answer.outage : null;
    if (this.#outage === "wrong-token" && this.isConnected) this.pairAgain();
    if ("done" in answer) {
      // A tab that outlasts an upgrade needs the new version's page.
      if (this.overview && this.overview.version !== answer.done.overview.version)
        location.reload();
      this.overview = answer.done.overview;
    }
    this.requestUpdate();
  }

  protected override render(): TemplateResult {
    if (this.#hasQuit) return card(say("page.quit.done"), html`<p>${say("page.quit.advice")}</p>`);
    return html`${this.overview && this.#cards()}<div class="news" role="status">${this.#news()}</div>`;
  }

  #cards(): unknown[] {
    const { problem, worlds } = this.overview;
    const play = problem
      ? card(
          say("page.problem.title"),
          html`${warning(problem)}${this.#wayOn()}<p>${say("page.problem.advice")}</p>`,
        )
      : [worldsScreen(worlds, this.open, this.error), manageWorlds(this)];
    return [checklist(this), play, backups(this), service(this)];
  }

  #wayOn(): unknown {
    if (!this.overview.is_upgrade_blocked) return nothing;
    const type = "upgrade_without_damaged";
    return html`<div class="cluster">${opener(this, type, say(`page.${type}.open`))}</div>
      ${question(this, type, say(`page.${type}.question`), { type })}`;
  }

  #news(): unknown {
    if (this.#job || this.#otherJob) {
      const progress = this.#job?.progress ?? this.#otherJob;
      const doing = say(this.#job ? `page.${this.#job.request.type}.doing` : "page.job.other");
      return html`<p>${doing} ${progress?.stage} ${this.#job && this.#said?.text}
        <progress aria-label=${doing} max=${progress?.total || nothing} value=${progress?.done || nothing}></progress>
      </p>`;
    }
    if (this.#outage) return warning(outageText(this.#outage, this.pairing.address));
    if (this.#said?.isError) return warning(this.#said.text);
    return this.#said && html`<p>${this.#said.text}</p>`;
  }
}

customElements.define("bleedout-home", HomeElement);
