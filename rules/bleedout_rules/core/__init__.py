"""What a ruleset is built from. The manual's "Adding a ruleset" shows these in use."""

from bleedout_rules.core.conditions import stock_conditions
from bleedout_rules.core.context import Refusal, StepContext
from bleedout_rules.core.creature import BaseCreature, ConditionSource
from bleedout_rules.core.dice import Dice, RollRequest
from bleedout_rules.core.events import Event, Phrase, Roll
from bleedout_rules.core.forms import Form
from bleedout_rules.core.manifest import Condition, Display
from bleedout_rules.core.model import Input, InvalidInput, Model
from bleedout_rules.core.override import OverrideHandler, Pools
from bleedout_rules.core.ruleset import Ruleset, Treatment, Urgency
from bleedout_rules.core.sheet import BaseSheet
from bleedout_rules.core.status import Deadline, Healer, Reason, View
from bleedout_rules.core.steps import Advance, Correct, Damage, Rest, Restore, Rule, Step

__all__ = [
    "Advance",
    "BaseCreature",
    "BaseSheet",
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
    "Treatment",
    "Urgency",
    "View",
    "stock_conditions",
]
