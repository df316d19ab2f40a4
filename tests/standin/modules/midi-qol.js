/**
 * Midi-QOL 13.0 and 14.6.12: its damage, its damage card, and whom it takes for incapacitated.
 * 14.7 is 14.6.12 with the card's fields as its type declarations give them.
 */
import { Hooks } from "../client/common/hooks.js";
import { element } from "../client/common/html.js";
import { deepClone } from "../client/common/objects.js";
import { sum } from "../systems/common.js";
import { HP, onHitPoints, settingsOf } from "./common.js";

const FAILURES = "system.attributes.death.failure";
const MULTIPLIERS = { calc: 1, "-1": -1, "x0.25": 0.25, "x0.5": 0.5, x1: 1, x2: 2 };
const INCAPACITATED = ["incapacitated", "stunned", "paralyzed", "unconscious", "dead", "petrified"];

export function midiQol(version) {
  const is13 = version.startsWith("13.");
  const [OPTIONS, CALCULATED, RAW] = version.startsWith("14.7")
    ? ["options", "calculatedDamages", "damages"]
    : ["calcDamageOptions", "damageDetail", "rawDamageDetail"];
  const setting = settingsOf("midi-qol", {
    ConfigSettings: { addDead: "none", ...(!is13 && { enforceDeathSaves: false }) },
  });
  const config = () => setting("ConfigSettings");

  function withOrigin(options) {
    const value = !is13 && options.midi.itemCardUuid && fromUuidSync(options.midi.itemCardUuid);
    for (const key of value ? ["origin", "originatingMessage"] : [])
      Object.defineProperty(options, key, { value, configurable: true, writable: true });
    return options;
  }

  async function write(actor, amount, updates, options) {
    if (!actor.isOwner) return;
    if (!Hooks.call("dnd5e.preApplyDamage", actor, amount, updates, withOrigin(options))) return;
    await actor.update(updates, { ...options });
    Hooks.callAll("dnd5e.applyDamage", actor, amount, options);
  }

  /** On the attacker's client. Returns what Midi-QOL sends to the GM's. */
  function rollDamage(attacker, targets, parts, { critical = false, itemCardUuid } = {}) {
    const damages = parts.map(([type, value]) => ({ type, value }));
    return targets.map((uuid) => {
      const actor = fromUuidSync(uuid);
      const midi = { isCritical: critical, sourceActorUuid: attacker, targetUuid: uuid };
      const options = { multiplier: 1, midi: is13 ? midi : { ...midi, itemCardUuid } };
      const calculated = [...actor.calculateDamage(damages, options)];
      const damageItem = { actorUuid: uuid, [OPTIONS]: options, [CALCULATED]: calculated };
      damageItem[RAW] = damages;
      const workflow = { itemCardUuid };
      Hooks.callAll("midi-qol.preTargetDamageApplication", actor.token, { workflow, damageItem });
      return damageItem;
    });
  }

  function totalsOf(entry, age) {
    const updates = { [`${HP}.temp`]: entry[`${age}TempHP`], [`${HP}.value`]: entry[`${age}HP`] };
    if (entry.newTempMax !== entry.oldTempMax) updates[`${HP}.tempmax`] = entry[`${age}TempMax`];
    if ("oldDeathFailures" in entry) updates[FAILURES] = entry[`${age}DeathFailures`];
    return updates;
  }

  function workOut(sent, actor) {
    const total = (isOfKind) =>
      sum(sent[CALCULATED].filter(({ type }) => isOfKind(type)).map(({ value }) => value));
    const amount = Math.trunc(total((type) => !["temphp", "maximum"].includes(type)));
    const drained = total((type) => type === "maximum");
    const { hp, death } = actor.system.attributes;
    const [oldTempHP, oldTempMax] = [hp.temp ?? 0, hp.tempmax ?? 0];
    const absorbed = Math.clamp(amount, 0, oldTempHP);
    const entry = {
      ...sent,
      oldHP: hp.value,
      newHP: Math.clamp(hp.value - amount + absorbed, 0, hp.effectiveMax - drained),
      oldTempHP,
      newTempHP: Math.max(
        oldTempHP - absorbed,
        total((type) => type === "temphp"),
      ),
      oldTempMax,
      newTempMax: oldTempMax - drained,
    };
    if (config().enforceDeathSaves && actor.type === "character" && !hp.value && amount > 0) {
      const failures = death.failure + (sent[OPTIONS].midi.isCritical ? 2 : 1);
      entry.oldDeathFailures = death.failure;
      entry.newDeathFailures = amount >= hp.effectiveMax ? 3 : Math.min(failures, 3);
    }
    return { entry, amount };
  }

  /** Before 14.7 a card keeps the damage as rolled, and only the size of what it came to. */
  function forCard({ entry, amount }) {
    if (OPTIONS === "options") return entry;
    const { rawDamageDetail: damageDetail, ...others } = entry;
    return { ...others, damageDetail, totalDamage: Math.abs(amount) };
  }

  /** On the GM's client. Returns the card's id. */
  async function createDamageCard(damageList, applies) {
    const rows = damageList.map((sent) => workOut(sent, fromUuidSync(sent.actorUuid)));
    const apply = ({ entry, amount }) =>
      write(fromUuidSync(entry.actorUuid), amount, totalsOf(entry, "new"), entry[OPTIONS]);
    if (applies) await Promise.all(rows.map(apply));
    const flags = { "midi-qol": { undoDamage: JSON.parse(JSON.stringify(rows.map(forCard))) } };
    return (await ChatMessage.create({ content: "HP", flags })).id;
  }

  function drawCard(message, card) {
    const entries = deepClone(message.flags["midi-qol"]?.undoDamage);
    if (!entries) return;
    const press = (age) => (entry) => {
      // The amount has the wrong sign in a Reverse, and in version 13 in an Apply too.
      const amount = (entry.newHP - entry.oldHP) * (age === "new" && !is13 ? -1 : 1);
      return write(fromUuidSync(entry.actorUuid), amount, totalsOf(entry, age), entry[OPTIONS]);
    };
    const button = (id, label, rows, act) => {
      const onclick = async () => {
        card.dataset.pressed = label;
        for (const entry of rows) await act(entry);
        card.dataset.finished = Number(card.dataset.finished ?? 0) + 1;
      };
      return element("button", { id, type: "button", onclick }, element("span", {}, label));
    };
    const row = (entry) => {
      const id = entry.actorUuid.replaceAll(".", "");
      const choices = Object.keys(MULTIPLIERS).map((value) => element("option", { value }, value));
      const select = element("select", { id: `dmg-multiplier-${id}` }, ...choices);
      select.value = "calc";
      const apply = () => {
        if (select.value === "calc") return press("new")(entry);
        const multiplier = MULTIPLIERS[select.value];
        const damages = entry.damages ?? entry.damageDetail;
        return fromUuidSync(entry.actorUuid).applyDamage(damages, { multiplier });
      };
      const reverse = () => {
        select.value = "calc";
        return press("old")(entry);
      };
      return element(
        "div.flexrow",
        {},
        select,
        button(`apply-${id}`, "Apply", [entry], apply),
        button(`reverse-${id}`, "Reverse", [entry], reverse),
      );
    };
    card.append(
      ...entries.map(row),
      button("all-apply", "Apply all", entries, press("new")),
      button("all-reverse", "Reverse all", entries, press("old")),
    );
  }

  function checkIncapacitated(actor) {
    if (actor.system.traits.ci.value.has("incapacitated")) return false;
    const status = MidiQOL.incapacitatedConditions.find((each) => actor.statuses.has(each));
    return status ?? (actor.system.attributes.hp.value <= 0 && "dead");
  }

  Hooks.on("renderChatMessageHTML", drawCard);
  onHitPoints((actor, hp) => {
    const status = actor.type === "character" || actor.hasPlayerOwner ? "unconscious" : "dead";
    if (config().addDead !== "none") actor.toggleStatusEffect(status, { active: hp <= 0 });
  });
  globalThis.MidiQOL = {
    checkIncapacitated,
    configSettings: config,
    incapacitatedConditions: INCAPACITATED,
  };
  // The stand-in has no module sockets, so a test carries the damage from one client to the other.
  standin.midi = { rollDamage, createDamageCard };
}
