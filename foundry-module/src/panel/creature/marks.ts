import { html, nothing, type TemplateResult } from "lit";
import type { Details, Manifest } from "../../client/protocol";
import type { Creature, Step } from "../../client/types";
import { button } from "../../widgets/button";
import { say } from "../../words";
import type { PanelContext } from "../context";
import { idsOf } from "../creatures";

interface Mark {
  label: string;
  holds(details: Details): boolean;
  step(on: boolean): Step;
}

const PLAYER: Mark = {
  label: "panel.mark.player",
  holds: ({ player }) => player,
  step: (player) => ({ do: "mark", player }),
};
const IMPORTANT: Mark = {
  label: "sheet.important",
  holds: ({ sheet }) => sheet.important === true,
  step: (important) => ({ do: "mark", corrections: { important } }),
};
const REGENERATES: Mark = {
  label: "sheet.regenerates",
  holds: ({ sheet }) => sheet.regenerates === true,
  step: (regenerates) => ({ do: "mark", corrections: { regenerates } }),
};
const UNTRACKED: Mark = {
  label: "panel.mark.untracked",
  holds: ({ tracked }) => !tracked,
  step: (on) => ({ do: "mark", tracked: !on }),
};

const forcedOn = (name: string): Mark => ({
  label: `condition.${name}`,
  holds: ({ status }) => status.forced[name] === true,
  step: (on) => ({ do: "override", ...(on ? { force: { [name]: true } } : { release: [name] }) }),
});

/** A mark that corrects these sheet values. It is on while `source` has them all. */
const correcting = (label: string, source: "sheet" | "corrections", corrections: object): Mark => ({
  label,
  holds: (details) =>
    Object.entries(corrections).every(([key, value]) => details[source][key] === value),
  step: (on) => ({
    do: "mark",
    ...(on ? { corrections } : { uncorrect: Object.keys(corrections) }),
  }),
});

function marksOf({ conditions, scores, unskilled }: Manifest): Mark[] {
  const noHealer = correcting("panel.mark.no_healer", "corrections", unskilled);
  return [
    PLAYER,
    IMPORTANT,
    ...Object.entries(conditions).flatMap(([name, { is_mark }]) => (is_mark ? forcedOn(name) : [])),
    REGENERATES,
    ...scores.map((score) => correcting(`lacking.${score}`, "sheet", { [score]: null })),
    ...(Object.keys(unskilled).length ? [noHealer] : []),
    UNTRACKED,
  ];
}

/** Switches for what the GM knows of some creatures and their sheets cannot say. */
export function marks(panel: PanelContext, creatures: Creature[]): TemplateResult {
  const who = idsOf(creatures);
  const toggle = ({ label, holds, step }: Mark) => {
    const count = creatures.filter(({ details }) => holds(details)).length;
    const all = count === creatures.length;
    return button(say(label), () => panel.send([{ ...step(!all), who }]), {
      pressed: all || (count > 0 && "mixed"),
    });
  };
  const remove = () => panel.send([{ do: "remove", who }]);
  return html`<div class="cluster marks" role="group" aria-label=${say("panel.mark.label")}>
    ${marksOf(panel.manifest).map(toggle)}
    ${panel.host.standalone ? button(say("step.remove"), remove, { kind: "danger" }) : nothing}
  </div>`;
}
