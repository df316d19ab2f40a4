import { nothing } from "lit";
import type { OptionsDraft } from "./draft";

/** Makes the function that draws the editor of the option `injuries`. */
export const injuryEditor = (_: OptionsDraft) => (): unknown => nothing;
