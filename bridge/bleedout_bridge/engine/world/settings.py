"""A world's settings, options and ruleset."""

from collections.abc import Iterable, Mapping
from typing import Any

from bleedout_bridge.protocol.steps import RulesetStep, SettingsStep
from bleedout_rules import RULESETS
from bleedout_rules.core import Event

from ..creature.draft import as_fact, table_event
from ..creature.waiting import limited_to
from ..storage.world_moves import SetOptions, SetRuleset, SetSettings
from .draft import Draft
from .injuries import set_injury_table


async def change_settings(draft: Draft, step: SettingsStep) -> None:
    chosen: dict[Any, Any] = step.model_dump(exclude={"do", "options"}, exclude_none=True)
    old = draft.state.settings
    if changed := {name: value for name, value in chosen.items() if getattr(old, name) != value}:
        for name, value in changed.items():
            draft.note(table_event(f"set_{name}_{as_fact(value)}"))
        draft.move_world(SetSettings(values=changed))
    await release_all_waits(draft)
    await change_options(draft, step.options)


async def release_all_waits(draft: Draft) -> None:
    await release_waits(draft, [who for who, _ in draft.active()])


async def release_waits(draft: Draft, creatures: Iterable[str]) -> None:
    """Plays on past each prompt that the settings or the creature's marks no longer call for."""
    for who in creatures:
        record = draft.record(who)
        if record and record.queue:
            release = draft.move(who, {"do": "release"})
            if any(limited_to(queued, release) != queued for queued in record.queue):
                await draft.play(who, release)


async def change_options(draft: Draft, options: Mapping[str, Any]) -> None:
    old = draft.state.options
    new = draft.ruleset.parse_options({**old, **options})
    if "injuries" in options:
        set_injury_table(draft, new["injuries"])
        new["injuries"] = None
    changed = {name: value for name, value in new.items() if old[name] != value}
    if not changed:
        return
    for name, value in changed.items():
        draft.note(_option_event(name, value))
    everyone = [who for who, _ in draft.in_play()]
    move = SetOptions(values=changed, seed=draft.seed, approval=draft.gms_approval)
    copy_for = draft.share(move, everyone)
    for who in everyone:
        await draft.play(who, copy_for(who))


def _option_event(name: str, value: Any) -> Event:
    told = ", ".join(map(as_fact, value)) if isinstance(value, list | tuple) else as_fact(value)
    return table_event("option_set", option=name, value=told)


async def change_ruleset(draft: Draft, step: RulesetStep) -> None:
    if (ruleset := RULESETS.named(step.ruleset).name) != draft.state.ruleset:
        draft.move_world(SetRuleset(ruleset=ruleset, was=draft.state.ruleset))
        draft.note(table_event("ruleset_changed", ruleset=ruleset))
        # A setting may have been switched off while these creatures were out of play.
        await release_all_waits(draft)
    if step.options is not None:
        await change_options(draft, draft.ruleset.parse_options(step.options))
