"""Models of the engine's own steps, used only to check stored timelines for damage."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, FiniteFloat, NonNegativeInt, TypeAdapter

from bleedout_bridge.protocol import limits
from bleedout_bridge.protocol.fields import Faces, Name, Values
from bleedout_bridge.protocol.replies import CareState, Moment
from bleedout_bridge.protocol.steps import InheritedMarks, RestPlan
from bleedout_rules.core import Healer
from bleedout_rules.core.events import RollSource
from bleedout_rules.core.injuries.table import Injury
from bleedout_rules.core.manifest import Activity
from bleedout_rules.core.rests import NIGHT_HOURS, RestHours

MoveKey = Annotated[str, Field(pattern=r"^[0-9]{1,16}\.")]
"""The key of a move, or of one of its rolls or prompts."""


class StoredStep(BaseModel):
    """Strict, since play uses the stored values without converting them."""

    model_config = ConfigDict(strict=True)


class Entering(StoredStep):
    name: Name
    sheet: Values
    options: dict[str, Any]
    player: bool
    important_if_player: bool = False
    linked: bool = False
    helpless: bool = False
    shape_of: Name | None = None
    inherited: InheritedMarks = InheritedMarks()
    unread: list[Name] = []


class Removal(StoredStep):
    forget: bool


class Marking(StoredStep):
    name: Name = ""
    player: bool | None = None
    tracked: bool | None = None
    paused: bool | None = None
    corrections: Values = {}
    uncorrect: list[Name] = []


class RestPlanning(StoredStep):
    plan: RestPlan
    left_out: bool


class Verdict(StoredStep):
    prompt: MoveKey
    approve: bool


class RollAnswer(StoredStep):
    prompt: MoveKey
    faces: Faces | None
    source: RollSource
    roll_the_rest: bool = False
    bonus: int | None = None


class Release(StoredStep):
    spare: bool = False


class Rounds(StoredStep):
    rounds: NonNegativeInt


class Dismissal(StoredStep):
    healer: None


class HealersWork(StoredStep):
    healer: Name
    name: Name
    skill: Healer
    state: CareState = "working"
    place: NonNegativeInt = 0
    asks: bool = False


class Treating(StoredStep):
    event: Name
    treatment: Name
    at: Moment | None


class CareUpdate(HealersWork):
    state: CareState = Field()


class Night(StoredStep):
    now: FiniteFloat
    since: FiniteFloat
    began: FiniteFloat = 0
    hours: RestHours = NIGHT_HOURS
    long: bool = True
    activity: Activity = "rest"
    carer: Healer | None = None
    lacks_carer: bool = False


class RestRemedy(StoredStep):
    remedy: Name


class Downtime(StoredStep):
    days: Annotated[int, Field(ge=1, le=limits.DAYS)]
    since: FiniteFloat
    activity: Activity
    carer: Healer | None


class CarriedInjuries(StoredStep):
    ended: list[Injury]
    changed: list[Injury]
    new: list[Injury]


STORED_STEPS: dict[str, TypeAdapter[Any]] = {
    "add": TypeAdapter(Entering),
    "track": TypeAdapter(Entering),
    "remove": TypeAdapter(Removal),
    "mark": TypeAdapter(Marking),
    "plan_rest": TypeAdapter(RestPlanning),
    "carry_injuries": TypeAdapter(CarriedInjuries),
    "answer": TypeAdapter(Verdict | RollAnswer),
    "release": TypeAdapter(Release),
    "elapse": TypeAdapter(Rounds),
    "run_held": TypeAdapter(Rounds),
    "skip_held": TypeAdapter(Rounds),
    "assign": TypeAdapter(Dismissal | HealersWork),
    "care": TypeAdapter(CareUpdate),
    "care_check": TypeAdapter(StoredStep),
    "treat": TypeAdapter(Treating),
    "slept": TypeAdapter(Night),
    "remedy_rest": TypeAdapter(RestRemedy),
    "downtime": TypeAdapter(Downtime),
}
"""Every other step is the ruleset's."""
