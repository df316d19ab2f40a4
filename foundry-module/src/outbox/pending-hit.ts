/** One hit or action, as it waits in an actor's inbox. Anyone who owns the actor can write one. */

import { isPools, isRecord } from "../actors/flags";
import type { RuleStep } from "../client/protocol";
import type { Happening, Pools } from "../systems/adapter";
import type { ClaimedMoment } from "./clock-reading";

const ENTRY_LENGTH = 8_000;
const PARTS = 15;

export interface Entry {
  actor: string;
  /** A claim, which earns no privilege. */
  user: string;
  /** Greater than that of every entry that its client had seen. */
  order: number;
  /** Shared by the hits of one action on several actors. */
  burst: string;
  happenings: Happening[];
  steps: RuleStep[];
  helpless: boolean;
  inCombat: boolean;
  moment: ClaimedMoment;
  before: Pools | null;
  /** The `seq` of the actor's stamp as the entry's client had it. */
  stampSeq: number | null;
}

type Check = (value: unknown) => boolean;

const isText: Check = (value) => typeof value === "string";
const isFlag: Check = (value) => typeof value === "boolean";
const isCount: Check = (value) => Number.isSafeInteger(value) && Number(value) >= 0;
const isPlain: Check = (value) => value === null || typeof value !== "object";
const optional = (check: Check) => (value: unknown) => value == null || check(value);
const listOf = (check: Check) => (value: unknown) => Array.isArray(value) && value.every(check);
const shaped = (checks: Record<string, Check>) => (value: unknown) =>
  isRecord(value) && Object.entries(checks).every(([name, check]) => check(value[name]));

export const isEntryId: Check = (value) =>
  typeof value === "string" && /^[\w-]{1,120}$/.test(value);

const HAPPENINGS: Record<Happening["kind"], Record<string, Check>> = {
  blow: { amount: isCount },
  lowered: { amount: isCount, tempFirst: isFlag },
  healed: { amount: isCount, cure: optional(shaped({ spell: isText, level: optional(isCount) })) },
  temp: { value: isCount },
  slept: {},
  exerted: {},
  attacked: { targets: listOf(isText) },
};

const isHappening: Check = (value) =>
  isRecord(value) &&
  Object.entries(HAPPENINGS).some(([kind, checks]) => value.kind === kind && shaped(checks)(value));

/** The service checks a step's fields. This only ensures that it can read the message. */
const isStep: Check = (value) =>
  isRecord(value) &&
  isText(value.do) &&
  Object.values(value).every(
    (field) =>
      isPlain(field) ||
      Object.values(field as object).every((part) => isPlain(part) || listOf(isPlain)(part)),
  );

const hasFields = shaped({
  actor: isText,
  user: isText,
  order: Number.isFinite,
  burst: isEntryId,
  happenings: listOf(isHappening),
  steps: listOf(isStep),
  helpless: isFlag,
  inCombat: isFlag,
  moment: shaped({
    time: Number.isFinite,
    combats: listOf(
      shaped({ id: isText, round: isCount, turn: optional(isCount), who: optional(isText) }),
    ),
  }),
  before: optional(isPools),
  stampSeq: optional(Number.isFinite),
});

export function parseEntry(text: string): Entry | null {
  // JSON escapes half a surrogate pair, which would not be UTF-8 on the wire.
  if (text.length > ENTRY_LENGTH || /\\ud[89a-f]/.test(text)) return null;
  const entry: Entry = JSON.parse(text);
  return hasFields(entry) && entry.happenings.length + entry.steps.length <= PARTS ? entry : null;
}
