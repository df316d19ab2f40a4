"""What the service keeps of a creature, and the moves that change it."""

from typing import Any

from pydantic import Field

from bleedout_bridge.protocol.fields import Approval
from bleedout_bridge.protocol.replies import Care, CareState, Moment, Prompt
from bleedout_bridge.protocol.steps import InheritedMarks, RestPlan
from bleedout_rules.core import Event, Healer, Model, Ruleset
from bleedout_rules.core.events import RollSource
from bleedout_rules.core.rests import Remedy


class Given(Model):
    """Faces that someone gave for a roll. None means that the service is to roll."""

    faces: tuple[int, ...] | None
    source: RollSource
    bonus: int | None = None
    """All that the game system's roll added to the faces. It stands in for the rules' bonus."""
    drawn: str | None = None
    """For the die that picks an injury: the one that the GM's faces gave."""


class Move(Model):
    """One step for one creature, with all that playing it again the same way needs."""

    key: str
    """`<seq>.<n>`: the entry, and which of its moves for this creature. `<seq>.w<n>` is its copy
    of one of the world's moves."""
    step: dict[str, Any]
    seed: str
    given: dict[str, Given] = Field(default_factory=dict)
    player_rolls: bool = False
    approval: Approval = "none"
    verdicts: dict[str, bool] = Field(default_factory=dict)
    """Whether the GM approved each prompt, by its id."""
    recast: bool = False
    """A blow played as a correction, or a correction as a blow."""
    withdrawn: bool = False
    """It is taken back, though its action stands for other creatures."""
    rolled: dict[str, int] = Field(default_factory=dict)
    """For what is left of a partly played move: the rolls that it has made, by purpose."""
    injury_table: str | None = None
    """The key of the world's table when the move was made, so that no later edit changes it."""
    drawn: dict[str, str] = Field(default_factory=dict)
    """The injury that this move, or a waiting one that it let through, first drew: by move key."""

    @property
    def do(self) -> str:
        return str(self.played_step["do"])

    @property
    def played_step(self) -> dict[str, Any]:
        if not self.recast:
            return self.step
        opposite = "correct" if self.step["do"] == "damage" else "damage"
        return {"do": opposite, "amount": self.step["amount"]}

    def with_roll(self, purpose: str, given: Given) -> "Move":
        """For a move whose first roll of that purpose has been made at the table."""
        return self.but(given={f"{self.key}:{purpose}#1": given})

    @property
    def can_be_recast(self) -> bool:
        return self.step["do"] in ("damage", "correct") and bool(self.step.get("amount"))


class Profile(Model):
    """What the table and the GM say of a creature, apart from the harm that it has taken."""

    name: str
    sheet: dict[str, Any]
    owned: bool = False
    unread: tuple[str, ...] = ()
    corrections: dict[str, Any] = Field(default_factory=dict)
    marked_player: bool | None = None
    marked_tracked: bool | None = None
    paused: bool = False
    present: bool = True
    important_if_player: bool = False
    """The actor's sheet does not say whether it is `important`."""
    linked: bool = False
    helpless: bool = False
    shape_of: str | None = None
    added_by_hand: bool = False
    """The GM added it, so Foundry has not said whether it is a friend or a foe."""
    inherited: InheritedMarks = InheritedMarks()
    table_name: str | None = None
    """What the table called it when the GM gave it another name."""

    @property
    def player(self) -> bool:
        return _first_given(self.marked_player, self.inherited.player, self.owned)

    @property
    def tracked(self) -> bool:
        return _first_given(self.marked_tracked, self.inherited.tracked, True)

    @property
    def all_corrections(self) -> dict[str, Any]:
        return self.inherited.corrections | self.corrections

    @property
    def corrected_sheet(self) -> dict[str, Any]:
        follows = self.important_if_player or (self.marked_player and "important" in self.sheet)
        importance = {"important": self.player or self.linked} if follows else {}
        return self.sheet | importance | self.all_corrections


def _first_given(own: bool | None, inherited: bool | None, default: bool) -> bool:
    if own is not None:
        return own
    return default if inherited is None else inherited


class Attendance(Model):
    """A healer who is assigned to this creature. Play, triage and odds all read it here."""

    job: Care
    skill: Healer
    tries: int = 0
    """Tries at the job since the patient was last in danger."""
    asks: bool = False
    """The check at the end of long work waits for the healer's player to roll it."""
    place: int = 0
    """Among one healer's patients who need them equally, the lowest is seen first."""

    @property
    def is_working(self) -> bool:
        return self.job.state == "working"

    @property
    def is_check_due(self) -> bool:
        return self.job.rounds_left == 0

    @property
    def order(self) -> tuple[bool, int]:
        """The patient whom the healer is with comes before those who wait."""
        return self.job.state == "waiting", self.place

    def updated(self, state: CareState, skill: Healer) -> "Attendance":
        return self.with_job(state=state).but(skill=skill)

    def with_job(self, **changes: object) -> "Attendance":
        return self.but(job=self.job.but(**changes))


class RestedSoFar(Model):
    """The rest that it has had lately, which must not count again."""

    nights: tuple[float, ...] = ()
    """When it slept the nights that downtime may yet cover."""
    night_hours: dict[float, int] = {}
    """The length of those that were longer than a night, up to a whole day."""
    downtime_end: float | None = None
    """When its downtime ended, if nothing has happened to it since."""
    downtime_days: int = 1


class FailedRest(Model):
    """Its last rest, which left something unhealed that a remedy would heal."""

    remedy: Remedy
    cause: Event
    seq: int
    step: dict[str, Any]
    creature: dict[str, Any] | None
    """As it was before, if the rest changed it."""
    rested: RestedSoFar


class Record(RestedSoFar):
    profile: Profile
    creature: Any
    """The ruleset's own state."""
    attendance: Attendance | None = None
    queue: tuple[Move, ...] = ()
    """Moves not yet played; the first is the one that `prompt` asks about."""
    prompt: Prompt | None = None
    held_rounds: int = 0
    """Time that could hurt it, held until the GM runs or skips it."""
    rest_plan: RestPlan | None = None
    left_out_of_downtime: bool = False
    last_try: Moment | None = None
    failed_rest: FailedRest | None = None
    """Any change to the creature but one of its sheet drops this."""
    carried_over: tuple[dict[str, Any], ...] | None = None
    """Once a shape is spent: the steps that its true form is to take."""


def encode_record(record: Record, ruleset: Ruleset[Any]) -> bytes:
    stored = record.but(creature=ruleset.dump(record.creature))
    return stored.model_dump_json(exclude_defaults=True).encode()


def decode_record(stored: bytes | str, ruleset: Ruleset[Any]) -> Record:
    record = Record.model_validate_json(stored)
    return record.but(creature=ruleset.load(record.creature))
