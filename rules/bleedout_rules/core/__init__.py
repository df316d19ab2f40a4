"""What a ruleset is built from. The manual's "Adding a ruleset" shows these in use."""

from .conditions import stock_conditions
from .context import Refusal, StepContext
from .creature import BaseCreature, ConditionSource
from .dice import Dice, RollRequest
from .events import Event, Phrase, Roll
from .forms import Form
from .magic import Magic
from .manifest import Condition, Display, SystemRules
from .model import Input, InvalidInput, Model
from .override import OverrideHandler, Pools
from .ruleset import Ruleset
from .sheet import BaseOptions, BaseSheet
from .status import Deadline, Healer, Reason, View
from .steps import Advance, BleedingDamage, Correct, Damage, Rest, Restore, Rule, Step
from .treatment import Treatment, Urgency

__all__ = [
    "Advance",
    "BaseCreature",
    "BaseOptions",
    "BaseSheet",
    "BleedingDamage",
    "Condition",
    "ConditionSource",
    "Correct",
    "Damage",
    "Deadline",
    "Dice",
    "Display",
    "Event",
    "Form",
    "Healer",
    "Input",
    "InvalidInput",
    "Magic",
    "Model",
    "OverrideHandler",
    "Phrase",
    "Pools",
    "Reason",
    "Refusal",
    "Rest",
    "Restore",
    "Roll",
    "RollRequest",
    "Rule",
    "Ruleset",
    "Step",
    "StepContext",
    "SystemRules",
    "Treatment",
    "Urgency",
    "View",
    "stock_conditions",
]
