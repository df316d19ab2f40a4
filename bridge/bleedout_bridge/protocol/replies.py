"""What the service sends."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, ConfigDict, SerializeAsAny
from typing_extensions import TypedDict

from bleedout_rules.core import Event, Model, View
from bleedout_rules.core.forecast import Deadliness, Odds, Plan, Recovery
from bleedout_rules.core.injuries.table import Injury, InjuryRules
from bleedout_rules.core.manifest import Manifest, RulesetSummary, SystemRules
from bleedout_rules.core.model import OMIT_NONE
from bleedout_rules.core.offers import Offer
from bleedout_rules.core.ruleset import RulesetName
from bleedout_rules.core.status import Status

from .errors import Code
from .fields import Approval
from .steps import InheritedMarks, RestPlan

EntryKind = Literal["command", "undo", "redo", "replace_roll", "recast", "withdraw"]


AnyView = SerializeAsAny[View]
StoredView = Annotated[View, AfterValidator(lambda view: View(**view.model_dump()))]
"""Not the ruleset's subclass, so that a record is equal to itself once stored and read back."""


class Settings(Model):
    rolls: Literal["service", "players"] = "service"
    approval: Approval = "deaths"
    paused: bool = False
    """All automation is off: no clock runs, and the table's blows are only corrections."""
    share_odds: bool = False


class HeldTime(Model):
    """World time that has passed for everyone but these creatures, which it could hurt."""

    seconds: int
    who: list[str]


class WorldOptions(TypedDict, total=False):
    """The ruleset's options, by name."""

    __pydantic_config__ = ConfigDict(extra="allow")  # type: ignore[misc]

    injuries: InjuryRules | None
    """A change leaves the table out, unless that is what it changes."""


class WorldInfo(Model):
    id: str
    title: str
    instance: str
    """Made when the service first meets the world, so that a client can tell when data was lost."""
    table: bool
    """Whether a table has ever reported its clock, and so is the one to pass time."""
    ruleset: RulesetName
    round_seconds: int
    options: WorldOptions
    settings: Settings
    combatants: list[str]
    held: HeldTime | None
    downtime_offer: int
    """Seconds of a long jump in world time that no downtime has accounted for."""
    calendar: float | None
    """The world time to which the table should advance, after triage or downtime."""
    players_can_roll: bool = True
    """Whether the ruleset or injuries have a save. Without one, `rolls` does nothing."""
    system_rules: SystemRules = SystemRules()
    last_downtime: int | None = None
    """The latest downtime that is not undone, for an `outcome` query."""


class RollPrompt(Model):
    kind: Literal["roll"] = "roll"
    id: str
    purpose: str
    dice: str
    check: str | None
    bonus: int
    target: int | None
    events: list[Event] = []
    """What the step has done before this roll, the blow included."""
    view: StoredView | None = None
    """The creature as those events leave it."""


class QueuedStep(Model):
    do: str
    amount: int | None = None
    rounds: int | None = None


class ApprovalPrompt(Model):
    kind: Literal["death", "change"]
    id: str
    events: list[Event]
    view: StoredView
    """What approving it leads to."""


Prompt = RollPrompt | ApprovalPrompt
CareState = Literal["working", "paused", "waiting"]


class Care(Model):
    healer: str
    healer_name: str = ""
    """The healer's name when assigned, for a screen that no longer has that creature."""
    state: CareState = "working"
    """`paused` while the healer cannot work, and `waiting` while they are with another patient."""
    task: str
    """The step that the healer is working at."""
    rounds_left: int | None
    """None for an ongoing job, which lasts for as long as the patient needs it. 0 while the
    work is done and its check waits for the healer's player."""


class Moment(Model):
    """Where the table's clocks stood."""

    time: float
    rounds: dict[str, int]
    """By combat."""


class RemedyOffer(Model):
    """What `remedy_rest` can do about the rest of entry `seq`. Its button is `remedy.<name>`."""

    name: str
    seq: int
    cause: Event


class Details(Model):
    """What the GM sees of a creature beyond its view."""

    name: str
    player: bool
    tracked: bool
    paused: bool
    sheet: dict[str, Any]
    corrections: dict[str, Any]
    unread: list[str]
    """Sheet values that neither the table nor the GM has given."""
    status: Status
    care: Care | None
    prompt: Prompt | None
    queued: int
    """Steps held up by the prompt, its own included. The view shows none of them yet."""
    queue: list[QueuedStep] = []
    """The first few of those steps."""
    marks: InheritedMarks = InheritedMarks()
    """The GM's marks on this very creature, which its tokens inherit if it is a sidebar actor."""
    inherited: InheritedMarks = InheritedMarks()
    linked: bool = False
    shape_of: Annotated[str | None, OMIT_NONE] = None
    helpless: bool = False
    """This, `linked`, `shape_of` and `inherited` are as `track` last gave them."""
    carried_over: Annotated[tuple[dict[str, Any], ...] | None, OMIT_NONE] = None
    """Once a shape is spent: the steps, without `who`, that its true form is to take."""
    treatments: list[Offer] = []
    """What another could do for it now."""
    own_treatments: list[Offer] = []
    """What a player character could do for itself now."""
    treats_with: int | None = None
    """The bonus, trained or not, with which a player character could treat another now."""
    last_try: Moment | None = None
    """When its player last had it try a treatment of one round."""
    rest_plan: RestPlan | None = None
    left_out_of_downtime: bool = False
    remedy: Annotated[RemedyOffer | None, OMIT_NONE] = None
    injuries: Annotated[list[Injury] | None, OMIT_NONE] = None
    """Oldest first. A change leaves them out if it has some, and they are as they were."""


class Entry(Model):
    """A line of the journal."""

    seq: int
    action: int
    """The `seq` of the first entry of its action: its own, unless it joined another."""
    at: float
    by: str | None
    reason: str | None
    kind: EntryKind
    steps: list[str]
    """The distinct `do` of its steps, in order."""
    target: int | None
    """The action that it revises."""


class LandedBlow(Model):
    """A `damage` step that reached a living creature, whether it was played or is waiting."""

    who: str
    amount: int
    receipt: str | None


class Difference(Model):
    """Only what changed."""

    creatures: dict[str, AnyView] = {}
    details: dict[str, Details] = {}
    removed: list[str] = []
    world: WorldInfo | None = None
    manifest: Annotated[Manifest | None, OMIT_NONE] = None
    """Present when it changed, as it does with the ruleset."""


class Changes(Difference):
    seq: int
    entry: Entry
    events: list[Event]
    blows: list[LandedBlow] = []
    """Those of this command, for a table whose game system must react to them."""
    revised: list[int] = []
    """The earlier actions whose events this revision has changed, apart from its own target."""


class Welcome(Model):
    type: Literal["welcome"] = "welcome"
    seq: int
    version: str
    lease: bool
    last_clock: int
    """The latest entry with a `clock` step. A table that missed it was not the last to run."""
    world: WorldInfo
    manifest: Manifest
    rulesets: list[RulesetSummary]
    """Those installed, the default first."""
    creatures: dict[str, AnyView]
    details: dict[str, Details]


class Result(Changes):
    type: Literal["result"] = "result"
    id: str


class Update(Changes):
    type: Literal["update"] = "update"


class Lease(Model):
    """This table now holds the lease, and so is the one that writes to Foundry."""

    type: Literal["lease"] = "lease"


class Failure(Model):
    """Nothing changed. Only `storage` is worth sending again as it is."""

    type: Literal["error"] = "error"
    id: str | None
    code: Code
    message: str


class Preview(Difference):
    type: Literal["preview"] = "preview"
    id: str
    new_rolls: list[Event]
    """Rolls that the replay needs and the first run did not. They come out the same for real."""


class HistoryEntry(Entry):
    target_steps: list[str] = []
    """For a revision, the `steps` of the action that it revises."""
    undone: bool
    undoable: bool
    recast: Literal["correction", "blow"] | None
    """What `recast` can turn it into."""
    who: list[str]
    events: list[Event]
    """As they stand after any revision; for an undone entry, as they last stood."""
    waiting: list[Event] = []
    """Events of its steps that are held up by a prompt. Their rolls can be replaced."""
    subjects: list[str] = []
    """The creatures that its steps were for, whether or not anything happened to them."""


class History(Model):
    """Newest first. Entries in which nothing happened are left out, unless they are the GM's."""

    type: Literal["history"] = "history"
    id: str
    entries: list[HistoryEntry]
    names: dict[str, str]
    more: bool
    words: dict[str, str] = {}
    """The words of any other ruleset under which some of these entries were played."""


class OddsReply(Model):
    type: Literal["odds"] = "odds"
    id: str
    seq: int
    odds: dict[str, Odds]
    assignment: dict[str, str]
    """Patient to healer: where the plan sends each healer now."""
    plan: Plan | None = None
    """The best use found for the party's healers. None if the query did not ask for it."""


class RecoveryReply(Model):
    type: Literal["recovery"] = "recovery"
    id: str
    recovery: dict[str, Recovery]


class OutcomeReply(Model):
    type: Literal["outcome"] = "outcome"
    id: str
    entry: Entry
    """The action's first entry, which History leaves out once nothing happens in it."""
    events: list[Event]
    names: dict[str, str]
    before: dict[str, AnyView]
    after: dict[str, AnyView]


class ScenarioReply(Model):
    type: Literal["scenario"] = "scenario"
    id: str
    text: str


class RulesetReply(Model):
    type: Literal["ruleset"] = "ruleset"
    id: str
    manifest: Manifest
    options: dict[str, Any]
    """Those that the world keeps for it, apart from `injuries`."""


class CharacterDeadliness(Model):
    """Either side is null if it is past the limits of exact odds."""

    who: str
    now: Deadliness | None
    proposed: Deadliness | None


class DeadlinessReply(Model):
    type: Literal["deadliness"] = "deadliness"
    id: str
    party: list[CharacterDeadliness]
    left_out: int
    """How many more characters the party has."""


class HouseRulesRead(Model):
    type: Literal["read_house_rules"] = "read_house_rules"
    id: str
    ruleset: RulesetName
    options: dict[str, Any]
    """Every option, with those that the file leaves out as in the book."""
    name: str
    description: str


class HouseRulesWritten(Model):
    type: Literal["write_house_rules"] = "write_house_rules"
    id: str
    text: str


class SourcedAction(Model):
    seq: int
    undone: bool
    sources: dict[str, str]
    """By creature, for each whose report had one."""
    withdrawn: list[str]
    """The creatures for which it is taken back, whether or not it is undone as well."""


class SourcesReply(Model):
    type: Literal["sources"] = "sources"
    id: str
    actions: list[SourcedAction]
    """Oldest first."""


class LastInjuries(Model):
    type: Literal["last_injuries"] = "last_injuries"
    id: str
    injuries: InjuryRules | None


class Pong(Model):
    type: Literal["pong"] = "pong"
    id: str


class WorldName(Model):
    id: str
    title: str
    ruleset: RulesetName
    last_played: Annotated[float | None, OMIT_NONE] = None
    """The `at` of its latest entry."""


class Worlds(Model):
    type: Literal["worlds"] = "worlds"
    worlds: list[WorldName] = []
    rulesets: list[RulesetSummary]


Reply = (
    Welcome
    | Result
    | Update
    | Lease
    | Failure
    | Preview
    | History
    | OddsReply
    | RecoveryReply
    | OutcomeReply
    | SourcesReply
    | ScenarioReply
    | RulesetReply
    | DeadlinessReply
    | HouseRulesRead
    | HouseRulesWritten
    | LastInjuries
    | Pong
    | Worlds
)
