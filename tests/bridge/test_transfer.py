"""Exporting a world and importing it."""

import io
import json
import os
import sqlite3
import subprocess
import tracemalloc
from contextlib import closing, suppress

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bleedout_bridge.data.database import FORMAT, open_for_reading
from bleedout_bridge.data.errors import Unusable
from bleedout_bridge.data.folder import DataFolder
from bleedout_bridge.data.transfer import json_reader
from bleedout_bridge.data.transfer.exporting import export_world
from bleedout_bridge.data.transfer.importing import import_world
from tests.support.service import BLEEDOUT, bleedout, environment
from tests.support.steps import add, do, hit, pools


def export_of(data, world="world"):
    with open_for_reading(data / "bleedout.sqlite3") as database:
        return "".join(export_world(database, world))


def import_text(data, text, encoding="utf-8"):
    file = data.with_name("export.json")
    file.write_text(text, encoding=encoding)
    import_world(DataFolder.at(data), file, None, replace=True)


def same_world(one, other):
    views = [(c.seq, c.creatures, c.details, c.history(), c.world["held"]) for c in (one, other)]
    return views[0] == views[1]


def test_a_world_moves_with_its_history(service, campaign, new_service, tmp_path):
    file, elsewhere = tmp_path / "world.json", new_service()
    assert bleedout("export", "world", file, "--data", service.data).returncode == 0
    assert "Áldric 勇者" in file.read_text(encoding="utf-8")
    assert bleedout("import", file, "--data", elsewhere.data).returncode == 0
    moved = elsewhere.start().connect()
    assert same_world(moved, campaign)
    assert bleedout("export", "world", "--data", elsewhere.data).stdout == file.read_text("utf-8")
    assert (
        moved.ask(type="redo", seq=2)["creatures"] == campaign.ask(type="redo", seq=2)["creatures"]
    )


def test_an_import_replaces_a_world_only_when_told_to(service, campaign, tmp_path):
    file = tmp_path / "world.json"
    text = bleedout("export", "world", "--data", service.data).stdout
    # As PowerShell's redirection saves it.
    file.write_text(text, encoding="utf-16", newline="\r\n")
    campaign.command(hit(5, who="cleric"))
    service.stop()
    assert "--replace" in bleedout("import", file, "--data", service.data).stderr
    assert bleedout("import", file, "--as", "twin", "--data", service.data).returncode == 0
    assert bleedout("import", file, "--replace", "--data", service.data).returncode == 0
    assert same_world(service.start().connect(), service.connect("twin"))
    assert pools(service.connect(), "cleric") == (8, 14, 0)
    assert list((service.data / "backups").glob("before-import-*"))


def test_those_put_away_stay_so_and_the_rest_keep_their_order(service, new_service):
    gm, elsewhere = service.connect(), new_service()
    gm.command(add(["a", "b", "c", "d", "e"]))
    gm.command(do("remove", ["a", "b"]), do("remove", "c", forget=True))
    gm.command(add("a"))
    import_text(elsewhere.data, export_of(service.data))
    assert list(elsewhere.start().connect().creatures) == ["d", "e", "a"]


def backwards(pairs):
    return dict(reversed(pairs))


@pytest.mark.parametrize(
    ("save", "encoding"),
    [
        (lambda text: json.dumps(json.loads(text), indent="\t", sort_keys=True), "utf-8-sig"),
        (lambda text: json.dumps(json.loads(text), separators=(",", ":")), "ascii"),
        (lambda text: json.dumps(json.loads(text, object_pairs_hook=backwards)), "utf-16-be"),
        (lambda text: "\r\n" + text.replace("\n", " \r\n\r\n"), "utf-8"),
    ],
    ids=["sorted", "one line", "keys backwards", "blank lines"],
)
def test_an_export_that_an_editor_saved_again_is_the_same_world(exported, tmp_path, save, encoding):
    import_text(tmp_path / "data", save(exported), encoding)
    assert json.loads(export_of(tmp_path / "data")) == json.loads(exported)


def first_row(world):
    return world["creatures"][0]["timeline"][0]


def blow(world):
    return world["creatures"][0]["timeline"][1]["moves"][0]["step"]


def stored_step(**step):
    return lambda world: world["creatures"][0]["timeline"][1]["moves"][0].update(step=step)


def refer_ahead(world):
    world["entries"][3]["summary"]["entry"]["target"] = 9


HARMS = [
    (lambda world: world.update(bleedout=FORMAT + 1), "newer Bleedout"),
    (lambda world: world.update(bleedout=0), "not a world"),
    (lambda world: world.pop("bleedout"), "not a world"),
    (lambda world: world.pop("world_moves"), "the world needs 'world_moves'"),
    (lambda world: world.update(id=7), "id must be text"),
    (lambda world: world.update(entries={}), "'[' is expected"),
    (lambda world: world["entries"][1].pop("request"), "entries needs 'request'"),
    (lambda world: world["entries"][1].pop("summary"), "needs a summary"),
    (lambda world: world["entries"][1].update(joins=[]), "wrong kind"),
    (lambda world: world["entries"][1].update(id="other"), "parts of entry 2 disagree"),
    (refer_ahead, "entry 4 refers to"),
    (lambda world: world["entries"].append(world["entries"][0]), "twice"),
    (lambda world: world["creatures"].append(world["creatures"][0]), "twice"),
    (lambda world: world["entries"].pop(), "entry 6 is missing"),
    (lambda world: world["entries"].pop(1), "entry 2 is missing"),
    (lambda world: world["world_moves"][0].update(kind="edit"), "disagree"),
    (lambda world: world["world_moves"][0]["step"].clear(), "a change to the world"),
    (lambda world: world["state"]["clock"].update(time=float("nan")), "not a number"),
    (lambda world: world["state"]["clock"].update(time="noon"), "state.clock.time"),
    (lambda world: world["state"].update(options_by_ruleset={"novus": {"x": 1}}), "'x'"),
    (lambda world: world["creatures"][0]["timeline"].pop(), "'aldric' at entry 6 is missing"),
    (lambda world: first_row(world)["record"]["profile"]["sheet"].update(size="big"), "'big'"),
    (lambda world: first_row(world)["record"].clear(), "'aldric' at entry 1 cannot be read"),
    (lambda world: first_row(world)["moves"][0]["step"].pop("sheet"), "'aldric' at entry 1"),
    (lambda world: blow(world).pop("do"), "A step needs 'do'"),
    (lambda world: blow(world).update(amount="lots"), "amount in damage"),
    (stored_step(do="mark", corrections=[]), "at 'corrections'"),
    (stored_step(do="answer", prompt="soon", approve=True), "at 'Verdict.prompt'"),
    (stored_step(do="elapse", rounds="ten"), "at 'rounds'"),
    (stored_step(do="assign", healer="cleric"), "healer"),
    (stored_step(do="downtime", days=1), "at 'since'"),
    (stored_step(do="dance"), "'dance'"),
    (lambda world: first_row(world)["moves"][0].update(key="first"), "at entry 1 cannot be read"),
    (lambda world: world["entries"][1]["request"]["steps"][0].pop("do"), "request.steps.0.do"),
    (lambda world: world["state"].update(title="\ud800"), "half of a character"),
    (lambda world: world["receipts"].append("\udfff"), "half of a character"),
    (lambda world: first_row(world)["events"][0].update(facts={"n": 10**30}), "too large"),
    (lambda world: first_row(world).update(seq=2**63), "wrong kind"),
    (lambda world: world.update({"\x1b[2J": 1}), r"no '\x1b[2J'"),
    (lambda world: first_row(world).update({"\x1b[2J": 1}), r"no '\x1b[2J'"),
    (lambda world: world["state"].update({"\x1b[2J": 1}), r"'state.\x1b[2J'"),
]


@pytest.mark.parametrize(("harm", "words"), HARMS, ids=[words for _, words in HARMS])
def test_a_bad_export_is_refused_and_replaces_nothing(data, exported, harm, words):
    world, backups = json.loads(exported), list((data / "backups").iterdir())
    harm(world)
    with pytest.raises(Unusable) as refusal:
        import_text(data, json.dumps(world))
    assert words in str(refusal.value)
    assert str(refusal.value).isprintable()
    assert (export_of(data), list((data / "backups").iterdir())) == (exported, backups)


@pytest.mark.parametrize(
    ("harm", "words"),
    [
        (lambda text: "", "not a world"),
        (lambda text: "[]", "not a world"),
        (lambda text: text[: text.index("\n", 9000)], "cut short"),
        (lambda text: text[:9000], "cut short"),
        (lambda text: text + text, "more after"),
        (lambda text: text.replace('"seq": 1,', '"seq": 1,,', 1), "on line 3, this is not JSON"),
        (lambda text: text.replace('"seq": 1,', f'"seq": {"9" * 5000},', 1), "too many digits"),
        (lambda text: text.replace('"seq": 1,', '"seq": 1e999,', 1), "too large"),
        (lambda text: text.replace('"seq": 1,', '"seq": ' + "[" * 100_000, 1), "too deep"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_text_that_is_no_whole_export_is_refused(exported, tmp_path, harm, words):
    with pytest.raises(Unusable, match=words):
        import_text(tmp_path / "data", harm(exported))


SCALARS = st.one_of(
    *(st.none(), st.booleans(), st.integers(-(2**63), 2**63), st.text(max_size=40)),
    st.floats(allow_nan=False, allow_infinity=False),
)


@given(
    rows=st.lists(st.recursive(SCALARS, lambda inner: st.lists(inner, max_size=4), max_leaves=8)),
    chunk=st.integers(1, 100),
)
def test_a_value_reads_the_same_wherever_a_chunk_ends(rows, chunk):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_reader, "CHUNK", chunk)
        reader = json_reader.JsonReader(io.StringIO(json.dumps(rows, indent=1)))
        assert [reader.value() for _ in reader.items()] == rows


def test_neither_direction_holds_the_world_in_memory(service, tmp_path, monkeypatch):
    gm, file = service.connect(), tmp_path / "world.json"
    gm.command(add())
    for _ in range(500):
        gm.command(do("override", set={"hp": 1}, reason="x" * 1000), reason="x" * 1000)
    monkeypatch.setattr(json_reader, "CHUNK", 10_000)
    tracemalloc.start()
    with open_for_reading(service.data / "bleedout.sqlite3") as database, file.open("w") as output:
        output.writelines(export_world(database, "world"))
    imported = import_world(DataFolder.at(tmp_path / "other"), file, None, replace=False)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert imported.entries == 501
    assert peak < file.stat().st_size / 4


def test_a_damaged_world_writes_no_export_at_all(data, tmp_path):
    with closing(sqlite3.connect(data / "bleedout.sqlite3")) as database, database:
        database.execute("UPDATE entries SET summary = '{' WHERE seq = 6")
    for file in ([], [tmp_path / "world.json"]):
        refused = bleedout("export", "world", *file, "--data", data)
        assert (refused.stdout, "entry 6 cannot be read" in refused.stderr) == ("", True)
    assert list(tmp_path.iterdir()) == [data]


if hasattr(psutil, "RLIMIT_FSIZE"):

    def test_an_export_is_absent_if_the_disk_fills_and_private_once_whole(data, exported, tmp_path):
        file = tmp_path / "world.json"
        # A reader that is already open has made the index of the log, which needs room too.
        with open_for_reading(data / "bleedout.sqlite3"):
            failed = subprocess.run(
                [*BLEEDOUT, "export", "world", file, "--data", data],
                preexec_fn=lambda: psutil.Process().rlimit(psutil.RLIMIT_FSIZE, (5000, 5000)),
                env=environment(PYTHONDONTWRITEBYTECODE="1"),
                capture_output=True,
                encoding="utf-8",
            )
        assert "File too large" in failed.stderr
        assert list(tmp_path.iterdir()) == [data]
        retried = bleedout("export", "world", file, "--data", data)
        assert (retried.stderr, file.read_text(encoding="utf-8")) == ("", exported)
        assert file.stat().st_mode & 0o077 == 0


if hasattr(os, "openpty"):

    def test_a_terminal_gets_a_progress_bar(data, exported, tmp_path):
        screen, terminal = os.openpty()
        command = [*BLEEDOUT, "export", "world", tmp_path / "world.json", "--data", data]
        with subprocess.Popen(command, stderr=terminal, env=environment(TERM="xterm")):
            os.close(terminal)
            shown = b""
            with os.fdopen(screen, "rb", buffering=0) as output, suppress(OSError):
                while more := output.read(4096):
                    shown += more
        assert b"Writing" in shown
        assert (tmp_path / "world.json").read_text(encoding="utf-8") == exported


def test_a_creatures_history_exports_as_a_scenario_that_plays(service, campaign, tmp_path):
    file = tmp_path / "report.yaml"
    bleedout("export", "world", file, "--creature", "Áldric 勇者", "--data", service.data)
    assert file.read_text(encoding="utf-8") == campaign.ask(type="scenario", who="aldric")["text"]
    played = bleedout("play", file, "--json")
    assert played.returncode == 0, played.stderr
    last = json.loads(played.stdout.splitlines()[-1])
    assert list(last["creatures"].values()) == [campaign.creatures["aldric"]]
