"""Derives a form from a pydantic model, so that no screen has to restate one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from .manifest import FormChoice, FormField, Prefill, Value

KINDS = {
    "integer": "number",
    "number": "fraction",
    "string": "text",
    "array": "numbers",
    "boolean": "flag",
}


@dataclass(frozen=True, eq=False)
class Form:
    """Put it in a field's `Annotated` to say what its type cannot. See `FormField` for more."""

    hidden: bool = False
    value: Value = None
    """What the form starts with, if not the default."""
    blank: bool = False
    """The form starts empty, and leaving it so means the default."""
    min: int | None = None
    max: int | None = None
    clearable: bool = True
    choices: Mapping[str, Value] = field(default_factory=dict)
    """A name for each value. The form starts with the first."""
    prefill: Prefill | None = None
    needs: str | None = None
    in_hud: bool = False
    in_plan: bool = False
    """For a field of `rest`: a rest plan has it too."""
    score: bool = False
    """For a field of the sheet: a creature may lack it."""


def hint_of(info: FieldInfo) -> Form:
    return next((each for each in reversed(info.metadata) if isinstance(each, Form)), Form())


class Labels:
    """A ruleset's own words, with plain ones made up for any label that they lack."""

    def __init__(self, own: Mapping[str, str], common: Mapping[str, str]) -> None:
        self.words = dict(own)
        self._common = common

    def has(self, key: str) -> bool:
        return key in self.words or key in self._common

    def need(self, family: str, name: str, template: str = "{}") -> str:
        key = f"{family}.{name}"
        if not self.has(key):
            self.words[key] = template.replace("{}", name.replace("_", " ").capitalize())
        return key


def form_of(
    model: type[BaseModel], family: str, owner: str, labels: Labels, *, blank: bool = False
) -> list[FormField]:
    """A field's label is `form.<owner>.<name>` if there is one, and otherwise `<family>.<name>`.

    Maps and nested models are left out, and tick boxes go last.
    A `blank` form starts empty, and every field of it may be left so.
    """
    schemas = model.model_json_schema()["properties"]
    fields = []
    for name, info in model.model_fields.items():
        types = schemas[name].get("anyOf", [schemas[name]])
        if name != "do" and not hint_of(info).hidden and all(map(_fits_a_form, types)):
            own = f"form.{owner}.{name}"
            label = own if labels.has(own) else labels.need(family, name)
            fields.append(_field(name, label, info, types, labels, blank))
    return sorted(fields, key=lambda each: each.kind == "flag")


def _fits_a_form(schema: dict[str, Any]) -> bool:
    is_list_of_numbers = schema.get("items", {"type": "integer"}).get("type") == "integer"
    return schema.get("type") in (*KINDS, "null") and is_list_of_numbers


def _literals(schema: dict[str, Any]) -> list[Value]:
    return [schema["const"]] if "const" in schema else schema.get("enum", [])


def _field(
    name: str, label: str, info: FieldInfo, types: list[dict[str, Any]], labels: Labels, blank: bool
) -> FormField:
    hint = hint_of(info)
    named = hint.choices or {str(value): value for each in types for value in _literals(each)}
    choices = [
        FormChoice(name=key, value=named[key], label=labels.need(name, key)) for key in named
    ]
    typed = next((each for each in types if each["type"] != "null" and not _literals(each)), None)
    kind: Any = "choice" if hint.choices or typed is None else KINDS[typed["type"]]
    bounds = typed or {}
    is_nullable = any(each["type"] == "null" for each in types)
    default = None if info.is_required() else info.get_default(call_default_factory=True)
    is_typed_in = kind not in ("choice", "flag")
    starts_blank = is_typed_in and (blank or hint.blank)
    value: Value
    if hint.value is not None:
        value = hint.value
    elif kind == "choice" and (hint.choices or default is None):
        value = choices[0].value
    else:
        value = None if starts_blank else default
    return FormField(
        name=name,
        label=label,
        kind=kind,
        required=is_typed_in and not starts_blank and (info.is_required() or default is not None),
        value=value,
        min=bounds.get("minimum") if hint.min is None else hint.min,
        max=hint.max or bounds.get("maximum", bounds.get("maxLength")),
        choices=choices,
        clearable=blank and is_nullable and hint.clearable,
        prefill=hint.prefill,
        needs=hint.needs,
        in_hud=hint.in_hud,
    )
