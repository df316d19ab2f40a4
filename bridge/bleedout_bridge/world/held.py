"""Time that waits for the GM: rounds held back from creatures, and the offer of downtime."""

from collections.abc import Mapping
from typing import Any

from bleedout_bridge.world.draft import Draft

DOWNTIME_SECONDS = 8 * 3600
AMOUNTS = ("held_rounds", "downtime_offer")
"""In an entry's `reversal` these are amounts to add, where the others are values to set."""


def spend_rounds(draft: Draft, rounds: Mapping[str, int]) -> None:
    """An undo holds them again, beside any that have been held since."""
    if not rounds:
        return
    draft.change_state(held_rounds=draft.state.held_with(_negated(rounds)))
    earlier, _ = draft.reversal.get("held_rounds", ({}, {}))
    spent = earlier | {who: earlier.get(who, 0) + count for who, count in rounds.items()}
    draft.reversal["held_rounds"] = (spent, _negated(spent))


def offer_downtime(draft: Draft, seconds: int) -> None:
    """Adds to the offer, or takes from it."""
    offer = draft.state.downtime_offer + seconds
    draft.change_state(downtime_offer=offer if offer >= DOWNTIME_SECONDS else 0)


def offer_again_on_undo(draft: Draft, seconds: int) -> None:
    """An undo leaves the calendar where it is, so those days are there to be rested anew."""
    earlier, _ = draft.reversal.get("downtime_offer", (0, 0))
    draft.reversal["downtime_offer"] = (earlier + seconds, -earlier - seconds)


def take_back(draft: Draft, seconds: int) -> None:
    """World time was set back, so that much of a jump never happened."""
    rounds = dict.fromkeys(draft.state.held_rounds, seconds // draft.ruleset.round_seconds)
    draft.change_state(held_rounds=draft.state.held_with(_negated(rounds)))
    offer_downtime(draft, -seconds)


def restore(draft: Draft, values: Mapping[str, Any]) -> None:
    """Takes one side of an entry's `reversal`."""
    draft.change_state(held_rounds=draft.state.held_with(values.get("held_rounds", {})))
    offer_downtime(draft, values.get("downtime_offer", 0))


def _negated(rounds: Mapping[str, int]) -> dict[str, int]:
    return {who: -count for who, count in rounds.items()}
