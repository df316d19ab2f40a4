"""The steps that the service adds to those of the rules."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field, StrictInt, field_validator

from bleedout_rules.core import Model
from bleedout_rules.core.happenings import Happening, Sleep
from bleedout_rules.core.limits import SCORE
from bleedout_rules.core.manifest import Activity

from . import limits
from .fields import Approval, Faces, Name, Names, Options, Seconds, Values, Who


class RuleStep(Model):
    """Any step of the world's ruleset, which checks the other fields."""

    model_config = ConfigDict(extra="allow")

    do: Name
    who: Who | None = None
    dice: Faces | None = None


class AddStep(Model):
    do: Literal["add"]
    who: Who
    sheet: Values
    name: Name | None = None
    player: bool = False


class InheritedMarks(Model):
    """The GM's marks on the sidebar actor that a token was made from. Its own override them."""

    player: bool | None = None
    tracked: bool | None = None
    corrections: Values = {}


class TrackStep(Model):
    """Reports an actor: adds its creature, brings it back, or follows its sheet.

    `current_hp` and `temp_hp` count only when the creature is new. Undo never takes this back.
    """

    do: Literal["track"]
    who: Name
    sheet: Values
    name: Name
    player: bool = False
    unread: Annotated[list[Name], Field(max_length=50)] = []
    """Sheet values that the table could not read."""
    linked: bool = False
    """Its tokens are linked, which makes it important unless its sheet or the GM says otherwise."""
    inherited: InheritedMarks = InheritedMarks()
    helpless: bool = False
    """The game system has it asleep or the like. The default for a blow's `helpless`."""
    shape_of: Name | None = None
    """The id of its true form, if it is a shape with hit points of its own."""


class RemoveStep(Model):
    """Puts a creature away. Its state is kept, for `track` or an undo to bring back."""

    do: Literal["remove"]
    who: Who
    forget: bool = False
    """Drop the state too, so that the next `track` starts afresh."""


class MarkStep(Model):
    """The GM's settings for a creature, which override what the table reads."""

    do: Literal["mark"]
    who: Who
    name: Name | None = None
    player: bool | None = None
    tracked: bool | None = None
    paused: bool | None = None
    corrections: Values = {}
    """Sheet values to use in place of the actor's, such as `{"con": null}`."""
    uncorrect: Annotated[list[Name], Field(max_length=50)] = []


class Rolled(Model):
    """A step that can bring a roll from the table."""

    faces: Faces | None = None
    total: Annotated[StrictInt, Field(ge=-SCORE, le=SCORE)] | None = None
    """What a game system made of the one face. Without it, the rules add their own bonus."""


class AnswerStep(Rolled):
    """Answers a prompt. A roll takes `faces`, or none for the service to roll; others `approve`."""

    do: Literal["answer"]
    who: Name
    prompt: Name
    approve: bool | None = None
    roll_the_rest: bool = False
    """The service also makes every other roll that the waiting steps need."""


class AssignStep(Model):
    """Sets a healer to work on a patient, leaving any other; no healer ends the care."""

    do: Literal["assign"]
    who: Name
    healer: Name | None
    queue: bool = False
    """The healer keeps their other patients, and moves between them all by need."""


class TreatStep(Rolled):
    """`who` treats a patient, with the skill on its own sheet. With no patient, it stops all care.

    A treatment of one round is tried at once, with any roll given. For others it is assigned.
    """

    do: Literal["treat"]
    who: Name
    patient: Name | None
    treatment: Name | None = None
    """The `step` of one of the patient's `treatments`. By default, the first."""
    dc: StrictInt | None = None
    """Picks among a player character's treatments that have the same step."""
    keep_trying: bool = False
    """Outside combat: try what is most needed in every round that passes."""


class TriageStep(Model):
    """Runs every patient and world time together until something changes."""

    do: Literal["triage"]
    watch: Names | None = None
    """Only a change in one of these, or in its healer, stops the run. By default, in anyone."""


class SleptStep(Sleep):
    """A game system's rest, spent as the creature's plan says, and counted once with downtime."""

    do: Literal["slept"]
    who: Who


class ReportStep(Model):
    """Something that the table saw happen. The world's ruleset decides which steps it means.

    An `attacked` skips any of `who` that the world lacks, or to whom an attack cannot matter.
    """

    do: Literal["report"]
    who: Who
    happening: Happening
    source: Name | None = None
    """What it came from at the table, such as a line of a chat card, for a `sources` query."""


class CombatPosition(Model):
    id: Name
    round: Annotated[int, Field(ge=1, le=limits.COMBAT_ROUNDS)]
    turn: Annotated[int, Field(ge=0, le=limits.CREATURES)] | None
    order: Annotated[list[Name | None], Field(max_length=limits.CREATURES)]
    """The creature of each combatant in initiative order, whether or not it has been added."""
    round_seconds: Annotated[float, Field(ge=0, le=86_400)] = 0
    """The world time that the table itself adds for a whole round of this combat."""


class ClockStep(Model):
    """Where world time and every running combat stand. The service works out what is owed."""

    do: Literal["clock"]
    time: Seconds
    combats: Annotated[list[CombatPosition], Field(max_length=limits.COMBATS)] = []
    past: bool = False
    """The moment of a queued hit: it may move clocks on, but never back, and ends no combat."""
    saves_follow: Annotated[list[Name], Field(max_length=limits.COMBATS)] = []
    """Those whose save for the turn that starts has been rolled at the table, and is sent next."""

    @field_validator("combats")
    @classmethod
    def _each_once(cls, combats: list[CombatPosition]) -> list[CombatPosition]:
        if len({combat.id for combat in combats}) < len(combats):
            raise ValueError("cannot have two with the same id")
        return combats


class HeldTimeStep(Model):
    """Runs or skips a held jump in time. `skip` also turns down an offer of downtime."""

    do: Literal["held_time"]
    choice: Literal["run", "skip"]


class RestPlan(Model):
    """It may also have the fields of the manifest's `resting.choices`."""

    model_config = ConfigDict(extra="allow")

    activity: Activity = "rest"
    carer: Name | None = None


RestPlans = Annotated[dict[Name, RestPlan], Field(min_length=1, max_length=limits.CREATURES)]


class PlanRestStep(Model):
    """Remembers how a creature is to spend its downtime, and its game system's rests."""

    do: Literal["plan_rest"]
    who: Who
    plan: RestPlan
    left_out: bool = False


class RemedyRestStep(Model):
    """Plays a creature's last rest again, with the remedy that its details offer."""

    do: Literal["remedy_rest"]
    who: Name
    remedy: Name


class DowntimeStep(Model):
    """Rests these creatures together, stopping on a day when one starts to bleed or die."""

    do: Literal["downtime"]
    days: Annotated[int, Field(ge=1, le=limits.DAYS)]
    plans: RestPlans
    until_well: bool = False
    """Stop as soon as more rest would help nobody. `days` is then the most that it may take."""


class SettingsStep(Model):
    do: Literal["settings"]
    rolls: Literal["service", "players"] | None = None
    approval: Approval | None = None
    paused: bool | None = None
    share_odds: bool | None = None
    options: Options = {}


class RulesetStep(Model):
    """Changes the world's ruleset. Each ruleset keeps its own creatures and options."""

    do: Literal["ruleset"]
    ruleset: Name
    options: Options | None = None
    """These replace that ruleset's options, and any that they leave out goes back to the book."""


WorldStep = (
    AddStep
    | TrackStep
    | RemoveStep
    | MarkStep
    | AnswerStep
    | AssignStep
    | TreatStep
    | SleptStep
    | ReportStep
    | ClockStep
    | HeldTimeStep
    | TriageStep
    | PlanRestStep
    | RemedyRestStep
    | DowntimeStep
    | SettingsStep
    | RulesetStep
)
