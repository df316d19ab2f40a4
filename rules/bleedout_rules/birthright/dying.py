"""B10: dying."""

from bleedout_rules.core import Roll, RollRequest

from .context import Context

COUNT = RollRequest("dying", "1d6")


def begin(context: Context, rule: str, kind: str, save: Roll, **facts: int) -> None:
    """`rule`, `kind` and `facts` tell of the failed save that led here."""
    rounds = context.dice.roll(COUNT)
    context.creature.dying_turns = rounds.total
    context.tell(rule, kind, save, **facts)
    context.note("B10", "dying_count", rounds, count=rounds.total)


def start_turns(context: Context, turns: int) -> None:
    creature = context.creature
    creature.dying_turns -= turns
    if not creature.dying_turns:
        creature.dead = True
        context.tell("B10", "time_ran_out")
