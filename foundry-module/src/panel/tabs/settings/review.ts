import { html, nothing, type TemplateResult } from "lit";
import type { Manifest, RulesetReply } from "../../../client/protocol";
import { button } from "../../../widgets/button";
import { say } from "../../../words";
import { CachedQuery } from "../../cached-query";
import type { PanelContext } from "../../context";
import { cancelButton, caution, hint } from "../../parts/controls";
import { type Options, optionDiff } from "../../parts/option-diff";
import { AtOnce } from "./at-once";
import { DeadlinessTable } from "./deadliness";
import type { OptionsForm } from "./options";

/** Another ruleset with the options that it keeps, or the contents of a house-rules file. */
export interface Proposal {
  ruleset: string;
  options?: Options;
  name?: string;
  description?: string;
}

const words = (key: string, facts = {}) => say(`panel.settings.${key}`, facts);

/** Below Settings: what a change of rules would do, and the buttons that make or drop it. */
export class Review {
  #proposal: Proposal | null = null;
  readonly #atOnce: AtOnce;
  readonly #deadliness: DeadlinessTable;
  readonly #otherRuleset: CachedQuery<RulesetReply>;

  constructor(readonly panel: PanelContext) {
    this.#atOnce = new AtOnce(panel);
    this.#deadliness = new DeadlinessTable(panel);
    this.#otherRuleset = new CachedQuery(panel);
  }

  /** It is shown in place of any unsaved options, until it is applied or dropped. */
  propose(proposal: Proposal | null): void {
    this.panel.update(() => (this.#proposal = proposal));
  }

  render(form: OptionsForm): unknown {
    return this.#proposal ? this.#ofProposal(this.#proposal, form) : this.#ofDraft(form);
  }

  #ofDraft(form: OptionsForm): unknown {
    const { panel } = this;
    const { draft } = form;
    const options = draft.changes;
    if (Object.keys(options).length === 0) return nothing;
    const save = async () =>
      form.isValid() && (await panel.send([{ do: "settings", options }])) && draft.discard();
    const { ready, content } = this.#effects(panel.manifest, panel.world.options, draft.values);
    return this.#frame(words("unsaved"), content, [
      button(words("save"), save, { kind: "primary", disabled: !ready }),
      button(words("discard"), () => draft.discard(), { kind: "quiet" }),
    ]);
  }

  #ofProposal({ ruleset, options, name, description }: Proposal, form: OptionsForm): unknown {
    const { panel } = this;
    const { world, client } = panel;
    const isOther = ruleset !== world.ruleset;
    const { value: kept, failure } = isOther
      ? this.#otherRuleset.get(ruleset, () => client.ask({ type: "ruleset", ruleset }))
      : { value: { manifest: panel.manifest, options: world.options } };
    const titles = { from: say(`ruleset.${world.ruleset}`), to: say(`ruleset.${ruleset}`) };
    const title = options ? words("file.review", { name }) : words("change_title", titles);
    const cancel = cancelButton(() => this.propose(null));
    if (!kept) return this.#frame(title, caution(failure), [cancel]);

    const before = { ...kept.options, injuries: world.options.injuries };
    const after = options ?? before;
    if (!isOther && optionDiff(kept.manifest, before, after).length === 0) {
      return this.#frame(title, hint(words("no_difference")), [cancel]);
    }
    const apply = async () => {
      if (!(await panel.send([{ do: "ruleset", ruleset, options }], name))) return;
      form.draft.discard();
      this.propose(null);
    };
    const notes = html`${description ? html`<p class="description">${description}</p>` : nothing}
      ${isOther ? html`<p role="alert">${words("change_warning", titles)}</p>` : nothing}`;
    const label = isOther ? words("change_confirm", titles) : words("file.apply");
    const { ready, content } = this.#effects(kept.manifest, before, after, notes);
    return this.#frame(title, content, [
      button(label, apply, { kind: isOther ? "danger" : "primary", disabled: !ready }),
      cancel,
    ]);
  }

  #effects(manifest: Manifest, before: Options, after: Options, notes?: unknown) {
    const lines = optionDiff(manifest, before, after).map((line) => html`<li>${line}</li>`);
    const atOnce = this.#atOnce.of(manifest, after);
    const content = html`<div class="stack">${atOnce.content}${notes}<ul>${lines}</ul></div>
      ${this.#deadliness.render(manifest, after)}`;
    return { ready: atOnce.ready, content };
  }

  #frame(title: string, content: unknown, buttons: TemplateResult[]): TemplateResult {
    return html`<section class="review" aria-label=${words("review")}>
      <div class="cluster"><h2>${title}</h2>${buttons}</div>
      <div class="scroller" tabindex="0" role="group" aria-label=${title}>${content}</div>
    </section>`;
  }
}
