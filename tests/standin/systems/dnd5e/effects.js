import { ActiveEffect } from "../../client/documents/active-effect.js";
import { status } from "../../client/game/config.js";

export const staticId = (id) => `dnd5e${id}`.slice(0, 16).padEnd(16, "0");

const INCAPACITATED = { statuses: ["incapacitated"] };

const STATUSES = [
  ["concentrating", "Concentrating", "aura"],
  ["dead", "Dead", "skull"],
  ["sleeping", "Sleeping", "sleep", { statuses: ["incapacitated", "unconscious"] }],
  ["stable", "Stable", "heal"],
  ["bleeding", "Bleeding", "blood"],
  ["blinded", "Blinded", "blind"],
  ["frightened", "Frightened", "terror"],
  ["incapacitated", "Incapacitated", "hazard"],
  ["paralyzed", "Paralyzed", "paralysis", INCAPACITATED],
  ["petrified", "Petrified", "stoned", INCAPACITATED],
  ["poisoned", "Poisoned", "poison"],
  ["prone", "Prone", "falling"],
  ["restrained", "Restrained", "net"],
  ["stunned", "Stunned", "daze", INCAPACITATED],
  ["unconscious", "Unconscious", "unconscious", { ...INCAPACITATED, riders: ["prone"] }],
];

/** The whole list is replaced, so whatever a module added during `init` is lost. */
export function configureStatusEffects() {
  CONFIG.statusEffects = STATUSES.map((row) => ({
    ...status(row),
    _id: staticId(row[0]),
    ...row[3],
  }));
}

export class ActiveEffect5e extends ActiveEffect {
  get isTemporary() {
    return super.isTemporary || Boolean(this.flags.dnd5e?.isTemporary);
  }

  /** Riders are created after the effect, unawaited, and stay when it goes. */
  async _onCreate(_data, _options, userId) {
    if (userId !== game.userId || !this.active || this.parent.documentName !== "Actor") return;
    const riders = CONFIG.statusEffects
      .filter(({ id }) => this.statuses.has(id))
      .flatMap((each) => each.riders ?? [])
      .filter((id) => !this.parent.effects.has(staticId(id)));
    const effects = await Promise.all(riders.map((id) => ActiveEffect5e.fromStatusEffect(id)));
    await ActiveEffect5e.createDocuments(effects, { parent: this.parent, keepId: true });
  }
}

export function updateBloodied(actor) {
  const { value, effectiveMax } = actor.system.attributes.hp;
  if (!effectiveMax || game.settings.get("dnd5e", "bloodied") === "none") return;
  const _id = staticId("bloodied");
  if (value > effectiveMax / 2) return actor.effects.get(_id)?.delete();
  if (actor.effects.has(_id)) return;
  const data = { _id, name: "Bloodied", img: "icons/svg/degen.svg", statuses: ["bloodied"] };
  const flags = { dnd5e: { isTemporary: true } };
  return ActiveEffect5e.create({ ...data, flags }, { parent: actor, keepId: true });
}
