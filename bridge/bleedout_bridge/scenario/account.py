"""What `bleedout play` prints: an account for people, or a line of JSON for each step."""

import json
from collections.abc import Iterator

from bleedout_bridge.scenario.playing import Playthrough
from bleedout_bridge.scenario.reading import ScenarioStep
from bleedout_rules import Game, words
from bleedout_rules.core.status import BirthrightView

INDENT = " " * 4
RULE_WIDTH = len("Common")


def account(playthrough: Playthrough) -> Iterator[str]:
    game = playthrough.game
    yield words.say(f"ruleset.{game.ruleset.name}")
    yield from (INDENT + standing(game, who) for who in game.creatures)
    for step, played in playthrough.steps():
        yield ""
        yield _heading(step)
        for event in played.events:
            refused = "Refused: " if event.refused else ""
            yield f"{INDENT}{event.rule:{RULE_WIDTH}} {refused}{words.say_event(event)}"
            if event.roll:
                yield f"{INDENT}{'':{RULE_WIDTH}}   {words.say_roll(event.roll)}"
        for who in dict.fromkeys(step.move.who or game.creatures):
            if who in game.creatures:
                yield INDENT + standing(game, who)


def json_lines(playthrough: Playthrough) -> Iterator[str]:
    game = playthrough.game
    for step, played in playthrough.steps():
        events = [event.model_dump() | {"text": words.say_event(event)} for event in played.events]
        yield json.dumps(
            {
                "step": step.number,
                "refused": " ".join(event["text"] for event in events) if played.refused else None,
                "events": events,
                "creatures": {who: game.view(who).model_dump() for who in game.creatures},
            }
        )


def standing(game: Game, who: str) -> str:
    """One line on a creature: its pools, its conditions and its next deadline."""
    view = game.view(who)
    numbers = [f"HP {view.hp}/{view.max_hp}", *_unless_zero({"temporary HP": view.temp_hp})]
    if isinstance(view, BirthrightView):
        if view.max_wp:
            numbers.append(f"WP {view.wp}/{view.max_wp}")
        numbers += _unless_zero({"lethal": view.lethal, "penalty": view.penalty})
        damaged = view.ability_damage
        states = [view.wound, *(["treated"] if view.treated else []), *view.conditions]
    else:
        numbers += [f"bleeds {rate}" for rate in view.bleeds]
        damaged, states = view.stat_damage, view.conditions
    numbers += [f"{score} -{points}" for score, points in damaged.items()]
    deadline = game.status(who).deadline
    parts = [
        ", ".join(numbers),
        ", ".join(dict.fromkeys(states)),
        words.say_deadline(deadline, game.ruleset.round_seconds) if deadline else "",
    ]
    return f"{who}: {'; '.join(filter(None, parts))}"


def _unless_zero(numbers: dict[str, int]) -> list[str]:
    return [f"{name} {number}" for name, number in numbers.items() if number]


def _heading(step: ScenarioStep) -> str:
    move = step.move
    fields = move.step.model_dump(exclude={"do"}, exclude_unset=True)
    details = json.dumps(fields, ensure_ascii=False).replace('"', "")[1:-1]
    who = "everyone" if move.who is None else ", ".join(move.who)
    return f"{step.number}. {move.step.do}: {who}" + (f" ({details})" if details else "")
