import { DialogV2 } from "../client/applications/dialog.js";
import { submitBar } from "../client/screen/token-hud.js";

export const modifier = (score) => Math.floor((score - 10) / 2);

export const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

export const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

let nextAnswer;

/** A system's dialog. It is answered at once inside `answering`, and otherwise by the test. */
export async function confirmed(title) {
  return nextAnswer ?? Boolean(await DialogV2.prompt({ window: { title }, ok: { label: "Roll" } }));
}

/**
 * A system's dialog for a d20 roll. `ways` gives each button's label and the dice that it rolls.
 * Resolves to those dice and the bonus in the box, or to null if it is closed.
 */
export async function rollDialog(ways, bonus = "") {
  if (nextAnswer !== undefined) return nextAnswer ? { dice: "1d20", bonus } : null;
  const buttons = Object.entries(ways).map(([label, dice]) => ({
    action: label,
    label,
    callback: (_event, { form }) => ({ dice, bonus: form.elements.bonus.value }),
  }));
  const content = `<label>Situational bonus <input name="bonus" value="${bonus}"></label>`;
  return DialogV2.wait({ window: { title: "Roll" }, content, buttons });
}

export const formulaOf = (...parts) => parts.filter(Boolean).join(" + ");

export async function answering(answer, act) {
  nextAnswer = answer;
  try {
    return await act();
  } finally {
    nextAnswer = undefined;
  }
}

/** The actor's item of that name, which is added to the sheet if it is not there yet. */
export async function itemNamed(actor, data) {
  return actor.items.getName(data.name) ?? (await actor.createEmbeddedDocuments("Item", [data]))[0];
}

/** Where a system has no damage button, the GM types on the token's bar. */
export const byTokenBar = {
  async damage(actors, amount) {
    await Promise.all(actors.map((actor) => byTokenBar.heal(actor, -amount)));
  },

  async heal(actor, amount) {
    const token = actor.token ?? actor._placedTokens({ linked: true })[0];
    await submitBar(token, amount < 0 ? String(amount) : `+${amount}`);
  },
};

export const SIZES = ["fine", "dim", "tiny", "sm", "med", "lg", "huge", "grg", "col"];

/** A sheet submits the pools that it shows, changed or not. */
export function submitSheet(actor, typed, paths) {
  const { hp, temp } = standin.model.pools(actor);
  const fields = Object.entries({ hp, temp, ...typed }).filter(([pool]) => paths[pool]);
  return actor.update(Object.fromEntries(fields.map(([pool, value]) => [paths[pool], value])));
}

/** Where the maximum is derived, it is changed by way of the class's rolled hit points. */
export async function resizeByClass(actor, max) {
  if (max === undefined) return;
  const [profession] = actor.itemTypes.class;
  const hp = profession.system.hp + max - actor.system.attributes.hp.max;
  await profession.update({ "system.hp": hp });
}

/** The formula of an item's change: a product of numbers and `@` references, perhaps in `floor()`. */
export function worth(formula, data) {
  const [, floored] = formula.match(/^floor\((.*)\)$/) ?? [];
  const factors = (floored ?? formula).split("*").map((text) => text.trim());
  const product = factors
    .map((text) => Number(text[0] === "@" ? foundry.utils.getProperty(data, text.slice(1)) : text))
    .reduce((all, factor) => all * factor);
  return floored ? Math.floor(product) : product;
}
