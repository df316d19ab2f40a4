/** Version 14's replacements for the `-=key` and `==key` of updates. */
const OPERATOR = "__$OPERATOR$__";

export class ForcedDeletion {
  toJSON() {
    return { [OPERATOR]: "ForcedDeletion" };
  }
}

export class ForcedReplacement {
  constructor(value) {
    this.value = value;
  }

  static create(value) {
    return new ForcedReplacement(value);
  }

  toJSON() {
    return { [OPERATOR]: "ForcedReplacement", value: this.value };
  }
}

export function reviveOperator(_key, value) {
  const Operator = { ForcedDeletion, ForcedReplacement }[value?.[OPERATOR]];
  return Operator ? new Operator(value.value) : value;
}

/** What one entry of an update asks for, in either version's spelling. */
export function readEntry(key, value) {
  const name = key.replace(/^(-=|==)/, "");
  if (key.startsWith("-=") && value !== null) {
    throw new Error("Removing a key using the -= deletion syntax requires its value to be null");
  }
  if (key.startsWith("-=") || value instanceof ForcedDeletion) return { name, deletes: true };
  if (value instanceof ForcedReplacement) return { name, replaces: true, value: value.value };
  return { name, replaces: key.startsWith("=="), value };
}
