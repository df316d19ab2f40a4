import { html, nothing, type TemplateResult } from "lit";
import type { Details } from "../../client/protocol";
import type { Creature, Step } from "../../client/types";
import { say } from "../../words";
import { idsOf } from "../creatures";
import { button } from "../parts/controls";
import { FORMS, type RulesetForms } from "../ruleset-forms";
import type { Session } from "../session";

interface Mark {
  name: string;
  holds(details: Details): boolean;
  step(who: string[], on: boolean): Step;
}

const PLAYER: Mark = {
  name: "player",
  holds: ({ player }) => player,
  step: (who, player) => ({ do: "mark", who, player }),
};
const IMPORTANT: Mark = {
  name: "important",
  holds: ({ sheet }) => sheet.important === true,
  step: (who, important) => ({ do: "mark", who, corrections: { important } }),
};
const HELPLESS: Mark = {
  name: "helpless",
  holds: ({ status }) => status.forced.helpless === true,
  step: (who, on) =>
    on
      ? { do: "override", who, force: { helpless: true } }
      : { do: "override", who, release: ["helpless"] },
};
const UNTRACKED: Mark = {
  name: "untracked",
  holds: ({ tracked }) => !tracked,
  step: (who, on) => ({ do: "mark", who, tracked: !on }),
};
const lacking = (score: string): Mark => ({
  name: `no_${score}`,
  holds: ({ sheet }) => sheet[score] === null,
  step: (who, on) =>
    on
      ? { do: "mark", who, corrections: { [score]: null } }
      : { do: "mark", who, uncorrect: [score] },
});

const noHealer = (corrections: RulesetForms["unskilled"]): Mark => ({
  name: "no_healer",
  holds: (details) =>
    Object.entries(corrections).every(([key, value]) => details.corrections[key] === value),
  step: (who, on) =>
    on
      ? { do: "mark", who, corrections }
      : { do: "mark", who, uncorrect: Object.keys(corrections) },
});

/** Switches for what the GM knows of some creatures and their sheets cannot say. */
export function marks(session: Session, creatures: Creature[]): TemplateResult {
  const { importance, scores, unskilled } = FORMS[session.world.ruleset];
  const offered = [
    PLAYER,
    ...(importance ? [IMPORTANT] : []),
    HELPLESS,
    ...scores.map(lacking),
    noHealer(unskilled),
    UNTRACKED,
  ];
  const who = idsOf(creatures);
  const toggle = ({ name, holds, step }: Mark) => {
    const count = creatures.filter(({ details }) => holds(details)).length;
    const all = count === creatures.length;
    return button(say(`panel.mark.${name}`), () => session.send([step(who, !all)]), {
      pressed: all || (count > 0 && "mixed"),
    });
  };
  const remove = () => session.send([{ do: "remove", who }]);
  return html`<div class="cluster marks" role="group" aria-label=${say("panel.mark.label")}>
    ${offered.map(toggle)}
    ${session.host.standalone ? button(say("panel.mark.remove"), remove, { kind: "danger" }) : nothing}
  </div>`;
}
