"""Conditions that many games have, for a ruleset to choose from. Only `dead` is required."""

from .manifest import Condition

STOCK = {
    "helpless": Condition(icon="helpless.svg", is_mark=True),
    "prone": Condition(icon="icons/svg/falling.svg", ended_by="stand"),
    "staggered": Condition(icon="staggered.svg"),
    "stunned": Condition(icon="icons/svg/daze.svg", statuses=["stun"], stops_healer=True),
    "unconscious": Condition(
        icon="icons/svg/unconscious.svg", weight="disabling", stops_healer=True
    ),
    "bleeding": Condition(
        icon="icons/svg/blood.svg", statuses=["bleed"], tone="grave", weight="vital"
    ),
    "stable": Condition(icon="stable.svg", tone="well", weight="vital", fate="stabilise"),
    "dying": Condition(icon="dying.svg", tone="grave", weight="vital", urgent=True),
    "dead": Condition(
        icon="icons/svg/skull.svg", tone="dead", weight="vital", fate="kill", stops_healer=True
    ),
}


def stock_conditions(*names: str) -> dict[str, Condition]:
    return {name: STOCK[name] for name in sorted(names, key=list(STOCK).index)}
