/** A Map that iterates over its values. It has no `flatMap`, `sort` or `length`. */
export class Collection extends Map {
  [Symbol.iterator]() {
    return this.values();
  }

  get contents() {
    return [...this.values()];
  }

  get(key, { strict = false } = {}) {
    if (strict && !this.has(key))
      throw new Error(`The key ${key} does not exist in the Collection`);
    return super.get(key);
  }

  getName(name) {
    return this.find((each) => each.name === name);
  }

  find(test) {
    return this.contents.find(test);
  }

  filter(test) {
    return this.contents.filter(test);
  }

  forEach(visit) {
    for (const each of this) visit(each);
  }

  map(transform) {
    return this.contents.map(transform);
  }

  reduce(fold, initial) {
    return this.contents.reduce(fold, initial);
  }

  some(test) {
    return this.contents.some(test);
  }

  every(test) {
    return this.contents.every(test);
  }

  toJSON() {
    return this.contents;
  }
}
