"""Opens data of format 1 by turning it into format 2.

Format 1 kept held time in the world's state, and each entry's changes to the world as a
`reversal`: a map of names to their values before and after. It also stored every result,
and did not compress records. Nothing is played again, so every
creature stays exactly as it was.
"""

import json
import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from bleedout_bridge.engine.creature.record import decode_record
from bleedout_bridge.engine.creature.time import needs_hold
from bleedout_bridge.engine.storage.journal import SCHEMA, Journal, transaction
from bleedout_bridge.engine.storage.rows import compress
from bleedout_bridge.engine.storage.world_moves import (
    ChangeOffer,
    EditMove,
    SetOptions,
    SetRuleset,
    SetSettings,
    WorldMove,
)
from bleedout_bridge.engine.world.actions import ALL_KINDS, Action
from bleedout_bridge.engine.world.state import STATE_KINDS, WorldState
from bleedout_bridge.protocol.replies import Settings
from bleedout_rules import RULESETS
from bleedout_rules.core import Ruleset
from bleedout_rules.core.parsing import quote
from bleedout_rules.core.ruleset import RulesetName

from .columns import to_export, to_stored
from .database import (
    FORMAT,
    Damaged,
    UpgradeBlocked,
    back_up_unchecked,
    open_for_writing,
    stored_format,
)
from .errors import Unsound, reading
from .folder import DataFolder
from .progress import reporting
from .tables import column_names, delete_world, stored_json

Json = dict[str, Any]
ENTRIES = "SELECT seq, ruleset, summary FROM entries WHERE world = ?"
REWRITE_ROW = """UPDATE timeline SET moves = :moves, events = :events, record = :record
                 WHERE creature = :creature AND seq = :seq"""
PAGE = 500
SEED = "upgrade"


@contextmanager
def open_upgraded(
    folder: DataFolder, *, without_damaged: bool = False
) -> Iterator[sqlite3.Connection]:
    """For writing. An older file is upgraded whole or not at all, and kept in the backups."""
    with open_for_writing(folder.database) as connection:
        if (old := stored_format(connection)) < FORMAT:
            with transaction(connection):
                damaged = _upgrade(connection, None)
                if damaged and not without_damaged:
                    raise UpgradeBlocked(folder.database, "; ".join(damaged.values()))
                for key in damaged:
                    delete_world(connection, key)
                back_up_unchecked(folder, f"before-upgrade-from-format-{old}")
                if damaged:
                    _keep_automatic_backups(folder)
        yield connection


def _keep_automatic_backups(folder: DataFolder) -> None:
    """They may be the only sound copies of a world that is left out, so none is to rotate away."""
    for backup in folder.backups_of("automatic"):
        backup.rename(backup.with_name(f"before-upgrade-{backup.name}"))


def upgrade_file(folder: DataFolder, *, without_damaged: bool) -> None:
    with open_upgraded(folder, without_damaged=without_damaged):
        pass


@contextmanager
def upgraded_view(
    reader: sqlite3.Connection, path: Path, world: str | None = None
) -> Iterator[sqlite3.Connection]:
    """An older file stays as it is, and a temporary copy is upgraded: all of it, or one world."""
    if stored_format(reader) == FORMAT:
        yield reader
        return
    with closing(sqlite3.connect("", isolation_level=None)) as copy:
        reader.backup(copy)
        with transaction(copy):
            if damaged := _upgrade(copy, world):
                raise Damaged(path, "; ".join(damaged.values()))
        yield copy


def _upgrade(connection: sqlite3.Connection, only: str | None) -> dict[int, str]:
    """Returns the key and the first fault of each world that is left half upgraded.

    Rebuilds a file's tables first. An import has no need to, as it fills today's tables.
    """
    connection.create_function("compress", 1, lambda record: record and compress(record))
    connection.execute("UPDATE timeline SET record = compress(CAST(record AS BLOB))")
    connection.execute("ALTER TABLE entries RENAME TO old_entries")
    for statement in SCHEMA.split(";\n"):
        if re.search("TABLE (entries|world_moves|results|injury_data) ", statement):
            connection.execute(statement)
    columns = ", ".join(column_names(connection, "entries"))
    connection.execute(f"INSERT INTO entries SELECT {columns} FROM old_entries")
    connection.execute("DROP TABLE old_entries")
    damaged = {}
    for key, name in connection.execute("SELECT key, id FROM worlds").fetchall():
        try:
            if only in (None, name):
                upgrade_world(connection, key)
        except Unsound as fault:
            damaged[key] = f"in the world {_named(connection, key, name)}, {fault}"
    connection.execute(f"PRAGMA user_version={FORMAT}")
    return damaged


def _named(connection: sqlite3.Connection, key: int, name: str) -> str:
    """With its title if that can be read, since a GM may never have seen its id."""
    with suppress(Unsound), reading("its title"):
        if (title := json.loads(Journal(connection, key).state())["title"]) != name:
            return f"{quote(title)} ({quote(name)})"
    return quote(name)


def upgrade_world(connection: sqlite3.Connection, world: int) -> None:
    """Inside the caller's transaction. Raises Unsound."""
    with reading("a row"):
        with reading("the world's own state"):
            upgrade = Upgrade(connection, world)
        upgrade.run()


class Upgrade:
    def __init__(self, connection: sqlite3.Connection, world: int) -> None:
        self._run = connection.execute
        self._world = world
        self._journal = Journal(connection, world)
        stored = json.loads(self._journal.state())
        self._held: dict[str, int] = stored.pop("held_rounds", {})
        self._state = WorldState.model_validate(stored)
        self._spent: dict[tuple[str, str], dict[int, int]] = defaultdict(dict)
        """For each creature, the held rounds that each entry ran or skipped."""
        self._last_revision = 0

    def run(self) -> None:
        entries = self._pages(ENTRIES, self._world)
        total = self._journal.last_seq()
        for seq, ruleset, summary in reporting("Upgrading entries", entries, total):
            with reading(f"entry {quote(seq)}"):
                self._upgrade_entry(seq, ruleset, json.loads(summary))
        query = "SELECT key, ruleset, id FROM creatures WHERE world = ?"
        creatures = self._run(query, (self._world,)).fetchall()
        for key, ruleset, who in reporting("Upgrading", creatures, len(creatures)):
            with reading(f"the history of {quote(who)}"):
                self._upgrade_timeline(key, ruleset, who)
        with reading("the world's history"):
            self._add_missing_moves()

    def _pages(self, query: str, key: int) -> Iterator[Any]:
        """By `seq`, the first column. The rows are rewritten meanwhile, so no cursor stays open."""
        last = 0
        paged = f"{query} AND seq > ? ORDER BY seq LIMIT {PAGE}"
        while page := self._run(paged, (key, last)).fetchall():
            yield from page
            last = page[-1][0]

    def _upgrade_entry(self, seq: int, ruleset: str, summary: Json) -> None:
        reversal = summary.pop("reversal")
        self._journal.add_world_moves(seq, self._world_moves(reversal, summary["entry"]["steps"]))
        for who, rounds in reversal.get("held_rounds", [{}])[0].items():
            self._spent[ruleset, who][seq] = rounds
            if who not in summary["who"]:
                summary["who"].append(who)
                self._add_row(seq, ruleset, who)
        if summary["entry"]["kind"] in ("undo", "redo"):
            self._last_revision = seq
        self._upgrade_events(summary["events"])
        update = "UPDATE entries SET summary = ? WHERE world = ? AND seq = ?"
        self._run(update, (stored_json(summary), self._world, seq))

    def _world_moves(self, reversal: Json, steps: list[str]) -> Iterator[WorldMove]:
        after = {name: sides[1] for name, sides in reversal.items()}
        settings: dict[Any, Any] = {n: v for n, v in after.items() if n in Settings.model_fields}
        if settings:
            yield SetSettings(values=settings)
        if options := {n.partition(":")[2]: v for n, v in after.items() if n.startswith("option:")}:
            yield self._set_options(options)
        if "ruleset" in reversal:
            yield SetRuleset(was=reversal["ruleset"][0], ruleset=after["ruleset"])
        if "downtime" in steps:
            seconds = -after.get("downtime_offer", 0)
            yield ChangeOffer(cause="upgrade", seconds=seconds)
            yield ChangeOffer(cause="downtime", seconds=seconds)
        for name, sides in reversal.items():
            if name.startswith("move:"):
                _, move, who = name.split(":", 2)
                was, to = (side.get("given", side.get("recast")) for side in sides)
                yield EditMove(who=who, move=move, roll=sides[1].get("roll"), to=to, was=was)

    def _set_options(self, values: Json) -> SetOptions:
        approval = self._state.settings.approval
        return SetOptions(
            values=values, seed=SEED, approval="none" if approval == "none" else "deaths"
        )

    def _add_row(self, seq: int, ruleset: str, who: str) -> None:
        self._run(
            """INSERT INTO timeline SELECT key, :seq, '[]', '[]', (
                 SELECT record FROM timeline WHERE creature = key AND seq < :seq
                 ORDER BY seq DESC LIMIT 1)
               FROM creatures WHERE world = :world AND ruleset = :ruleset AND id = :who""",
            {"seq": seq, "world": self._world, "ruleset": ruleset, "who": who},
        )

    def _upgrade_events(self, events: list[Json]) -> None:
        """Gives each the facts that its sentence now needs."""
        for event in events:
            kind, facts = event["kind"], event["facts"]
            if kind.removesuffix("_for_all") in ("undone", "redone"):
                action = Action.find(self._journal, facts["entry"])
                facts["step"] = action.main_step if action else "unknown"
            elif kind == "no_longer_fits":
                facts["step"] = "unknown"
            elif kind == "sheet_corrected":
                facts["value"] = "none" if facts["value"] == "—" else facts["value"].lower()

    def _upgrade_timeline(self, key: int, ruleset: RulesetName, who: str) -> None:
        """Each hold, and each spending of it, becomes a move of the creature's own."""
        rules, spent = RULESETS[ruleset], self._spent[ruleset, who]
        held, last_hold, last_standing, lapsed, is_needed = 0, 0, 0, False, False
        wanted = self._held.get(who, 0) if ruleset == self._state.ruleset else 0
        for seq, moves, events, record in self._rewriting(key):
            seconds = sum(e["facts"]["seconds"] for e in events if e["kind"] == "time_held")
            gained, lost = seconds // rules.round_seconds, spent.get(seq, 0)
            moves += _held_moves(f"{seq}.held", gained, lost)
            if moves and not self._journal.is_undone(seq):
                held = max(0, held + gained - lost)
                last_hold = seq if gained else last_hold
                if any(move["step"]["do"] != "options" for move in moves):
                    last_standing = seq
            self._upgrade_events(events)
            if record:
                _upgrade_record(record, events)
            is_needed = bool((held or wanted) and record and _needs_hold(rules, record))
            if held and is_needed:
                record["held_rounds"] = held
            elif held:
                held, lapsed = 0, True
        # Format 1 kept a hold after the danger had passed, and then ran it on a later wound.
        if lapsed or not is_needed:
            wanted = min(wanted, held)
        if wanted != held:
            self._correct_hold(key, last_hold if wanted < held else last_standing, wanted - held)

    def _correct_hold(self, key: int, seq: int, rounds: int) -> None:
        """Setting time back, and some undos, changed held time and left no trace in the journal."""
        for later, moves, _, record in self._rewriting(key):
            if later == seq:
                moves += _held_moves(f"{seq}.rest", max(0, rounds), max(0, -rounds))
            if later >= seq and record:
                record["held_rounds"] = record.get("held_rounds", 0) + rounds

    def _rewriting(self, key: int) -> Iterator[tuple[int, list[Json], list[Json], Any]]:
        """Each row of a timeline, which is stored again once the caller has changed it in place."""
        query = "SELECT seq, moves, events, record FROM timeline WHERE creature = ?"
        for seq, moves, events, record in self._pages(query, key):
            row = to_export("timeline", {"moves": moves, "events": events, "record": record})
            yield seq, row["moves"], row["events"], row["record"]
            self._run(REWRITE_ROW, to_stored(row) | {"creature": key, "seq": seq})

    def _add_missing_moves(self) -> None:
        """Adds whatever moves it takes for the world's moves to lead to its stored state."""
        journal, state = self._journal, self._state
        found = state.replayed(journal.world_moves(STATE_KINDS))
        # Only an undo can have set these apart, by putting back a value that a later entry had set.
        settings: dict[Any, Any] = _differing(dict(state.settings), dict(found.settings))
        options = _differing(state.options, found.but(ruleset=state.ruleset).options)
        missing: list[WorldMove] = []
        if settings:
            missing.append(SetSettings(values=settings))
        if options:
            missing.append(self._set_options(options))
        if found.ruleset != state.ruleset:
            missing.append(SetRuleset(was=found.ruleset, ruleset=state.ruleset))
        journal.add_world_moves(self._last_revision, missing)
        if seconds := state.downtime_offer - found.downtime_offer:
            offer = ChangeOffer(cause="upgrade", seconds=seconds)
            last = journal.last_seq()
            journal.add_world_moves(last, [offer], len(journal.world_moves(ALL_KINDS, last, last)))
        stored = state.but(last_downtime=found.last_downtime).model_dump_json()
        self._run("UPDATE worlds SET state = ? WHERE key = ?", (stored, self._world))


def _needs_hold(ruleset: Ruleset[Any], record: Json) -> bool:
    return needs_hold(ruleset, decode_record(stored_json(record), ruleset))


def _upgrade_record(record: Json, events: list[Json]) -> None:
    if not record["profile"].pop("tracked", True):
        record["profile"]["marked_tracked"] = False
    asked = [event for event in events if event["kind"].startswith("awaits_")]
    if asked and record.get("prompt"):
        asked[-1]["facts"]["prompt"] = record["prompt"]["id"]


def _held_moves(key: str, gained: int, lost: int) -> list[Json]:
    return [
        {"key": f"{key}-{do}", "step": {"do": do, "rounds": rounds}, "seed": SEED}
        for do, rounds in (("elapse", gained), ("skip_held", lost))
        if rounds
    ]


def _differing(wanted: Json, found: Json) -> Json:
    return {name: value for name, value in wanted.items() if found[name] != value}
