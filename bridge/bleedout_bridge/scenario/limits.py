"""Every limit on a scenario, well above a campaign's history. docs/scenarios.md lists them."""

FILE_BYTES = 24 << 20
"""Room for the largest injury table, even as JSON that escapes every character."""
NAME_LENGTH = 200
DESCRIPTION_LENGTH = 2_000
NESTING = 12
VALUES = 1_000_000
"""Keys and values, counting what an alias stands for each time that it is used."""
STEPS = 100_000
CREATURES = 1_000
MOVES = 1_000_000
"""The creatures in the game at each step, summed over the steps; a day of rest is a step."""
RANDOM_ROLLS = 100_000
PATIENTS = 200
"""Creatures at risk when the odds are worked out."""
HEALERS = 20
