/**
 * What differs between two states of a creature or a world. No field can be forgotten: views and
 * settings are compared key by key, and the tables do not compile without a line for each field.
 */
import { html, type TemplateResult } from "lit";
import type { Details, Injury, Manifest, RestPlan, Status, WorldInfo } from "../../client/protocol";
import type { Creature, View } from "../../client/types";
import { sayDaysLeft } from "../../widgets/injuries";
import { sayCondition, sayLastingDamage } from "../../widgets/view";
import {
  lookUp,
  numeral,
  say,
  sayDeadline,
  sayDuration,
  sayEvent,
  sayNames,
  sayPhrase,
  signed,
} from "../../words";
import type { PanelContext } from "../context";
import { same } from "./fields";
import { sayCare } from "./identity";
import { optionDiff } from "./option-diff";
import { saySheetFields } from "./state";
import { sayQueue, sayWait, waitingViewAlive } from "./waiting";

export interface DiffLine {
  field: string;
  text: string;
}

type Wording<Value> = (from: Value, to: Value) => string | string[];
type Wordings<Whole> = { [Field in keyof Whole]-?: Wording<Whole[Field]> };

const words = (key: string, facts = {}) => say(`panel.diff.${key}`, facts);
const orNone = (text: string | null | undefined) => text || say("panel.none");

function compare<Whole>(before: Whole, after: Whole, wordings: Wordings<Whole>): DiffLine[] {
  return (Object.keys(wordings) as (keyof Whole & string)[])
    .filter((field) => !same(before[field], after[field]))
    .flatMap((field) =>
      [wordings[field](before[field], after[field])].flat().map((text) => ({ field, text })),
    );
}

/** "Name Orc → Ogre", worded by `panel.diff.<key>`. */
const change =
  <Value>(key: string, sayValue: (value: Value) => string): Wording<Value | null> =>
  (...sides) => {
    const [from, to] = sides.map((side) => orNone(side == null ? null : sayValue(side)));
    return words(key, { from, to });
  };

const turns = (on: boolean, condition: string) => words(on ? "gained" : "lost", { condition });

/** A line for each key whose value differs. */
const byKey =
  <Value>(line: (key: string, from?: Value, to?: Value) => string | string[]) =>
  (from: Record<string, Value>, to: Record<string, Value>) =>
    Object.keys({ ...from, ...to })
      .filter((key) => !same(from[key], to[key]))
      .flatMap((key) => line(key, from[key], to[key]));

const only = (these: string[], those: string[]) => these.filter((each) => !those.includes(each));

/** A value of a ruleset's field. A text may have words under `<field>.<text>`. */
function sayValue(field: string, value: unknown): string {
  if (typeof value === "boolean") return say(`value.${value}`);
  if (typeof value === "number") return numeral(value);
  if (typeof value === "string") return lookUp(`${field}.${value}`) ?? orNone(value);
  if (Array.isArray(value)) return orNone(value.map((each) => sayValue(field, each)).join(" + "));
  const entries = Object.entries(value ?? {}).map(([key, each]) => `${key} ${sayValue(key, each)}`);
  return orNone(entries.join(", "));
}

const sheetValues = byKey<unknown>((key, from, to) =>
  words("value", { name: say(`sheet.${key}`), from: sayValue(key, from), to: sayValue(key, to) }),
);

export function viewDiff(manifest: Manifest, before: View, after: View): DiffLine[] {
  const sayField = (field: string): string[] => {
    if (field === "conditions") {
      const [from, to] = [before.conditions, after.conditions];
      return [
        ...only(to, from).map((name) => turns(true, sayCondition(name))),
        ...only(from, to).map((name) => turns(false, sayCondition(name))),
      ];
    }
    if (field === "injuries") {
      const [from, to] = [before.injuries, after.injuries];
      return [
        ...only(to, from).map((injury) => words("injury_gained", { injury })),
        ...only(from, to).map((injury) => words("injury_lost", { injury })),
      ];
    }
    if (manifest.display.flags.includes(field))
      return [turns(!!after[field], say(`flag.${field}`))];
    const sayOf = (view: View) =>
      field === manifest.display.lasting
        ? orNone(sayLastingDamage(manifest, view).join(", "))
        : sayValue(field, view[field]);
    const key = lookUp(`change.${field}`) ? `change.${field}` : "panel.diff.value";
    return [say(key, { name: field, from: sayOf(before), to: sayOf(after) })];
  };
  return [...new Set([...manifest.view, ...Object.keys({ ...before, ...after })])]
    .filter((field) => !same(before[field], after[field]))
    .flatMap((field) => sayField(field).map((text) => ({ field, text })));
}

/** For a field that only restates others, or that is compared by a table of its own. */
const toldElsewhere = () => [];
/** For what no undo changes: Foundry's reports, its calendar, and the world's identity. */
const neverRevised = () => [];

function statusWordings({ world, manifest }: PanelContext, name: string): Wordings<Status> {
  const saySteps = (key: string, steps: string[]) =>
    steps.length ? words(key, { steps: steps.map((step) => say(`step.${step}`)).join(", ") }) : [];
  return {
    deadline: change("deadline", (deadline) => sayDeadline(deadline, world.round_seconds)),
    death_at: change("death_at", numeral),
    healer: change("healer", ({ bonus }) => signed(bonus)),
    forced: byKey<boolean>((key, _, to) =>
      words(`forced_${to ?? "released"}`, { condition: sayCondition(key) }),
    ),
    // A reason that appears or goes is implied by the line for its condition or wound level.
    reasons: byKey<Status["reasons"][string]>((key, from, to) => {
      if (!from || !to || key === manifest.display.levels?.field) return [];
      const why = same(from.ends, to.ends)
        ? to.cause && sayEvent(to.cause, name)
        : sayPhrase(to.ends, name);
      return why ? words("reason", { condition: sayCondition(key), why }) : [];
    }),
    steps: (from, to) =>
      [saySteps("steps_gained", only(to, from)), saySteps("steps_lost", only(from, to))].flat(),
    hampered: toldElsewhere,
    severity: toldElsewhere,
    at_risk: toldElsewhere,
  };
}

function sayPlan(panel: PanelContext, plan: RestPlan): string {
  const choices = panel.manifest.resting.choices.flatMap(({ name, choices, value: usual }) =>
    choices.filter(({ value }) => value !== usual && value === plan[name]),
  );
  const carer = plan.carer ? [say("panel.care.ongoing", { healer: panel.nameOf(plan.carer) })] : [];
  return [
    say(`activity.${plan.activity}`),
    ...carer,
    ...choices.map(({ label }) => say(label)),
  ].join(", ");
}

function detailWordings(panel: PanelContext, before: Creature, after: Creature): Wordings<Details> {
  const mark = (name: string, on: boolean) => turns(on, say(`panel.mark.${name}`));
  const sides = (key: string, sayOf: (creature: Creature) => string) => () =>
    words(key, { from: orNone(sayOf(before)), to: orNone(sayOf(after)) });
  const { player, tracked, corrections } = before.details;
  return {
    name: change("name", String),
    player: (_, to) => mark("player", to),
    tracked: (_, to) => mark("untracked", !to),
    paused: (_, to) => words(to ? "paused" : "resumed"),
    sheet: sheetValues,
    corrections: byKey<unknown>((key, _, to) =>
      words(to === undefined ? "uncorrected" : "corrected", { value: say(`sheet.${key}`) }),
    ),
    marks: () => {
      const { details } = after;
      const told = [details.player, details.tracked, details.corrections];
      return same(told, [player, tracked, corrections]) ? words("marks") : [];
    },
    unread: change("unread", saySheetFields),
    care: sides("care", (creature) => sayCare(panel, creature)),
    prompt: (_, to) =>
      to
        ? words("waits", { wait: sayWait(after) })
        : words("waits_no_more", { wait: sayWait(before) }),
    queue: sides("queue", ({ details }) => sayQueue(details.queue, details.queued)),
    queued: (from, to) =>
      same(before.details.queue, after.details.queue) ? words("queue", { from, to }) : [],
    rest_plan: change("rest_plan", (plan) => sayPlan(panel, plan)),
    remedy: (_, to) => words(to ? "remedy" : "no_remedy"),
    left_out_of_downtime: (_, to) => words(to ? "left_out" : "not_left_out"),
    carried_over: () => words("carried_over"),
    last_try: () => words("last_try"),
    treatments: toldElsewhere,
    own_treatments: toldElsewhere,
    treats_with: toldElsewhere,
    injuries: toldElsewhere,
    status: toldElsewhere,
    inherited: neverRevised,
    linked: neverRevised,
    shape_of: neverRevised,
    helpless: neverRevised,
  };
}

/** For those that it has on both sides. The view tells of any that come or go. */
function injuryDiff(before: Injury[], after: Injury[]): DiffLine[] {
  return after.flatMap((now) => {
    const was = before.find(({ name }) => name === now.name);
    if (!was || same(was, now)) return [];
    const [from, to] = [sayDaysLeft(was), sayDaysLeft(now)];
    const facts = { injury: now.name, from, to };
    return {
      field: "injuries",
      text: words(from === to ? "injury_changed" : "injury_days", facts),
    };
  });
}

export function creatureDiff(panel: PanelContext, before: Creature, after: Creature): DiffLine[] {
  const { manifest } = panel;
  const [was, is] = [before.details, after.details];
  const landed = was.prompt && is.prompt ? viewDiff(manifest, before.view, after.view) : [];
  const all = [
    // As on the creature's row, the pools include a blow that is waiting for an answer.
    ...viewDiff(manifest, waitingViewAlive(manifest, before), waitingViewAlive(manifest, after)),
    ...landed.map(({ text }) => ({ field: "landed", text: words("landed", { change: text }) })),
    ...injuryDiff(before.injuries, after.injuries),
    ...compare(was, is, detailWordings(panel, before, after)),
    ...compare(was.status, is.status, statusWordings(panel, is.name)),
  ];
  // Nearly any change alters the steps on offer, so they are listed only when nothing else is.
  const others = all.filter(({ field }) => field !== "steps");
  return others.length ? others : all;
}

export function worldDiff(panel: PanelContext, after: WorldInfo): DiffLine[] {
  const before = panel.world;
  const namesOf = (ids: string[]) => sayNames(ids.map((id) => panel.nameOf(id)));
  const wordings: Wordings<WorldInfo> = {
    ruleset: change("ruleset", (ruleset) => say(`ruleset.${ruleset}`)),
    options: (from, to) =>
      before.ruleset === after.ruleset
        ? optionDiff(panel.manifest, from, to)
        : [words("own_options"), ...optionDiff(panel.manifest, from, { injuries: to.injuries })],
    held: change("held", ({ seconds, who }) =>
      words("held_from", { span: sayDuration(seconds), names: namesOf(who) }),
    ),
    downtime_offer: change("downtime_offer", (seconds) => (seconds ? sayDuration(seconds) : "")),
    last_downtime: (_, to) => words(to === null ? "no_downtime" : "other_downtime"),
    settings: toldElsewhere,
    round_seconds: toldElsewhere,
    players_can_roll: toldElsewhere,
    system_rules: toldElsewhere,
    id: neverRevised,
    instance: neverRevised,
    title: neverRevised,
    table: neverRevised,
    combatants: neverRevised,
    calendar: neverRevised,
  };
  const settings = Object.entries(after.settings)
    .filter(([field, value]) => value !== Reflect.get(before.settings, field))
    .map(([field, value]) => ({ field, text: say(`event.set_${field}_${value}`) }));
  return [...compare(before, after, wordings), ...settings];
}

export function diffList(diff: DiffLine[]): TemplateResult {
  const lines = diff.map(({ field, text }) => html`<li data-field=${field}>${text}</li>`);
  return html`<ul class="differences">${lines.length ? lines : html`<li>${words("none")}</li>`}</ul>`;
}
