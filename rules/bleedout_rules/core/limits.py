"""Every limit of the rules, well above real play, and the field types that enforce them."""

from typing import Annotated

from pydantic import Field

POINTS = 1_000_000
SCORE = 1_000
ROUNDS = 1_000_000_000
DAYS = 3_660
HOURS = DAYS * 24
OPEN_WOUNDS = 200
DAMAGED_STATS = 20
NAME_LENGTH = 200
REASON_LENGTH = 1_000
FACES_IN_A_ROLL = 100
SPELL_LEVEL = 100
INJURIES = 500
"""In the table, and on one creature."""
INJURY_TEXT_LENGTH = 2_000
INJURY_WEIGHT = 1_000
INJURY_TYPES = 20
INJURY_CONDITIONS = 10
INJURY_TRIGGERS = 10
KEYWORD_LENGTH = 40
"""Of a damage type or a game system's condition in the injury table."""
SPEED_FACTOR = 10
DIE_SIDES = INJURIES * INJURY_WEIGHT
ODDS_PLAYS = 100_000
"""Steps played to work out one creature's odds."""
ODDS_STATES = 25_000
"""Different states met on the way."""
ODDS_SUMS = 5_000_000
"""Probabilities added up on the way."""
IDENTIFIER = r"^[a-z][a-z0-9_]{0,39}$"
"""The name of a ruleset or a preset."""

Points = Annotated[int, Field(ge=0, le=POINTS)]
SomePoints = Annotated[int, Field(ge=1, le=POINTS)]
SignedPoints = Annotated[int, Field(ge=-POINTS, le=POINTS)]
Score = Annotated[int, Field(ge=0, le=SCORE)]
Name = Annotated[str, Field(min_length=1, max_length=NAME_LENGTH)]
Bonus = Annotated[int, Field(ge=-SCORE, le=SCORE)]
