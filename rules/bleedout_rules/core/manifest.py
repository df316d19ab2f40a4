"""What a ruleset tells the table and the screens, so that they need no knowledge of any ruleset.

A `label` is a key of the words. Other keys are named below, beside the field that they go with.
"""

from typing import Literal

from pydantic import Field, JsonValue

from .model import Model
from .presets import Preset

Value = bool | int | float | str | list[int] | None
Tone = Literal["plain", "well", "hurt", "grave", "dead"]
Activity = Literal["active", "rest", "complete"]
Occasion = Literal["action", "attempt", "time", "rest", "override", "injury", "housekeeping"]
"""How chat treats a step. An `attempt` is an action of the creature's own that can fail.
An `injury` step is the same in every ruleset, and has its own controls."""
HudControl = Literal["button", "form", "choices"]
Cue = Literal["exerted", "attacked", "saved", "counted"]
Prefill = Literal["bonus", "ranks", "helpless"]
EventRole = Literal["blow", "action_lost", "rest_summary", "rest_obstacle", "untold", "foes_only"]


class FormChoice(Model):
    name: str
    value: Value
    label: str


class FormField(Model):
    """One value of a step, the sheet, the pools or the options."""

    name: str
    label: str
    kind: Literal["number", "fraction", "text", "numbers", "flag", "choice"]
    required: bool
    value: Value
    """What the form starts with. For a choice, it is the `value` of one of `choices`."""
    min: float | None
    max: float | None
    """For text, its greatest length."""
    choices: list[FormChoice]
    """A number may have some too, as values to give in its place."""
    clearable: bool
    """A blank sets it to null."""
    prefill: Prefill | None
    """The form starts with the likeliest healer's bonus or ranks, or with `details.helpless`."""
    needs: str | None
    """It is offered only for a creature whose view has this field above 0."""
    in_hud: bool
    """A field of `damage` with a box, `hud.box.<name>`. A number has a button, `hud.add.<name>`."""


class StepForm(Model):
    """Named by `step.<name>`."""

    fields: list[FormField]
    occasion: Occasion
    by_player: bool
    """A player may send it for a creature that they own."""
    hud: HudControl | None
    """One click; a link to its form in the panel; or, under `hud.step.<name>`, a button
    `hud.<field>.<choice>` for each choice of its first field, sent with the HUD's amount."""
    stop: dict[str, Value] | None
    """For an ongoing step, the fields that end it. The button is `stop.<name>`."""
    follows: Cue | None
    """The happening that leads to it. One that no step follows need not be reported. After
    `saved` it may take `turn`, and the save's face and bonus go to the roll whose purpose is the
    step's name. After `counted` it takes the fields of `mirrors`."""
    in_triage: bool
    """A creature to which it applies is listed in triage, even when it is out of danger."""


class Condition(Model):
    """Named by `condition.<name>`. `about.condition.<name>` says what it does."""

    icon: str
    """For a game system that has no such status. A ruleset may give the name of a file in its
    `icons` folder, which the manifest turns into a path."""
    statuses: list[str] = []
    """Other ids under which Foundry and game systems know it, to try after its own name. Give
    its own name too if it means the same as a system's status that takes it to be unconscious."""
    tone: Tone = "plain"
    weight: Literal["minor", "disabling", "vital"] = "minor"
    """`vital` bears on life and death, and goes in a creature's short description. It and
    `disabling` are worth a chat card whatever brings or ends them."""
    urgent: bool = False
    """It is listed first and drawn boldly, and those who have it are sorted by their deadline."""
    fate: Literal["kill", "stabilise"] | None = None
    """The override that brings it about."""
    ended_by: str | None = None
    """The step that a player means by clicking it off."""
    stops_healer: bool = Field(default=False, exclude=True)
    """A healer stops work as soon as a waiting blow would bring it."""
    is_mark: bool = False
    """The panel's marks have a switch that forces it on."""


class Bar(Model):
    """Fields of the view. It is hidden while `value` is null, and labelled `short.<value>`."""

    value: str
    max: str
    overflow: str | None = None
    """While this is above 0, the panel shows it in the bar's place, as `overflow.<field>`."""


class TokenIcon(Model):
    """`about.<label>` says what it means."""

    status: str
    label: str
    icon: str


class Level(Model):
    tone: Tone = "plain"
    token: TokenIcon | None = None
    quiet: bool = False
    """Reaching it is not worth a chat card."""


class Levels(Model):
    """A field of the view whose values are worded as `<field>.<value>`. `status.reasons` explains
    it under the field's name. A level is not shown beside a condition of the same name."""

    field: str
    unhurt: str
    levels: dict[str, Level]


class Modifier(Model):
    """A number of the view that is added to these abilities of the actor. Its words are
    `modifier.name`, `modifier.description` (with `points`) and `modifier.why` (with `penalty`)."""

    field: str
    abilities: list[str]


class Display(Model):
    """How to show what a view has besides hit points and conditions. Each name is a field of it."""

    bars: list[Bar] = []
    levels: Levels | None = None
    flags: list[str] = []
    """Each is a note, `flag.<field>`, while it is true."""
    figures: list[str] = []
    """A player's display has a line, `figure.<field>`, for each that is not 0 or empty. Its
    `amount` is the number without its sign, or the sum of the list."""
    counters: list[str] = []
    """Figures that the panel shows too, as notes."""
    beside: dict[str, str] = {}
    """A condition, and the figure that the panel shows on its chip."""
    lasting: str | None = None
    """A map of abilities to the damage that they have taken."""
    modifier: Modifier | None = None
    newsworthy: list[str] = []
    """A change in one of these is worth a chat card, as is one in a bar or below 0 hit points."""
    negative_hp: bool = False
    """Hit points below 0 are shown even in a game system that has its own rules for them."""


class Resting(Model):
    activities: list[Activity]
    """Those that differ under these rules."""
    carers: bool
    """Whether a carer makes any difference."""
    choices: list[FormField]
    """Further fields of a rest plan. For screen readers, each is `plan.<field>` (with `name`)."""


class MagicSteps(Model):
    healing: list[str]
    """The steps that heal. The GM is offered `raise_dead` when one meets a corpse."""
    stabilising: str | None
    """The step for an item that stabilises with no roll, if these rules have one."""
    ritual: str | None
    """The step that casts a healing spell slowly, if any. Its card's button is `card.<name>`."""


class Manifest(Model):
    name: str
    sheet: list[FormField]
    from_actor: dict[str, str]
    """The sheet's fields that the table reads besides `hp`, each with the actor's value to read."""
    checks: dict[str, str]
    """Checks that a game system may be able to roll, each with the actor's value to roll on."""
    mirrors: dict[str, str]
    """Pools, each with the actor's value that is kept in step with it, where there is one.
    `<map>/<key>` is one count of a map in the view. Those that name the same value are summed."""
    undamaged: list[str]
    """Scores of the sheet that the table reads whole, since the rules take their damage off."""
    scores: list[str]
    """The sheet's fields that a creature may lack, as null. The mark is `lacking.<field>`."""
    unskilled: dict[str, Value]
    """The sheet's fields that make a healer, with their values for a creature that is none."""
    options: list[FormField]
    """`about.option.<name>` says in a line what each does. A plug-in may lack that."""
    default_options: dict[str, JsonValue]
    """Every option but `injuries`, as the book has it."""
    presets: list[Preset]
    """The first is `as_written`, which has no options."""
    minions: str | None
    """The option by which ordinary foes simply die at 0, if there is one."""
    pools: list[FormField]
    """What an override can set. Each is a field of the view."""
    steps: dict[str, StepForm]
    conditions: dict[str, Condition]
    view: list[str]
    """The view's fields but `conditions` and `injuries`, in the order in which to list their
    changes. A flag's reads as a condition's does, and any other as `change.<field>` (with `from`
    and `to`)."""
    display: Display
    resting: Resting
    magic: MagicSteps
    event_roles: dict[str, EventRole]
    """By kind. `blow` is damage landing; `untold` stays out of chat; so does `foes_only`, a hint to
    the GM. Where the words have `public.<kind>`, chat says that in place of `event.<kind>`."""
    words: dict[str, str]
    """The ruleset's own. Look here first, and then among the common words."""


class SystemRules(Model):
    """How far a game system's own rules may run, under a ruleset and its options."""

    rest_heals: bool = False
    """Its overnight rest keeps the hit points that it gives, since the rules give as many."""
    save_dc: int | None = None
    """The DC of its save against dying, if that save counts."""


class PresetSummary(Preset):
    title: str
    about: str


class RulesetSummary(Model):
    name: str
    title: str
    about: str
    presets: list[PresetSummary]
