/** Runs before each test file. It loads the English strings, and adds what Node 20 lacks. */
import { useOwnWords } from "../../foundry-module/src/words";

declare const CATALOGUE_JSON: string;
const catalogue: Record<string, string> = JSON.parse(CATALOGUE_JSON);

useOwnWords((key) => catalogue[key.replace("BLEEDOUT.", "")]);

Map.groupBy ??= (items, keyOf) => {
  const groups = new Map();
  [...items].forEach((item, index) => {
    const key = keyOf(item, index);
    groups.set(key, [...(groups.get(key) ?? []), item]);
  });
  return groups;
};
