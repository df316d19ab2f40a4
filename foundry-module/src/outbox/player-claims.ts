/** Checks what a player's pending hit says against what Foundry itself knows. */
import { creatureIdOf } from "../actors/identity";
import { publicName } from "../actors/public-name";
import { d20Result } from "../foundry/d20-result";
import { say } from "../words";
import type { HitData } from "./pending-hit";

type SavedStep = HitData["steps"][number];

/** An answer may still be a bare face, as from a real die. The rules then add their own bonus. */
const claimsRoll = (step: SavedStep): boolean =>
  "total" in step || (step.do === "treat" && "faces" in step);

/** The receipt of a hit that has a roll from chat, so that no roll can count twice. */
export function rollReceipt({ steps }: HitData): string | undefined {
  const message = steps.find(claimsRoll)?.message;
  return typeof message === "string" && game.messages.has(message) ? `roll/${message}` : undefined;
}

export function withoutProof<Step extends object>(step: Step): Step {
  const { message: _message, ...rest } = step as SavedStep;
  return claimsRoll(step as SavedStep) ? (rest as Step) : step;
}

/** Why the hit cannot be believed, if it cannot. `author` is null where Foundry has not said. */
export function doubtAbout(data: HitData, actor: Actor, author: User | null): string | undefined {
  const isUnseen = ({ do: name, patient }: SavedStep) =>
    name === "treat" && typeof patient === "string" && publicName(patient) === null;
  if (data.steps.some(isUnseen)) return say("table.unseenPatient");
  const rolled = data.steps.find(claimsRoll);
  const isAlone = data.steps.length + data.happenings.length === 1;
  if (rolled && !(isAlone && isInChat(rolled, actor, author))) return say("table.noSuchRoll");
  return undefined;
}

/** Foundry's server lets no player post a message as another user. */
function isInChat(step: SavedStep, actor: Actor, author: User | null): boolean {
  const message = game.messages.get(String(step.message));
  const roller = message?.author;
  if (!roller || (author ? roller !== author : !actor.testUserPermission(roller, "OWNER")))
    return false;
  const speaker = message.speakerActor;
  const claimed = JSON.stringify({ faces: step.faces, total: step.total });
  return (
    !!speaker &&
    creatureIdOf(speaker) === creatureIdOf(actor) &&
    JSON.stringify(d20Result(message.rolls[0])) === claimed
  );
}
