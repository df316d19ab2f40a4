/**
 * What differs between two states of a creature or a world. Each table has a line for every field
 * of its type, so a field that is added to the protocol does not compile until it is worded here.
 */
import { html, type TemplateResult } from "lit";
import type {
  BirthrightView,
  Details,
  NovusView,
  Settings,
  Status,
  WorldInfo,
} from "../../client/protocol";
import type { Creature, View } from "../../client/types";
import { say, sayDeadline, sayDuration, sayEvent, sayPhrase } from "../../words";
import type { Session } from "../session";
import { sayCondition, sayLastingDamage } from "./conditions";
import { numeral, signed } from "./controls";
import { sayCare } from "./identity";
import { sayNames } from "./names";
import { pendingViewAlive, sayQueue, sayWait } from "./waits";

export interface Difference {
  field: string;
  text: string;
}

type Wording<Value> = (from: Value, to: Value) => string | string[];
type Wordings<Whole> = { [Field in keyof Whole]-?: Wording<Whole[Field]> };

const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);
const words = (key: string, facts = {}) => say(`panel.difference.${key}`, facts);
const orNone = (text: string | null | undefined) => text || say("panel.none");

function compare<Whole>(before: Whole, after: Whole, wordings: Wordings<Whole>): Difference[] {
  return (Object.keys(wordings) as (keyof Whole & string)[])
    .filter((field) => !same(before[field], after[field]))
    .flatMap((field) =>
      [wordings[field](before[field], after[field])].flat().map((text) => ({ field, text })),
    );
}

/** "HP 8 → 3", worded by `panel.difference.<key>`. */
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

/** A sheet value or an option, whose choices the catalogue words as `<key>.<value>`. */
function sayValue(key: string, value: unknown): string {
  if (typeof value === "boolean") return say(`value.${value}`);
  if (typeof value === "number") return numeral(value);
  return orNone(typeof value === "string" ? say(`${key}.${value}`) : null);
}

const namedValues = (family: "sheet" | "option") =>
  byKey<unknown>((key, from, to) =>
    words("value", {
      name: say(`${family}.${key}`),
      from: sayValue(key, from),
      to: sayValue(key, to),
    }),
  );

const lasting = change<Record<string, number>>("lasting", (damage) =>
  Object.entries(damage)
    .map(([ability, amount]) => sayLastingDamage(ability, amount))
    .join(", "),
);

type AnyView = BirthrightView & NovusView;

const VIEW: Wordings<AnyView> = {
  hp: change("hp", numeral),
  max_hp: change("max_hp", numeral),
  temp_hp: change("temp_hp", numeral),
  wp: change("wp", numeral),
  max_wp: change("max_wp", numeral),
  lethal: change("lethal", numeral),
  wound: change("wound", (wound) => say(`wound.${wound}`)),
  penalty: change("penalty", numeral),
  bleeds: change("bleeds", (rates) => rates.join(" + ")),
  ability_damage: lasting,
  stat_damage: lasting,
  treated: (_, to) => turns(to, sayCondition("treated")),
  conditions: (from, to) => [
    ...only(to, from).map((condition) => turns(true, sayCondition(condition))),
    ...only(from, to).map((condition) => turns(false, sayCondition(condition))),
  ],
};

export const viewDifferences = (before: View, after: View): Difference[] =>
  compare(before as AnyView, after as AnyView, VIEW);

/** For a field that only restates others, or that is compared by a table of its own. */
const toldElsewhere = () => [];
/** For the virtual table's reports and its calendar, and for what tells one world from another. */
const neverRevised = () => [];

function statusWordings({ world }: Session, name: string): Wordings<Status> {
  const saySteps = (key: string, steps: string[]) =>
    steps.length ? words(key, { steps: steps.map((step) => say(`step.${step}`)).join(", ") }) : [];
  return {
    deadline: change("deadline", (deadline) => sayDeadline(deadline, world.round_seconds)),
    death_at: change("death_at", numeral),
    healer: change("healer", ({ bonus }) => signed(bonus)),
    forced: byKey<boolean>((key, _, to) =>
      words(`forced_${to ?? "released"}`, { condition: sayCondition(key) }),
    ),
    // A reason that comes or goes does so with its condition, and a wound's with its level.
    reasons: byKey<Status["reasons"][string]>((key, from, to) => {
      if (!from || !to || key === "wound") return [];
      const why = same(from.ends, to.ends)
        ? to.cause && sayEvent(to.cause, name)
        : sayPhrase(to.ends, name);
      return why ? words("reason", { condition: sayCondition(key), why }) : [];
    }),
    steps: (from, to) =>
      [saySteps("steps_gained", only(to, from)), saySteps("steps_lost", only(from, to))].flat(),
    severity: toldElsewhere,
    at_risk: toldElsewhere,
  };
}

function detailWordings(session: Session, before: Creature, after: Creature): Wordings<Details> {
  const mark = (name: string, on: boolean) => turns(on, say(`panel.mark.${name}`));
  const sayValues = (keys: string[]) => keys.map((key) => say(`sheet.${key}`)).join(", ");
  const sides = (key: string, sayOf: (creature: Creature) => string) => () =>
    words(key, { from: orNone(sayOf(before)), to: orNone(sayOf(after)) });
  const { player, tracked, corrections } = before.details;
  return {
    name: change("name", String),
    player: (_, to) => mark("player", to),
    tracked: (_, to) => mark("untracked", !to),
    paused: (_, to) => words(to ? "paused" : "resumed"),
    sheet: namedValues("sheet"),
    corrections: byKey<unknown>((key, _, to) =>
      words(to === undefined ? "uncorrected" : "corrected", { value: say(`sheet.${key}`) }),
    ),
    marks: () => {
      const { details } = after;
      const told = [details.player, details.tracked, details.corrections];
      return same(told, [player, tracked, corrections]) ? words("marks") : [];
    },
    unread: change("unread", sayValues),
    care: sides("care", (creature) => sayCare(session, creature)),
    prompt: (_, to) =>
      to
        ? words("waits", { wait: sayWait(after) })
        : words("waits_no_more", { wait: sayWait(before) }),
    queue: sides("queue", ({ details }) => sayQueue(details.queue, details.queued)),
    queued: (from, to) =>
      same(before.details.queue, after.details.queue) ? words("queue", { from, to }) : [],
    rest_plan: change("rest_plan", ({ activity, carer, skip_lethal_roll }) =>
      [
        say(`activity.${activity}`),
        carer && say("panel.care.ongoing", { healer: session.nameOf(carer) }),
        skip_lethal_roll !== null && say(`panel.lethal_roll.${skip_lethal_roll ? "skip" : "roll"}`),
      ]
        .filter(Boolean)
        .join(", "),
    ),
    left_out_of_downtime: (_, to) => words(to ? "left_out" : "not_left_out"),
    status: toldElsewhere,
    inherited: neverRevised,
    linked: neverRevised,
    helpless: neverRevised,
  };
}

export function creatureDifferences(
  session: Session,
  before: Creature,
  after: Creature,
): Difference[] {
  const [was, is] = [before.details, after.details];
  const landed = was.prompt && is.prompt ? viewDifferences(before.view, after.view) : [];
  const all = [
    // The pools are those on the row, which counts a blow that waits.
    ...viewDifferences(pendingViewAlive(before), pendingViewAlive(after)),
    ...landed.map(({ text }) => ({ field: "landed", text: words("landed", { change: text }) })),
    ...compare(was, is, detailWordings(session, before, after)),
    ...compare(was.status, is.status, statusWordings(session, is.name)),
  ];
  // Nearly any change alters the steps on offer, so they are news only when nothing else is.
  const others = all.filter(({ field }) => field !== "steps");
  return others.length ? others : all;
}

const setting = (name: keyof Settings) => (_: unknown, to: unknown) =>
  say(`event.set_${name}_${to}`);

const SETTINGS: Wordings<Settings> = {
  rolls: setting("rolls"),
  approval: setting("approval"),
  paused: setting("paused"),
  share_odds: setting("share_odds"),
};

export function worldDifferences(session: Session, after: WorldInfo): Difference[] {
  const before = session.world;
  const namesOf = (ids: string[]) => sayNames(ids.map((id) => session.nameOf(id)));
  const wordings: Wordings<WorldInfo> = {
    ruleset: change("ruleset", (ruleset) => say(`ruleset.${ruleset}`)),
    options: before.ruleset === after.ruleset ? namedValues("option") : () => words("own_options"),
    held: change("held", ({ seconds, who }) =>
      words("held_from", { span: sayDuration(seconds), names: namesOf(who) }),
    ),
    downtime_offer: change("downtime_offer", (seconds) => (seconds ? sayDuration(seconds) : "")),
    last_downtime: (_, to) => words(to === null ? "no_downtime" : "other_downtime"),
    settings: toldElsewhere,
    round_seconds: toldElsewhere,
    players_can_roll: toldElsewhere,
    id: neverRevised,
    instance: neverRevised,
    title: neverRevised,
    table: neverRevised,
    combatants: neverRevised,
    calendar: neverRevised,
  };
  return [
    ...compare(before, after, wordings),
    ...compare(before.settings, after.settings, SETTINGS),
  ];
}

export function differenceList(differences: Difference[]): TemplateResult {
  const lines = differences.map(({ field, text }) => html`<li data-field=${field}>${text}</li>`);
  return html`<ul class="differences">${lines.length ? lines : html`<li>${words("none")}</li>`}</ul>`;
}
