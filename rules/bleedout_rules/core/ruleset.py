"""The one class that a ruleset fills in, and through which everything else asks about it.

Code outside a ruleset's folder may rely on this much, and learns the rest from the manifest:

- the steps `damage` (which takes an `amount`) and those of common_rules.py;
- the fields of `View`, of `BaseSheet` and of `Pools`, and a new sheet's `current_hp` and `temp_hp`;
- the condition `dead`, and the events in `words.json` here. A death must have the event `died`.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from importlib import import_module
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Annotated, Any, Generic, final, get_type_hints

from pydantic import Field, TypeAdapter, ValidationError, create_model

from . import limits
from .common_rules import common_applicable, do_nothing, with_common_rules
from .context import CreatureT, Outcome, Refusal, StepContext
from .creature import DEATH, ConditionSource
from .describing import describe
from .dice import Dice, RollNeeded
from .dice_sources import ListedDice
from .events import Phrase, blow_facts
from .forms import hint_of
from .happening_steps import usual_steps
from .happenings import Happening
from .injuries.by_hand import Mend
from .injuries.healing import after_rest, heals_with_rest
from .injuries.table import InjuryRules
from .injuries.taking import after_blow
from .magic import Magic
from .manifest import Activity, Condition, Display, EventRole, Manifest, SystemRules
from .model import Fields, Input, InvalidInput, shared
from .override import OverrideHandler
from .parsing import SUGGESTIONS, UnknownName, parse, quote
from .presets import Preset, read_presets
from .rests import Remedy, days_in
from .status import Deadline, Healer, Reason, Status, View
from .steps import Damage, Rule, Step
from .treatment import Treatment
from .words import Words, common_words

RulesetName = Annotated[str, Field(pattern=limits.IDENTIFIER)]

IGNORED_BY_THE_DEAD = frozenset({"start_turn", "end_turn", "advance", "rest"})
WORK_ON_THE_DEAD = frozenset({"sheet", "options", "override", "raise_dead"})


class Ruleset(ABC, Generic[CreatureT]):
    """A subclass sets the first five attributes and `is_at_risk`. All else has a default."""

    name: RulesetName
    creature_type: type[CreatureT]
    """Its annotations give the models of the sheet and the options."""
    context: type[StepContext[CreatureT]]
    conditions: Mapping[str, Condition]
    rules: Mapping[str, Rule]
    """`damage`, the ruleset's own steps, and any common step that it plays in its own way."""

    round_seconds = 6
    has_saves = False
    """Whether it ever asks for a roll with `is_save`."""
    untrained_bonus: int | None = 0
    """With which a player's character treats if its sheet has no skill. None forbids that."""
    view_model: type[View] = View
    override_handler: type[OverrideHandler[CreatureT]] = OverrideHandler
    magic_type: type[Magic[CreatureT]] = Magic
    odds: type[Any] | None = None
    """A subclass of `odds.choices.Choices`, for spells, or treatments not one round long."""
    display = Display()
    event_roles: Mapping[str, EventRole] = {}
    from_actor: Mapping[str, str] = {}
    checks: Mapping[str, str] = {}
    """The actor's value on which a check is rolled, for those not named as in `from_actor`."""
    mirrors: Mapping[str, str] = {}
    undamaged: Sequence[str] = ()
    remedies: Mapping[str, Remedy] = {}
    """For each kind of event by which a rest says that it fell short, what the GM is offered."""
    activities: Sequence[Activity] = ()
    """Those that differ in downtime, if they are not the choices of `rest`'s `activity`."""
    synonyms: Mapping[str, Mapping[str, str]] = {}
    """For each field, other spellings of its values that a scenario may use."""
    demo: Sequence[Fields] = (
        {"do": "add", "who": ["Aldric", "Mira"], "sheet": {"hp": 20}, "player": True},
        {"do": "add", "who": ["Goblin 1", "Goblin 2"], "sheet": {"hp": 6}},
        {"do": "damage", "who": ["Mira", "Goblin 1"], "amount": 4},
        {"do": "damage", "who": "Aldric", "amount": 20},
    )
    """The steps of `bleedout demo`."""

    def __init__(self) -> None:
        hints = get_type_hints(self.creature_type)
        self.sheet_model: type[Input] = hints["sheet"]
        self.options_model: type[Input] = hints["options"]
        self.default_options = self.parse_options({})
        self._view_names = tuple(self.view_model.model_fields)
        self._storage = TypeAdapter(self.creature_type)
        self._new_sheet = create_model(
            "NewSheet",
            __base__=self.sheet_model,
            temp_hp=(limits.Points, 0),
            current_hp=(limits.SignedPoints | None, None),
        )
        healing = {hint_of(i).prefill: name for name, i in self.sheet_model.model_fields.items()}
        self.skill_field, self._ranks_field = healing.get("bonus"), healing.get("ranks")

        self.magic = self.magic_type(self)
        self.rules = with_common_rules(self)
        self._listed_steps = [
            do
            for do, rule in self.rules.items()
            if rule.play is not do_nothing and rule.occasion != "injury"
        ]

    # What the rules decide.

    @abstractmethod
    def is_at_risk(self, creature: CreatureT) -> bool:
        """Whether it is alive, and time alone can make it worse."""

    def quiet_rounds(self, creature: CreatureT) -> int | None:
        """The first round in which time can roll a die, or change its conditions or its needs.

        None if time alone cannot change it, for better or worse.
        """
        return 1 if self.is_at_risk(creature) else None

    def needs_rest(self, creature: CreatureT) -> bool:
        return creature.hp < creature.max_hp

    def new_creature(self, who: str, sheet: Any, options: Any, current_hp: int | None) -> CreatureT:
        hp = sheet.hp if current_hp is None else min(current_hp, sheet.hp)
        return self.creature_type(who=who, sheet=sheet, options=options, hp=hp)

    def steps_for(self, happening: Happening) -> list[Fields]:
        """The steps for something that the table saw. A rest is `sleep_step` instead."""
        return usual_steps(self, happening)

    def system_rules(self, options: Mapping[str, Any]) -> SystemRules:
        """By default, these rules replace the game system's rest and its dying."""
        return SystemRules()

    def normalise_key(self, field: str, key: str) -> str | None:
        """How the rules write this key, if `field` is a map of the view with free-text keys."""
        return None

    # What lasting injuries need to know.

    def was_harmed(self, before: CreatureT, after: CreatureT) -> bool:
        """Whether a blow did more than temporary hit points could absorb."""
        return after.hp < before.hp

    def went_down(self, before: CreatureT, after: CreatureT) -> bool:
        return before.hp > 0 >= after.hp

    def lacks_constitution(self, creature: CreatureT) -> bool:
        """Blows leave no injury on it, and rest heals none."""
        return getattr(creature.sheet, "con", 0) is None

    def days_of_rest(self, rest: Any) -> int:
        """The days of a `rest` step."""
        return getattr(rest, "days", 1)

    # What a GM sees.

    def shown(self, creature: CreatureT) -> dict[str, ConditionSource]:
        """Each condition that it shows, with its source."""
        if creature.dead:
            return {"dead": DEATH}
        return dict(sorted(creature.shown(self.context.sources(creature)).items()))

    def view_fields(self, creature: CreatureT) -> Fields:
        """Those of its view that are not simply the creature's attribute of that name."""
        return {}

    @final
    def view(self, creature: CreatureT) -> View:
        worked_out = {
            "conditions": list(self.shown(creature)),
            "injuries": [injury.name for injury in creature.injuries],
            **self.view_fields(creature),
        }
        names = (name for name in self._view_names if name not in worked_out)
        return self.view_model(**worked_out, **{name: getattr(creature, name) for name in names})

    def reasons(self, creature: CreatureT) -> dict[str, Reason]:
        return {name: creature.reason(source) for name, source in self.shown(creature).items()}

    def severity(self, creature: CreatureT) -> int:
        if creature.dead or self.is_at_risk(creature):
            return 7 if creature.dead else 6
        if creature.hp * 2 < creature.max_hp:
            return 2 if creature.hp > 0 else 4
        return int(self.needs_rest(creature))

    def deadline(self, creature: CreatureT) -> Deadline | None:
        return None

    def death_at(self, creature: CreatureT) -> int | None:
        return None

    def applicable(self, creature: CreatureT) -> dict[str, bool]:
        """For a living creature: whether each step that is sometimes pointless applies now."""
        return {}

    def hampered(self, creature: CreatureT) -> Phrase | None:
        """What it may do on its turn, unless that is anything.

        By default, the first `turn.<condition>` in its words whose condition it shows.
        """
        shown = self.shown(creature)
        return next((line for name, line in self._turn_lines if name in shown), None)

    @cached_property
    def _turn_lines(self) -> list[tuple[str, Phrase]]:
        keys = (key for key in self.manifest.words if key.startswith("turn."))
        return [(key.removeprefix("turn."), Phrase(key=key)) for key in keys]

    @final
    def steps_that_apply(self, creature: CreatureT) -> list[str]:
        """See `Status.steps`."""
        if creature.dead:
            return ["override", "raise_dead", "sheet"]
        applies = common_applicable(self, creature) | self.applicable(creature)
        if heals_with_rest(self, creature) and not self.is_at_risk(creature):
            applies["rest"] = True
        return [do for do in self._listed_steps if applies.get(do, True)]

    def status(self, creature: CreatureT) -> Status:
        skill = self.skill(creature)
        return Status(
            severity=self.severity(creature),
            at_risk=self.is_at_risk(creature),
            deadline=self.deadline(creature),
            reasons=self.reasons(creature),
            forced=creature.forced(),
            steps=self.steps_that_apply(creature),
            healer=skill if skill and self.can_work(creature) else None,
            death_at=self.death_at(creature),
            hampered=None if creature.dead else self.hampered(creature),
        )

    # Healers.

    def skill(self, creature: CreatureT) -> Healer | None:
        """By default, from the sheet's fields whose `Form` has a `prefill`."""
        bonus = getattr(creature.sheet, self.skill_field or "", None)
        if bonus is None or creature.dead:
            return None
        return Healer(bonus=bonus, ranks=getattr(creature.sheet, self._ranks_field or "", 0))

    def can_work(self, creature: CreatureT, by_self: bool = False) -> bool:
        """Whether it is fit to treat another now or, with `by_self`, itself."""
        return creature.hp > 0 and not creature.dead

    def is_available(self, creature: CreatureT, by_self: bool = False) -> bool:
        """Whether it can be given a patient: it can work now, or will when a stun has passed."""
        if self.skill(creature) is None:
            return False
        recovers = self.is_ticking(creature) and not self.is_at_risk(creature)
        return recovers or self.can_work(creature, by_self)

    def treatment(
        self, creature: CreatureT, healer: Healer, by_self: bool = False
    ) -> Treatment | None:
        """What that healer would do for it next, if anything."""
        return None

    def treatments(
        self, creature: CreatureT, healer: Healer, by_self: bool = False
    ) -> list[Treatment]:
        """All from which that healer's player may choose now. By default, only `treatment`."""
        needed = self.treatment(creature, healer, by_self=by_self)
        return [needed] if needed else []

    def leaving_step(self, creature: CreatureT) -> Step | None:
        """The step that ends an ongoing treatment, if it is having one."""
        return None

    def spoils_work(self, before: CreatureT, after: CreatureT) -> bool:
        """Whether this change to a patient makes a treatment that takes time start again."""
        return False

    # Rest.

    def rest_step(
        self,
        days: int,
        activity: str,
        carer: Healer | None,
        nights: int = 0,
        hours_slept: int = 0,
        **choices: object,
    ) -> Step | None:
        """Days of downtime, less the nights of it already slept. None if that leaves nothing.

        Those nights took `hours_slept`, for rules that count the hours of a day.
        `choices` are a rest plan's further fields. Those that `rest` does not take are left out.
        """
        fields = {"days": days - nights, "activity": activity, "carer": carer and carer.bonus}
        known = self.rules["rest"].fields.model_fields
        taken = {name: value for name, value in (fields | choices).items() if name in known}
        return self.parse_step({"do": "rest", **taken}) if days > nights else None

    def sleep_step(
        self, hours: float, is_long: bool, activity: str, carer: Healer | None, **choices: object
    ) -> Step | None:
        """What a game system's rest is worth. None if it is too brief to count."""
        days = days_in(hours)
        return self.rest_step(days, activity, carer, 0, 0, **choices) if days else None

    def plan_choices(self, given: Mapping[str, object]) -> Fields:
        """Checks a rest plan's further fields, and fills in those not given."""
        choices: Fields = {field.name: field.value for field in self.manifest.resting.choices}
        for name, value in given.items():
            if name in choices:
                choices[name] = value
            elif value is not None:
                raise UnknownName("A rest plan has no", name, ["activity", "carer", *choices])
        self.rest_step(1, "rest", None, 0, 0, **choices)
        return choices

    # The same for every ruleset.

    def is_ticking(self, creature: CreatureT) -> bool:
        return self.quiet_rounds(creature) is not None

    def create(
        self, who: str, sheet: Mapping[str, object], options: Mapping[str, object]
    ) -> CreatureT:
        """A new creature, which keeps its id and its options. Raises InvalidInput."""
        chosen = shared(parse(self.options_model, options, "the list of options"))
        fields = parse(self._new_sheet, sheet, "the sheet").model_dump()
        temp_hp, current_hp = fields.pop("temp_hp"), fields.pop("current_hp")
        creature = self.new_creature(who, self.sheet_model(**fields), chosen, current_hp)
        creature.temp_hp = temp_hp
        if not 1 <= len(who) <= limits.NAME_LENGTH:
            raise InvalidInput(
                f"A creature's id must have 1 to {limits.NAME_LENGTH} characters, not {len(who):,}."
            )
        context = self.context(creature, ListedDice(()))
        context.tell("Common", "joined")
        return context.creature

    def sheet(self, creature: CreatureT) -> Fields:
        """Its sheet as it stands, with defaults filled in."""
        return creature.sheet.model_dump()

    def parse_step(self, fields: Mapping[str, object]) -> Step:
        """Checks a step's fields, without `who` and `dice`. Raises InvalidInput."""
        if "do" not in fields:
            has = ", ".join(map(quote, list(fields)[:SUGGESTIONS])) or "nothing else"
            raise InvalidInput(f"A step needs 'do', such as 'do: damage'. This one has {has}.")
        do = fields["do"]
        if not isinstance(do, str) or do not in self.rules:
            raise UnknownName(f"{self.title} has no step", do, self.rules, ("do",))
        return parse(self.rules[do].fields, fields, do)

    def parse_options(self, fields: Mapping[str, object]) -> Fields:
        """Every option, with defaults filled in. Raises InvalidInput."""
        return parse(self.options_model, fields, "the list of options").model_dump()

    def apply(
        self, creature: CreatureT, step: Step, dice: Dice, injuries: InjuryRules | None = None
    ) -> Outcome[CreatureT]:
        """Plays one step on a copy. What `dice` raises passes through, with `so_far` filled in.

        `injuries` stands in for that option, for a caller whose creatures do not hold it.
        """
        context = self.context(creature, dice)
        context.injury_rules = injuries or context.injury_rules
        try:
            self.play(context, step)
        except Refusal as refusal:
            return Outcome(creature, (refusal.event(creature.who),), refused=True)
        except RollNeeded as needed:
            needed.so_far = Outcome(context.creature, tuple(context.events))
            raise
        return Outcome(context.creature, tuple(context.events), False, context.stopped_on_day)

    def play(self, context: StepContext[CreatureT], step: Step) -> None:
        """Plays a step to its end. Raises Refusal."""
        if context.creature.dead and step.do not in WORK_ON_THE_DEAD and not step.on_the_dead:
            if step.do in IGNORED_BY_THE_DEAD or (isinstance(step, Mend) and step.if_any):
                return
            raise Refusal("Common", "refused_dead")
        # Injuries change nothing that the odds read, so a silent context leaves them out.
        injuries = None if context.silent else context.injury_rules
        before = context.creature.copy() if injuries else context.creature
        if "casting" in step.model_fields_set:
            step = self.magic.remember_casting(context.creature, step)
        if not context.silent and isinstance(step, Damage):
            context.step_facts = blow_facts(step.type, step.critical)
        was_marked = context.creature.sheet.regenerates
        self.rules[step.do].play(context, step)
        if context.creature.sheet.regenerates:
            self.magic.regenerate(context, step, was_marked)
        context.conclude()
        if injuries and isinstance(step, Damage):
            after_blow(self, context, injuries, before, step)
        elif step.do == "rest" and context.creature.injuries and not context.silent:
            after_rest(self, context, step)

    def dump(self, creature: CreatureT) -> Fields:
        """Its whole state as JSON data."""
        data: Fields = self._storage.dump_python(creature, mode="json", exclude_defaults=True)
        return data

    def load(self, data: Mapping[str, Any]) -> CreatureT:
        try:
            creature = self._storage.validate_python(data)
        except ValidationError as error:
            fault = error.errors()[0]
            place = ".".join(map(str, fault["loc"]))
            raise InvalidInput(
                f"This is no stored {self.title} creature: {quote(place)}: {fault['msg']}."
            ) from None
        creature.options = shared(creature.options)
        return creature

    @cached_property
    def manifest(self) -> Manifest:
        return describe(self)

    @cached_property
    def presets(self) -> list[Preset]:
        """Raises InvalidInput if one has options that these rules do not take."""
        file = self._folder / "presets.json"
        listed = file.read_text("utf-8-sig") if file.is_file() else "{}"
        presets = read_presets(listed, self.default_options)
        for preset in presets:
            parse(self.options_model, preset.options, f"the preset {preset.name}")
        return presets

    @cached_property
    def words(self) -> Words:
        return Words(lambda: common_words() | self.manifest.words)

    @property
    def title(self) -> str:
        return self.words.say(f"ruleset.{self.name}")

    @property
    def is_plug_in(self) -> bool:
        return not type(self).__module__.startswith("bleedout_rules.")

    @property
    def own_words(self) -> dict[str, str]:
        return TypeAdapter(dict[str, str]).validate_json((self._folder / "words.json").read_bytes())

    @property
    def icons(self) -> dict[str, Traversable]:
        folder = self._folder / "icons"
        return {i.name: i for i in folder.iterdir() if i.is_file()} if folder.is_dir() else {}

    @property
    def _folder(self) -> Traversable:
        package = import_module(type(self).__module__).__package__
        if not package:
            raise TypeError("A ruleset must be in a package, beside its words.json.")
        return files(package)
