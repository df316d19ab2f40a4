"""Data folders that hold what an earlier Bleedout stored."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

SAMPLES = Path(__file__).parents[1] / "bridge" / "samples"
DAMAGED_WORLDS = """
INSERT INTO worlds SELECT 101, 'road', json_set(state, '$.title', 'Old road') FROM worlds;
INSERT INTO worlds VALUES (102, 'x', '{');
CREATE TEMP TABLE torn AS SELECT * FROM entries WHERE seq = 1;
UPDATE torn SET world = 101, summary = '{';
INSERT INTO entries SELECT * FROM torn;
"""


def place(data, sample):
    data.mkdir()
    return shutil.copy(SAMPLES / sample, data / "bleedout.sqlite3")


def place_with_damaged_worlds(data):
    """Format 1, with two damaged worlds beside the sound `sample`."""
    file = place(data, "format-1.sqlite3")
    with closing(sqlite3.connect(file)) as database:
        database.executescript(DAMAGED_WORLDS)
    return file
