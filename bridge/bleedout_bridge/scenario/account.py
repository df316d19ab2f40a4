"""What `bleedout play` prints: an account for people, or a line of JSON for each step."""

import json
from collections.abc import Iterator

from bleedout_rules import Game

from .expectation import written
from .playing import Playthrough
from .reading import ScenarioStep

INDENT = " " * 4
RULE_WIDTH = len("Common")


def account(playthrough: Playthrough) -> Iterator[str]:
    game = playthrough.game
    words = game.ruleset.words
    yield game.ruleset.title
    yield from (INDENT + standing(game, who) for who in game.creatures)
    for step, played in playthrough.steps():
        yield ""
        yield _heading(step)
        for event in played.events:
            refused = "Refused: " if event.refused else ""
            yield f"{INDENT}{event.rule:{RULE_WIDTH}} {refused}{words.say_event(event)}"
            if event.roll:
                yield f"{INDENT}{'':{RULE_WIDTH}}   {words.say_roll(event.roll)}"
        for who in dict.fromkeys(step.checked.who or game.creatures):
            if who in game.creatures:
                yield INDENT + standing(game, who)


def json_lines(playthrough: Playthrough) -> Iterator[str]:
    game = playthrough.game
    words = game.ruleset.words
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
    view, display, words = dict(game.view(who)), game.ruleset.display, game.ruleset.words
    numbers = [f"HP {view['hp']}/{view['max_hp']}", *_figures("temporary HP", view["temp_hp"])]
    for bar in display.bars:
        if view[bar.max]:
            numbers.append(f"{words.say(f'short.{bar.value}')} {view[bar.value]}/{view[bar.max]}")
    for name in display.figures:
        numbers += _figures(name, view[name])
    if display.lasting:
        numbers += [f"{score} -{points}" for score, points in view[display.lasting].items()]
    states = [view[display.levels.field]] if display.levels else []
    states += [*(flag for flag in display.flags if view[flag]), *view["conditions"]]
    deadline = game.status(who).deadline
    parts = [
        ", ".join(numbers),
        ", ".join(dict.fromkeys(states)),
        f"injured: {', '.join(view['injuries'])}" if view["injuries"] else "",
        words.say_deadline(deadline, game.ruleset.round_seconds) if deadline else "",
    ]
    return f"{who}: {'; '.join(filter(None, parts))}"


def _figures(name: str, value: int | list[int]) -> list[str]:
    return [f"{name} {each}" for each in (value if isinstance(value, list) else [value]) if each]


def _heading(step: ScenarioStep) -> str:
    checked = step.checked
    fields = checked.step.model_dump(exclude={"do"}, exclude_unset=True)
    details = written(fields)[1:-1]
    who = "everyone" if checked.who is None else ", ".join(checked.who)
    return f"{step.number}. {checked.step.do}: {who}" + (f" ({details})" if details else "")
