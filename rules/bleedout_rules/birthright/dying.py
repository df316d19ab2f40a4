"""B10: dying."""

from bleedout_rules.birthright.scene import Scene
from bleedout_rules.dice import RollRequest
from bleedout_rules.events import Roll

COUNT = RollRequest("dying", "1d6")


def begin(scene: Scene, rule: str, kind: str, save: Roll, **facts: int) -> None:
    """`rule`, `kind` and `facts` tell of the failed save that led here."""
    rounds = scene.dice.roll(COUNT)
    scene.creature.dying_turns = rounds.total
    scene.tell(rule, kind, save, **facts)
    scene.note("B10", "dying_count", rounds, count=rounds.total)


def start_turns(scene: Scene, turns: int) -> None:
    creature = scene.creature
    creature.dying_turns -= turns
    if not creature.dying_turns:
        creature.dead = True
        scene.tell("B10", "time_ran_out")
