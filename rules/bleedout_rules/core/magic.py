"""What a ruleset says of magic: its healing, stabilising, raising of the dead and regeneration."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any, Generic, Literal

from pydantic import create_model

from . import limits
from .context import CreatureT, Refusal, StepContext
from .creature import Casting
from .forms import Form
from .happenings import FromCasting
from .manifest import MagicSteps
from .model import OMIT_EMPTY, OMIT_NONE, Fields
from .override import Override
from .steps import Step

if TYPE_CHECKING:
    from .ruleset import Ruleset

REMEMBERED_CASTINGS = 8


class RaiseDead(Step):
    result: Literal["one_hp", "whole"] = "one_hp"
    amount: limits.SomePoints | None = None
    """Hit points to have, in place of those that the result gives."""


class Magic(Generic[CreatureT]):
    """A ruleset may replace the attributes, and the five methods that follow `__init__`."""

    healing: Sequence[str] = ("restore",)
    """The steps that heal. Each has an `amount`."""
    stabilising: str | None = None
    """The step for an item that stabilises with no roll. It must need no field."""
    ritual: str | None = None
    """The one of `healing` that casts a spell slowly, for more effect. It lets that time pass,
    unless its field `at_once` is true, as it is for a combatant or while clocks are paused."""
    rule = "Common"
    """The rule that raising the dead and regeneration cite."""

    def __init__(self, ruleset: "Ruleset[CreatureT]") -> None:
        self.ruleset = ruleset

    def close_wounds(self, context: StepContext[CreatureT], points: int) -> None:
        """For a regenerating creature that has been healed by `points`, or is at its maximum."""
        if self.ruleset.is_at_risk(context.creature):
            step = Override(do="override", fate="stabilise")
            self.ruleset.override_handler(context, step).stabilise()

    def bring_back(self, creature: CreatureT) -> None:
        """Takes away whatever would kill it again or put it at risk, now that it has hit points."""

    def make_whole(self, creature: CreatureT) -> None:
        """Heals all else that a creature raised whole should be rid of."""

    def can_prolong(self, creature: CreatureT) -> bool:
        """Whether a spell that is cast on it now may be made a ritual afterwards."""
        return True

    def spell_level(self, step: Step) -> int | None:
        """For one of `healing`: the level of its spell, if it says. That level mends injuries."""
        return getattr(step, "level", None)

    @property
    def steps(self) -> MagicSteps:
        return MagicSteps(
            healing=list(self.healing), stabilising=self.stabilising, ritual=self.ritual
        )

    def raise_dead(self, context: StepContext[CreatureT], step: RaiseDead) -> None:
        creature, is_whole = context.creature, step.result == "whole"
        if not creature.dead:
            raise Refusal("Common", "refused_not_dead")
        creature.dead = False
        creature.hp = min(step.amount or (creature.max_hp if is_whole else 1), creature.max_hp)
        self.bring_back(creature)
        if is_whole:
            self.make_whole(creature)
        context.tell(self.rule, "raised", count=creature.hp)

    def regenerate(self, context: StepContext[CreatureT], step: Step, was_marked: bool) -> None:
        """Follows each step of a regenerating creature. Being given the mark counts as healing."""
        creature, points = context.creature, 0
        if step.do in self.healing:
            points = getattr(step, "amount", None) or 0
        elif was_marked:
            return
        if creature.dead or not (points or creature.hp == creature.max_hp):
            return
        before = creature.copy()
        self.close_wounds(context, points)
        if creature != before:
            context.tell(self.rule, "regenerated")

    def of_casting(self, steps: list[Fields], happening: FromCasting) -> list[Fields]:
        """Names the happening's casting in those of its steps that take one."""
        if happening.casting is None:
            return steps
        named = {"casting": happening.casting, "once": happening.once}
        return [step | named if self.takes_casting(step["do"]) else step for step in steps]

    def takes_casting(self, do: str) -> bool:
        return do in self.healing or do == self.stabilising

    def remember_casting(self, creature: CreatureT, step: Any) -> Any:
        """Returns what is left to do of a step whose casting the creature may have had already."""
        if step.casting is None:
            return step
        earlier = next((each for each in creature.castings if each.id == step.casting), None)
        is_ritual, rest = step.do == self.ritual, step
        if earlier and (earlier.once or step.once):
            if not (is_ritual and earlier.can_prolong):
                raise Refusal("Common", "refused_already_applied")
            rest = step.but(amount=0)
        could_prolong = earlier is None or earlier.can_prolong
        can_prolong = could_prolong and not is_ritual and self.can_prolong(creature)
        others = [each for each in creature.castings if each is not earlier]
        latest = Casting(step.casting, step.once, can_prolong)
        creature.castings = (*others, latest)[-REMEMBERED_CASTINGS:]
        return rest


def with_casting(step: type[Step]) -> type[Step]:
    """Adds the fields of `FromCasting`, by which one casting is known when it comes again."""
    hidden = Form(hidden=True)
    casting: Any = Annotated[limits.Name | None, OMIT_NONE, hidden]
    once: Any = Annotated[bool, OMIT_EMPTY, hidden]
    return create_model(step.__name__, __base__=step, casting=(casting, None), once=(once, False))
