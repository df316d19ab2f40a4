"""How the screens show a Birthright creature, and how chat treats its events."""

from bleedout_rules.core import Display
from bleedout_rules.core.manifest import Bar, EventRole, Level, Levels, Modifier, TokenIcon


def _icon(wound: str) -> TokenIcon:
    return TokenIcon(status=f"wound-{wound}", label=f"token.{wound}", icon=f"wound-{wound}.svg")


DISPLAY = Display(
    bars=[Bar(value="wp", max="max_wp", overflow="lethal")],
    levels=Levels(
        field="wound",
        unhurt="unhurt",
        levels={
            "unhurt": Level(tone="well", quiet=True),
            "minor": Level(token=_icon("minor"), quiet=True),
            "light": Level(tone="hurt", token=_icon("light")),
            "moderate": Level(tone="hurt", token=_icon("moderate")),
            "serious": Level(tone="grave", token=_icon("serious")),
            "critical": Level(tone="grave", token=_icon("critical")),
            "dying": Level(tone="grave", token=_icon("critical")),
            "dead": Level(tone="dead"),
        },
    ),
    flags=["treated"],
    figures=["lethal", "penalty"],
    lasting="ability_damage",
    modifier=Modifier(field="penalty", abilities=["str", "dex"]),
    newsworthy=["lethal", "treated"],
)

EVENT_ROLES: dict[str, EventRole] = {
    "damaged_helpless": "blow",
    "act_failed": "action_lost",
    "act_overwhelmed": "action_lost",
    "collapsed": "action_lost",
    "exertion_overwhelmed": "action_lost",
    "exertion_stunned": "action_lost",
    "wound_reopened": "action_lost",
    "rested": "rest_summary",
    "lethal_roll_declined": "rest_obstacle",
    "lethal_roll_too_risky": "rest_obstacle",
    "rest_needs_constitution": "rest_obstacle",
    "wound_needs_complete_rest": "rest_obstacle",
    "wound_needs_rest": "rest_obstacle",
    "tending_began": "untold",
    "tending_ended": "untold",
    "wound_eased": "untold",
    "wound_worsened": "untold",
    "morale_broken": "foes_only",
    "morale_shaken": "foes_only",
}
