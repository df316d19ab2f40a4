/** Other modules, each in what it does to hit points and death. Each function takes the version. */
import { midiQol } from "./midi-qol.js";
import { restRecovery } from "./rest-recovery.js";
import {
  automationSuite,
  combatBooster,
  combatDetails,
  healthEstimate,
  maladies,
} from "./zero-hit-points.js";

export const OTHER_MODULES = {
  combatbooster: combatBooster,
  healthEstimate,
  "midi-qol": midiQol,
  mmm: maladies,
  "monks-combat-details": combatDetails,
  "nevelas-automation-suite": automationSuite,
  "rest-recovery": restRecovery,
};
