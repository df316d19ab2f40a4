"""Builds a ruleset's manifest from its models and its declarations."""

from importlib.resources import files
from typing import TYPE_CHECKING, Any, get_args

from .forms import Labels, form_of, hint_of
from .injuries.by_hand import INJURY_RULES
from .manifest import Display, Manifest, PresetSummary, Resting, RulesetSummary, StepForm
from .presets import MINIONS
from .steps import Rule
from .words import Words, common_words

if TYPE_CHECKING:
    from .ruleset import Ruleset

ICONS = "modules/bleedout/icons"
COMMON_ROLES = {
    "damaged": "blow",
    "damage_absorbed": "blow",
    "injuries_need_rest": "rest_obstacle",
    "joined": "untold",
    "planned_active": "rest_summary",
    "planned_complete": "rest_summary",
    "rest_without_carer": "rest_obstacle",
    "sheet_changed": "untold",
}
NO_FORM = ("override", "sheet", "options", *INJURY_RULES)


def summarise(ruleset: "Ruleset[Any]") -> RulesetSummary:
    """Every ruleset is summarised at start-up, so this does without the slower manifest."""
    words = _first_labels(ruleset).words
    say = Words(lambda: common_words() | words).say
    presets = [
        PresetSummary(
            **dict(each), title=say(f"preset.{each.name}"), about=say(f"about.preset.{each.name}")
        )
        for each in ruleset.presets
    ]
    title, about = say(f"ruleset.{ruleset.name}"), words.get(f"about.{ruleset.name}", "")
    return RulesetSummary(name=ruleset.name, title=title, about=about, presets=presets)


def describe(ruleset: "Ruleset[Any]") -> Manifest:
    labels = _first_labels(ruleset)
    if "dead" not in ruleset.conditions:
        raise ValueError("A ruleset's conditions must include 'dead'.")
    sheet = ruleset.sheet_model.model_fields
    steps = _steps(ruleset, labels)
    rest = ruleset.rules["rest"].fields.model_fields
    activities = get_args(rest["activity"].annotation) if "activity" in rest else ["rest"]
    switches = ("conditions", "injuries", *ruleset.display.flags)
    changing = [name for name in ruleset.view_model.model_fields if name not in switches]
    for name in changing:
        labels.need("change", name, "{} {from} → {to}")
    for name in ruleset.conditions:
        labels.need("condition", name)
    if ruleset.magic.ritual:
        labels.need("card", ruleset.magic.ritual)
    return Manifest(
        name=ruleset.name,
        sheet=form_of(ruleset.sheet_model, "sheet", "sheet", labels, blank=True),
        from_actor=dict(ruleset.from_actor),
        checks={"fortitude": "fort", **ruleset.from_actor, **ruleset.checks},
        mirrors=dict(ruleset.mirrors),
        undamaged=list(ruleset.undamaged),
        scores=[name for name, info in sheet.items() if hint_of(info).score],
        unskilled={name: info.default for name, info in sheet.items() if hint_of(info).prefill},
        options=form_of(ruleset.options_model, "option", "options", labels),
        presets=ruleset.presets,
        minions=None if ruleset.presets[0].minions is None else MINIONS,
        default_options=ruleset.options_model().model_dump(mode="json", exclude={"injuries"}),
        pools=form_of(ruleset.override_handler.pools, "pool", "override", labels, blank=True),
        steps=steps,
        conditions={
            name: condition.but(icon=_icon_path(ruleset, condition.icon))
            for name, condition in ruleset.conditions.items()
        },
        view=[*changing, *ruleset.display.flags],
        display=_display(ruleset, labels),
        resting=Resting(
            activities=list(ruleset.activities or activities),
            carers="carer" in rest,
            choices=[each for each in steps["rest"].fields if hint_of(rest[each.name]).in_plan],
        ),
        magic=ruleset.magic.steps,
        event_roles=COMMON_ROLES | dict(ruleset.event_roles),
        words=labels.words,
    )


def _first_labels(ruleset: "Ruleset[Any]") -> Labels:
    """With those of the ruleset itself and of its presets."""
    labels = Labels(ruleset.own_words, common_words())
    labels.need("ruleset", ruleset.name)
    for preset in ruleset.presets:
        labels.need("preset", preset.name)
        labels.need("about.preset", preset.name, labels.words.get(f"about.{ruleset.name}", "{}"))
    return labels


def _steps(ruleset: "Ruleset[Any]", labels: Labels) -> dict[str, StepForm]:
    steps = {}
    for name, rule in ruleset.rules.items():
        labels.need("step", name)
        fields = [] if name in NO_FORM else form_of(rule.fields, "field", name, labels)
        traits = {trait: getattr(rule, trait) for trait in Rule._field_defaults}
        steps[name] = StepForm(fields=fields, **traits)
    return steps


def _display(ruleset: "Ruleset[Any]", labels: Labels) -> Display:
    display = ruleset.display.model_dump()
    for bar in ruleset.display.bars:
        labels.need("short", bar.value)
        labels.need("pool", bar.value)
    for name in ruleset.display.flags:
        labels.need("flag", name)
    for name in ruleset.display.figures:
        labels.need("figure", name, "{} {amount}")
    for name, level in display["levels"]["levels"].items() if display["levels"] else ():
        labels.need(display["levels"]["field"], name)
        if level["token"]:
            level["token"]["icon"] = _icon_path(ruleset, level["token"]["icon"])
    return Display.model_validate(display)


def _icon_path(ruleset: "Ruleset[Any]", icon: str) -> str:
    """A plug-in's icons have a folder of their own, so that they cannot replace another's."""
    if "/" in icon:
        return icon
    if icon not in ruleset.icons and not (files(__package__) / "icons" / icon).is_file():
        raise FileNotFoundError(f"There is no {icon} in its icons folder.")
    is_own = ruleset.is_plug_in and icon in ruleset.icons
    return f"{ICONS}/{ruleset.name}/{icon}" if is_own else f"{ICONS}/{icon}"
