"""A world's settings, options and ruleset, and taking a change of them back."""

from collections.abc import Iterable, Mapping
from typing import Any

from bleedout_bridge.creature.case import Case, table_event
from bleedout_bridge.creature.dice import MoveDice
from bleedout_bridge.creature.record import Move, Record
from bleedout_bridge.protocol.replies import Settings
from bleedout_bridge.world.draft import Draft
from bleedout_rules.ruleset import RulesetName

OPTION = "option:"


async def change_settings(
    draft: Draft, settings: Mapping[str, Any], options: Mapping[str, Any]
) -> None:
    for name, value in settings.items():
        if (before := getattr(draft.state.settings, name)) != value:
            _remember(draft, name, before, value)
            draft.note(table_event(f"set_{name}_{str(value).lower()}"))
    draft.change_state(settings=draft.state.settings.model_copy(update=settings))

    old = draft.state.options
    new = draft.ruleset.parse_options({**old, **options})
    if new == old:
        return
    for name, value in new.items():
        if old[name] != value:
            _remember(draft, OPTION + name, old[name], value)
            draft.note(table_event("option_set", option=name, value=str(value).lower()))
    by_ruleset = draft.state.options_by_ruleset | {draft.state.ruleset: new}
    draft.change_state(options_by_ruleset=by_ruleset)
    await share_options(draft, [who for who, _ in draft.in_play()])


async def share_options(draft: Draft, creatures: Iterable[str]) -> None:
    """Each creature keeps the options in its own state, so that its timeline replays alone."""
    step = {"do": "options", "options": draft.state.options}
    for who in creatures:
        record, move = draft.record(who), draft.move(who, step, by_gm=True)
        if record and record.profile.present and _lacks_options(draft, who, record, move):
            await draft.play(who, move)
        await draft.pace.breathe()


def _lacks_options(draft: Draft, who: str, record: Record, move: Move) -> bool:
    if waiting := [queued.step for queued in record.queue if queued.do == "options"]:
        return waiting[-1] != move.step
    trial = Case(draft.ruleset, who, record)
    trial.apply(draft.ruleset.parse_step(move.step), MoveDice(who, move))
    return bool(trial.record.creature != record.creature)


def change_ruleset(draft: Draft, ruleset: RulesetName) -> None:
    if ruleset != draft.state.ruleset:
        _remember(draft, "ruleset", draft.state.ruleset, ruleset)
        draft.change_state(ruleset=ruleset, held_rounds={})
        draft.note(table_event("ruleset_changed", ruleset=ruleset))


async def restore(draft: Draft, values: Mapping[str, Any]) -> None:
    """Sets values from one side of an entry's `reversal`."""
    await change_settings(
        draft,
        {name: value for name, value in values.items() if name in Settings.model_fields},
        {name.removeprefix(OPTION): v for name, v in values.items() if name.startswith(OPTION)},
    )
    if "ruleset" in values:
        change_ruleset(draft, values["ruleset"])


def _remember(draft: Draft, name: str, before: object, after: object) -> None:
    draft.reversal[name] = (draft.reversal.get(name, (before,))[0], after)
