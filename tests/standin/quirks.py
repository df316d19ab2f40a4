"""Where Foundry's documentation is silent. The defaults are the likelier behaviour."""

from dataclasses import dataclass


@dataclass
class Quirks:
    # A combat's `updateWorldTime` arrives before its `updateCombat`, not after.
    time_first: bool = False
    # Going back a turn or a round takes world time back with it.
    rewind_moves_time: bool = True
    # When initiative changes, the corrected `turn` comes as an `updateCombat`, not silently.
    reorder_updates_combat: bool = False
    # An operation's custom options reach the other clients.
    options_travel: bool = True
    # A user counts as gone when any of their tabs closes, not only the last.
    any_tab_disconnects: bool = False
    # On v14, an effect made from a status gets `showIcon: 2`.
    status_sets_show_icon: bool = True
