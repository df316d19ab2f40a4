"""One world's rows in the database. All of the service's SQL for play is here."""

import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from importlib.resources import files
from typing import Any

from bleedout_bridge.protocol import limits

from .rows import EVENTS, MOVES, Commit, StoredEntry, Summary, TimelineRow, compress, record_text
from .world_moves import WORLD_MOVE, WorldMove, WorldRow

CREATURE = "(SELECT key FROM creatures WHERE world = :world AND ruleset = :ruleset AND id = :who)"
TIMELINE = f"""
    FROM timeline JOIN entries ON entries.world = :world AND entries.seq = timeline.seq
    WHERE creature = {CREATURE}"""
PLACE = """
    INSERT INTO creatures VALUES (NULL, :world, :ruleset, :who, CASE WHEN :in_play THEN
      (SELECT coalesce(max(arrival), 0) + 1 FROM creatures
       WHERE world = :world AND ruleset = :ruleset) END)
    ON CONFLICT (world, ruleset, id) DO UPDATE SET arrival = excluded.arrival"""
WRITE_ROW = f"""
    INSERT OR REPLACE INTO timeline VALUES (
      {CREATURE}, :seq, CAST(:moves AS TEXT), CAST(:events AS TEXT), CASE :record WHEN x'' THEN
        (SELECT record FROM timeline WHERE creature = {CREATURE} ORDER BY seq DESC LIMIT 1)
      ELSE :record END)"""
KEEP_RESULT = """
    INSERT INTO results VALUES (?, ?, ?, ?)
    ON CONFLICT (world, slot) DO UPDATE SET seq = excluded.seq, frame = excluded.frame"""
RESULTS_KEPT = 200
PAGE = 200
LATEST = 1 << 62


SCHEMA = files(__package__).joinpath("schema.sql").read_text(encoding="utf-8")


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield


def stored_worlds(connection: sqlite3.Connection) -> dict[str, str]:
    """Each world's id and stored state."""
    return dict(connection.execute("SELECT id, state FROM worlds ORDER BY key"))


def last_played(connection: sqlite3.Connection, name: str) -> float | None:
    query = """SELECT CAST(json_extract(summary, '$.entry.at') AS REAL) FROM entries
       WHERE world = (SELECT key FROM worlds WHERE id = ?) AND json_valid(summary)
       ORDER BY seq DESC LIMIT 1"""
    row = connection.execute(query, (name,)).fetchone()
    return row[0] if row else None


def world_key(connection: sqlite3.Connection, name: str) -> int | None:
    row = connection.execute("SELECT key FROM worlds WHERE id = ?", (name,)).fetchone()
    return row[0] if row else None


def add_world(connection: sqlite3.Connection, name: str, state: str) -> int:
    return (
        connection.execute("INSERT INTO worlds VALUES (NULL, ?, ?)", (name, state)).lastrowid or 0
    )


def count_worlds(connection: sqlite3.Connection) -> int:
    return int(connection.execute("SELECT count(*) FROM worlds").fetchone()[0])


def has_had_step(connection: sqlite3.Connection, name: str, do: str) -> bool:
    query = """SELECT 1 FROM entries, json_each(summary, '$.entry.steps')
       WHERE world = (SELECT key FROM worlds WHERE id = ?) AND NOT quiet AND value = ?"""
    return bool(connection.execute(f"SELECT EXISTS ({query})", (name, do)).fetchone()[0])


class Journal:
    def __init__(self, connection: sqlite3.Connection, world: int) -> None:
        self._connection = connection
        self._world = world

    def state(self) -> str:
        return str(self._value("SELECT state FROM worlds WHERE key = :world"))

    def last_seq(self) -> int:
        return self._value("SELECT max(seq) FROM entries WHERE world = :world") or 0

    def records(self, ruleset: str) -> Iterator[tuple[str, bytes]]:
        """Those in play, oldest first."""
        query = """SELECT id, (SELECT record FROM timeline WHERE creature = creatures.key
                       ORDER BY seq DESC LIMIT 1)
           FROM creatures WHERE world = :world AND ruleset = :ruleset AND arrival NOT NULL
           ORDER BY arrival"""
        rows = self._rows(query, ruleset=ruleset)
        return ((who, zlib.decompress(record)) for who, record in rows)

    def seq_of(self, request: str) -> int | None:
        query = "SELECT seq FROM entries WHERE world = :world AND id = :request"
        found: int | None = self._value(query, request=request)
        return found

    def result(self, seq: int) -> bytes | None:
        """The frame that answered that entry, if it is one of the latest."""
        query = "SELECT frame FROM results WHERE world = :world AND seq = :seq"
        found: bytes | None = self._value(query, seq=seq)
        return found and zlib.decompress(found)

    def used_receipts(self, receipts: list[str | None]) -> set[str]:
        query = "SELECT 1 FROM receipts WHERE world = :world AND receipt = :receipt"
        return {receipt for receipt in receipts if receipt and self._value(query, receipt=receipt)}

    def open_action(self, joins: str | None, seq: int, ruleset: str) -> int | None:
        """The recent action that a command may still join."""
        if joins is None:
            return None
        query = """SELECT action FROM entries
           WHERE world = :world AND seq > :since AND action > :since AND joins = :joins
             AND ruleset = :ruleset AND NOT undone ORDER BY seq DESC LIMIT 1"""
        found: int | None = self._value(
            query, since=seq - limits.ACTION_SPAN, joins=joins, ruleset=ruleset
        )
        return found

    def action(self, seq: int) -> list[StoredEntry]:
        """The entries of the action to which this one belongs, in order."""
        first = self._value("SELECT action FROM entries WHERE world = :world AND seq = :n", n=seq)
        query = """SELECT summary, ruleset, undone FROM entries
           WHERE world = :world AND seq BETWEEN :first AND :first + :span AND action = :first
           ORDER BY seq"""
        rows = self._rows(query, first=first, span=limits.ACTION_SPAN)
        return [StoredEntry(Summary.model_validate_json(s), r, bool(u)) for s, r, u in rows]

    def actions_from(self, sources: list[str], ruleset: str, since: int) -> list[int]:
        """Oldest first."""
        query = """SELECT DISTINCT action FROM entries, json_each(summary, '$.sources') AS source
           WHERE world = :world AND seq > :since AND ruleset = :ruleset
             AND source.value IN (SELECT value FROM json_each(:sources)) ORDER BY action"""
        rows = self._rows(query, sources=json.dumps(sources), ruleset=ruleset, since=since)
        return [action for (action,) in rows]

    def eventful_actions(self, before: int, most: int, ruleset: str, who: str | None) -> list[int]:
        """Newest first."""
        source = (
            "FROM entries WHERE world = :world AND NOT quiet AND seq < :before + :span"
            if who is None
            else f"{TIMELINE} AND timeline.events != '[]' AND timeline.seq < :before + :span"
        )
        seq = "seq" if who is None else "timeline.seq"
        query = f"SELECT {seq}, action {source} AND action < :before ORDER BY {seq} DESC"
        values = {"before": before, "span": limits.ACTION_SPAN, "ruleset": ruleset, "who": who}
        found: list[int] = []
        with closing(self._connection.execute(query, {"world": self._world, **values})) as rows:
            for entry, action in rows:
                # An entry may join an older action, so read on until the page's oldest action.
                if len(found) == most and entry < found[-1]:
                    break
                found = sorted({*found, action}, reverse=True)[:most]
        return found

    def timeline(
        self, ruleset: str, who: str, first: int, last: int = LATEST
    ) -> Iterator[TimelineRow]:
        """Read a page at a time, since other worlds write while a long one is being played."""
        while True:
            query = f"""SELECT timeline.seq, moves, events, record, undone, action,
                json_extract(summary, '$.entry.kind'), json_extract(summary, '$.entry.target')
                {TIMELINE}
                AND timeline.seq BETWEEN :first AND :last ORDER BY timeline.seq LIMIT {PAGE}"""
            page = self._rows(query, ruleset=ruleset, who=who, first=first, last=last)
            for seq, moves, events, record, undone, *entry in page:
                first = seq + 1
                moves, events = MOVES.validate_json(moves), EVENTS.validate_json(events)
                yield TimelineRow(seq, moves, events, record_text(record), bool(undone), *entry)
            if len(page) < PAGE:
                return

    def record_before(self, ruleset: str, who: str, seq: int = LATEST) -> str | None:
        query = f"""SELECT record FROM timeline WHERE creature = {CREATURE} AND seq < :seq
            ORDER BY seq DESC LIMIT 1"""
        found = self._value(query, ruleset=ruleset, who=who, seq=seq)
        return record_text(found)

    def replay_start(self, ruleset: str, who: str, seq: int) -> tuple[int, str | None]:
        """The last row before `seq` that has a record, and that record."""
        query = f"""SELECT seq, record FROM timeline WHERE creature = {CREATURE} AND seq < :seq
            AND record NOT NULL ORDER BY seq DESC LIMIT 1"""
        rows = self._rows(query, ruleset=ruleset, who=who, seq=seq)
        return (rows[0][0], record_text(rows[0][1])) if rows else (0, None)

    def latest_record(self, rulesets: Iterable[str], who: str) -> tuple[str | None, str | None]:
        """Whichever of these rulesets last played the creature, and its record there."""
        query = """SELECT ruleset, record FROM creatures JOIN timeline ON creature = key
             AND seq = (SELECT max(seq) FROM timeline WHERE creature = creatures.key)
           WHERE world = :world AND ruleset IN (SELECT value FROM json_each(:rulesets))
             AND id = :who ORDER BY seq DESC LIMIT 1"""
        rows = self._rows(query, rulesets=json.dumps(list(rulesets)), who=who)
        return (rows[0][0], record_text(rows[0][1])) if rows else (None, None)

    def injury_data(self, key: str) -> str:
        query = "SELECT data FROM injury_data WHERE world = :world AND key = :key"
        if (data := self._value(query, key=key)) is None:
            raise sqlite3.DatabaseError("an injury table or an injury's text is missing")
        return str(data)

    def creatures_since(self, ruleset: str, seq: int) -> list[str]:
        """Those with a row at that entry or after it."""
        query = """SELECT id FROM creatures WHERE world = :world AND ruleset = :ruleset AND EXISTS (
             SELECT 1 FROM timeline WHERE creature = creatures.key AND seq >= :seq)
           ORDER BY key"""
        rows = self._rows(query, ruleset=ruleset, seq=seq)
        return [who for (who,) in rows]

    def creatures_in_revisions_of(self, ruleset: str, action: int) -> list[str]:
        query = """SELECT summary FROM entries WHERE world = :world AND ruleset = :ruleset
           AND seq > :action AND json_extract(summary, '$.entry.target') = :action
           ORDER BY seq"""
        rows = self._rows(query, ruleset=ruleset, action=action)
        return [who for (stored,) in rows for who in Summary.model_validate_json(stored).who]

    def name(self, ruleset: str, who: str) -> str | None:
        """Its latest name, even if it is forgotten or its `add` is undone."""
        if record := self.replay_start(ruleset, who, LATEST)[1]:
            return str(json.loads(record)["profile"]["name"])
        moves = (move for row in self.timeline(ruleset, who, 1) for move in row.moves)
        return next((move.step["name"] for move in moves if move.do == "add"), None)

    def is_undone(self, seq: int) -> bool:
        query = "SELECT undone FROM entries WHERE world = :world AND seq = :seq"
        return bool(self._value(query, seq=seq))

    def world_moves(
        self, kinds: Iterable[str], first: int = 1, last: int = LATEST
    ) -> list[WorldRow]:
        """In the order in which they were made, undone or not."""
        query = """SELECT moves.seq, place, step, action, ruleset, undone FROM world_moves AS moves
           CROSS JOIN entries ON entries.world = :world AND entries.seq = moves.seq
           WHERE moves.world = :world AND kind IN (SELECT value FROM json_each(:kinds))
             AND moves.seq BETWEEN :first AND :last ORDER BY moves.seq, place"""
        rows = self._rows(query, kinds=json.dumps(list(kinds)), first=first, last=last)
        return [
            WorldRow(seq, place, WORLD_MOVE.validate_json(step), action, ruleset, bool(undone))
            for seq, place, step, action, ruleset, undone in rows
        ]

    def add_world_moves(self, seq: int, moves: Iterable[WorldMove], first_place: int = 0) -> None:
        self._connection.executemany(
            "INSERT INTO world_moves VALUES (?, ?, ?, ?, ?)",
            [
                (self._world, seq, place, move.kind, move.model_dump_json())
                for place, move in enumerate(moves, first_place)
            ],
        )

    def commit(self, commit: Commit) -> None:
        world, ruleset, entry = self._world, commit.ruleset, commit.summary.entry
        run, run_each = self._connection.execute, self._connection.executemany
        place, timeline = {"world": world, "ruleset": ruleset}, commit.timeline
        with transaction(self._connection):
            run(
                "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, 0, ?, ?, ?)",
                (
                    *(world, entry.seq, commit.id, entry.action, commit.joins, ruleset),
                    *(commit.quiet, commit.summary.model_dump_json(), commit.request),
                ),
            )
            # Level 0 adds only a checksum: msgpack would read damaged text as other text.
            frame = compress(commit.result, level=0)
            run(KEEP_RESULT, (world, entry.seq % RESULTS_KEPT, entry.seq, frame))
            for who, in_play in commit.presence.items():
                run(PLACE, place | {"who": who, "in_play": in_play})
            for receipt in commit.receipts:
                run("INSERT OR IGNORE INTO receipts VALUES (?, ?)", (world, receipt))
            for key, data in commit.injury_data.items():
                run("INSERT OR IGNORE INTO injury_data VALUES (?, ?, ?)", (world, key, data))
            if commit.world_moves:
                self.add_world_moves(entry.seq, commit.world_moves)
            if commit.state:
                run("UPDATE worlds SET state = ? WHERE key = ?", (commit.state, world))
            if rewrite := commit.rewrite:
                timeline = rewrite.timeline + timeline
                run_each(
                    "UPDATE entries SET undone = ? WHERE world = ? AND seq = ?",
                    [(undone, world, seq) for seq, undone in rewrite.undone.items()],
                )
            run_each(WRITE_ROW, [place | row._asdict() for row in timeline])
            if rewrite:
                for seq in rewrite.to_review | rewrite.new_rows.keys():
                    self._review(seq, rewrite.new_rows.get(seq, []))

    def _review(self, seq: int, new_rows: list[str]) -> None:
        """Updates an entry's `who` and `quiet` after its timeline rows were rewritten."""
        query = """SELECT summary, ruleset, quiet, json_extract(request, '$.origin') FROM entries
           WHERE world = :world AND seq = :seq"""
        ((stored, ruleset, quiet, origin),) = self._rows(query, seq=seq)
        summary = Summary.model_validate_json(stored)
        summary.who.extend(new_rows)
        query = f"SELECT events != '[]' FROM timeline WHERE creature = {CREATURE} AND seq = :seq"
        eventful = summary.events or any(
            self._value(query, ruleset=ruleset, who=who, seq=seq) for who in summary.who
        )
        query = """UPDATE entries SET summary = :summary, quiet = :quiet
           WHERE world = :world AND seq = :seq"""
        self._rows(
            query,
            summary=summary.model_dump_json(),
            quiet=not eventful and (quiet or origin != "gm"),
            seq=seq,
        )

    def _rows(self, query: str, **values: object) -> list[Any]:
        return self._connection.execute(query, {"world": self._world, **values}).fetchall()

    def _value(self, query: str, **values: object) -> Any:
        rows = self._rows(query, **values)
        return rows[0][0] if rows else None
