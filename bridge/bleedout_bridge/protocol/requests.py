"""What clients send."""

from typing import Annotated, Any, Literal, get_args

from pydantic import Discriminator, Field, Tag, WithJsonSchema

from bleedout_rules.core import Model

from . import limits
from .fields import Faces, Name, Options, Remark, Seq, Values
from .steps import RestPlans, RuleStep, WorldStep

WORLD_STEPS = frozenset(
    get_args(step.model_fields["do"].annotation)[0] for step in get_args(WorldStep)
)


def _step_family(step: Any) -> str:
    name = step.get("do") if isinstance(step, dict) else getattr(step, "do", None)
    return "world" if isinstance(name, str) and name in WORLD_STEPS else "rules"


AnyStep = Annotated[
    Annotated[Annotated[WorldStep, Field(discriminator="do")], Tag("world")]
    | Annotated[RuleStep, Tag("rules")],
    Discriminator(_step_family),
]


class Hello(Model):
    """The first message. Without `world`, the answer is the list of worlds and a close."""

    type: Literal["hello"]
    protocol: int
    token: str
    world: Name | None = None
    role: Literal["table", "panel", "upkeep"] = "panel"
    """`upkeep` takes no world, and is followed by one request of upkeep.py."""
    ruleset: Name | None = None
    """For a new world. Without it, that plays the default ruleset."""
    title: Name | None = None


class Signed(Model):
    id: Name
    by: Name | None = None
    reason: Remark | None = None
    preview: bool = False
    """Answer with what would happen, and change nothing. Of commands, only a change of settings
    or of ruleset can be previewed."""


class Command(Signed):
    type: Literal["command"]
    steps: Annotated[list[AnyStep], Field(min_length=1, max_length=limits.STEPS)]
    origin: Literal["table", "gm", "player"] = "table"
    """`gm` is the GM's own action, which needs no approval but a death's. `player` may not
    overrule anything, and answers only rolls."""
    receipts: Annotated[list[Name | None], Field(max_length=limits.STEPS)] = []
    """One for each step. A step is skipped if an earlier command of the world had its receipt."""
    joins: Name | None = None
    """Commands with the same value here, close together, are one action in history and undo."""


class BaseRevision(Signed):
    seq: Seq


class Undo(BaseRevision):
    type: Literal["undo"]


class Redo(BaseRevision):
    type: Literal["redo"]


class ReplaceRoll(BaseRevision):
    type: Literal["replace_roll"]
    who: Name
    roll: Name
    """The roll's `key`."""
    faces: Faces


class Recast(BaseRevision):
    """Turns an entry's blows into corrections of the number, or back."""

    type: Literal["recast"]
    into: Literal["correction", "blow"]
    who: Name | None = None


class Withdraw(BaseRevision):
    """Takes an action back for just these creatures, and restores it for any others."""

    type: Literal["withdraw"]
    who: Annotated[list[Name], Field(max_length=limits.CREATURES)]


class SourcesQuery(Model):
    """The recent actions that have a report with one of these as its `source`."""

    type: Literal["sources"]
    id: Name
    sources: Annotated[list[Name], Field(max_length=limits.STEPS)]


class HistoryQuery(Model):
    type: Literal["history"]
    id: Name
    who: Name | None = None
    before: Seq | None = None
    limit: Annotated[int, Field(ge=1, le=limits.HISTORY_PAGE)] = 50


class OddsQuery(Model):
    """The odds of these creatures, with the healers present."""

    type: Literal["odds"]
    id: Name
    who: Annotated[list[Name], Field(min_length=1, max_length=50)]
    plan: bool = True
    """False saves the work of a plan, and leaves `assignment` empty."""


class RecoveryQuery(Model):
    type: Literal["recovery"]
    id: Name
    plans: RestPlans


class OutcomeQuery(Model):
    """What one entry did, such as the world's `last_downtime`."""

    type: Literal["outcome"]
    id: Name
    seq: Seq


class ScenarioQuery(Model):
    """One creature's history as a scenario file."""

    type: Literal["scenario"]
    id: Name
    who: Name


class RulesetQuery(Model):
    """What the world would play by, were it to change to this ruleset."""

    type: Literal["ruleset"]
    id: Name
    ruleset: Name


class DeadlinessQuery(Model):
    """How the party fares now, and how it would under this ruleset and these options."""

    type: Literal["deadliness"]
    id: Name
    ruleset: Name
    options: Options
    """Any that are left out are as in the book."""
    sheets: Annotated[dict[Name, Values], Field(max_length=limits.CREATURES)] = {}
    """The characters' sheets for a ruleset that is not in play, where the table can read them."""


class ReadHouseRules(Model):
    """Checks a house-rules file, and applies nothing."""

    type: Literal["read_house_rules"]
    id: Name
    file: Annotated[bytes, WithJsonSchema({"tsType": "Uint8Array"})]


class WriteHouseRules(Model):
    type: Literal["write_house_rules"]
    id: Name
    ruleset: Name
    options: Options
    name: str = ""
    description: str = ""


class LastInjuriesQuery(Model):
    """The option `injuries` as it last was while on, so that turning it off loses no table."""

    type: Literal["last_injuries"]
    id: Name


class Ping(Model):
    type: Literal["ping"]
    id: Name


Change = Command | Undo | Redo | ReplaceRoll | Recast | Withdraw
Forecast = OddsQuery | RecoveryQuery | DeadlinessQuery | ReadHouseRules | WriteHouseRules
"""Queries that may be slow, and so are answered by the process that works out the odds."""
Request = Annotated[
    Change
    | Forecast
    | HistoryQuery
    | OutcomeQuery
    | SourcesQuery
    | ScenarioQuery
    | RulesetQuery
    | LastInjuriesQuery
    | Ping,
    Field(discriminator="type"),
]
