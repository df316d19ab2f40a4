import { formulaOf, rollDialog } from "../common.js";

export const D20Roll = {
  /** The rolls as the dialog leaves them, not yet evaluated. There are none if it is closed. */
  async buildConfigure({ rolls: [{ parts = [], data }], target }, { configure = true } = {}) {
    const ways = { Advantage: "2d20kh", Normal: "1d20" };
    const chosen = configure ? await rollDialog(ways) : { dice: "1d20" };
    if (!chosen) return [];
    return [new Roll(formulaOf(chosen.dice, ...parts, chosen.bonus), data, { target })];
  },
};

export async function rollD20Test(actor, bonus, config, dialog, { create = true, data } = {}) {
  const parts = [...(config.rolls?.[0]?.parts ?? []), bonus];
  const whole = { ...config, rolls: [{ parts }], hookNames: ["d20Test"], subject: actor };
  const [roll] = await CONFIG.Dice.D20Roll.buildConfigure(whole, dialog);
  if (!roll) return null;
  await roll.evaluate();
  if (create) await roll.toMessage({ speaker: ChatMessage.getSpeaker({ actor }), ...data });
  return [roll];
}
