/** Sums of dice and numbers, which is all that saves and damage need. */
import { notModelled } from "../common/hooks.js";
import { escapeHTML } from "../common/html.js";
import { getProperty } from "../common/objects.js";

export const loadedFaces = [];

class RollTerm {
  constructor({ class: _, evaluated = false, options = {}, ...data }) {
    Object.assign(this, data, { options, _evaluated: evaluated });
  }

  evaluate() {
    this._evaluated = true;
  }

  toJSON() {
    const { _evaluated, ...data } = this;
    return { class: this.constructor.name, ...data, evaluated: _evaluated };
  }
}

class Die extends RollTerm {
  constructor({ number = 1, faces = 6, results = [], ...data }) {
    super({ number, faces, results, modifiers: [], evaluated: results.length > 0, ...data });
  }

  get formula() {
    return `${this.number}d${this.faces}${this.modifiers.join("")}`;
  }

  get values() {
    return this.results.filter(({ active }) => active).map(({ result }) => result);
  }

  get total() {
    return this._evaluated ? this.values.reduce((sum, face) => sum + face, 0) : undefined;
  }

  evaluate() {
    while (this.results.length < this.number) {
      const result = loadedFaces.shift() ?? 1 + Math.floor(Math.random() * this.faces);
      this.results.push({ result, active: true });
    }
    if (this.modifiers.includes("kh")) {
      const [, ...lower] = this.results.toSorted((a, b) => b.result - a.result);
      for (const result of lower) Object.assign(result, { active: false, discarded: true });
    }
    super.evaluate();
  }
}

class NumericTerm extends RollTerm {
  get formula() {
    return String(this.number);
  }

  get total() {
    return this.number;
  }
}

class OperatorTerm extends RollTerm {
  constructor(data) {
    super({ ...data, evaluated: true });
  }

  get formula() {
    return ` ${this.operator} `;
  }
}

export const terms = { Die, NumericTerm, OperatorTerm };

function parseTerm(text) {
  const dice = text.match(/^(\d*)d(\d+)(kh)?$/i);
  if (dice) {
    const modifiers = dice[3] ? [dice[3]] : [];
    return new Die({ number: Number(dice[1] || 1), faces: Number(dice[2]), modifiers });
  }
  if (/^\d+$/.test(text)) return new NumericTerm({ number: Number(text) });
  if (/^[+*-]$/.test(text)) return new OperatorTerm({ operator: text });
  throw notModelled(`the roll term "${text}"`);
}

export class Roll {
  _evaluated = false;

  constructor(formula = "", data = {}, options = {}) {
    if (typeof formula !== "string") throw new Error("A Roll's formula must be a string");
    const filled = formula.replace(/@([\w.]+)/g, (_match, path) => getProperty(data, path) ?? 0);
    this.terms = (filled.match(/[+*-]|[^\s+*-]+/g) ?? []).map(parseTerm);
    Object.assign(this, { data, options });
  }

  static fromData({
    class: name = "Roll",
    formula,
    terms: given,
    total,
    evaluated = true,
    options,
  }) {
    if (name !== "Roll") throw new Error(`Unable to recreate ${name} instance from provided data`);
    const roll = new Roll(formula, {}, options);
    roll.terms = given.map((term) => new terms[term.class](term));
    return evaluated ? Object.assign(roll, { _total: total, _evaluated: true }) : roll;
  }

  static fromJSON(json) {
    return Roll.fromData(JSON.parse(json));
  }

  static fromTerms(given, options) {
    const roll = Object.assign(new Roll("", {}, options), { terms: given });
    const rolled = given.filter((term) => !(term instanceof OperatorTerm));
    if (rolled.every((term) => term._evaluated)) return roll._sum();
    if (!rolled.some((term) => term._evaluated)) return roll;
    throw new Error("Roll.fromTerms needs terms that are either all evaluated, or none evaluated");
  }

  get formula() {
    return this.terms.map((term) => term.formula).join("");
  }

  get dice() {
    return this.terms.filter((term) => term instanceof Die);
  }

  get total() {
    return this._total;
  }

  async evaluate() {
    if (this._evaluated)
      throw new Error("The Roll has already been evaluated and is now immutable");
    await Promise.resolve();
    for (const term of this.terms) term.evaluate();
    return this._sum();
  }

  evaluateSync({ maximize = false } = {}) {
    if (this.dice.length > 0 && !maximize)
      throw new Error("This Roll cannot be evaluated synchronously");
    for (const die of this.dice)
      die.results = Array(die.number).fill({ result: die.faces, active: true });
    for (const term of this.terms) term.evaluate();
    return this._sum();
  }

  roll() {
    return this.evaluate();
  }

  async render() {
    const parts = `<div class="dice-formula">${escapeHTML(this.formula)}</div>`;
    return `<div class="dice-roll">${parts}<h4 class="dice-total">${Number(this.total)}</h4></div>`;
  }

  async toMessage(data = {}) {
    if (!this._evaluated) await this.evaluate();
    return ChatMessage.create({ content: String(this.total), ...data, rolls: [this] });
  }

  toJSON() {
    const { options, formula, total, _evaluated: evaluated } = this;
    return { class: "Roll", options, dice: [], formula, terms: this.terms, total, evaluated };
  }

  _sum() {
    const products = [];
    let [sign, multiplies] = [1, false];
    for (const term of this.terms) {
      if (term instanceof OperatorTerm) {
        sign *= term.operator === "-" ? -1 : 1;
        multiplies ||= term.operator === "*";
      } else {
        products.push((multiplies ? products.pop() : 1) * sign * term.total);
        [sign, multiplies] = [1, false];
      }
    }
    const total = products.reduce((sum, product) => sum + product, 0);
    return Object.assign(this, { _total: total, _evaluated: true });
  }
}
