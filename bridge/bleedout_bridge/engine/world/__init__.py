"""A world: its creatures, clocks and journal, changed one whole command at a time."""
