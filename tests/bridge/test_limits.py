"""Past a limit the service refuses and goes on, and no message whatever is its undoing."""

import os
from pathlib import Path

import msgpack
import psutil
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed

from bleedout_bridge.protocol import limits
from bleedout_bridge.protocol.requests import WORLD_STEPS
from bleedout_rules import RULESETS
from tests.support.steps import ALDRIC, add, clock, combat, do, hit, pools, rejected

EXAMPLES = int(os.environ.get("BLEEDOUT_FUZZ", "25"))
MEMORY_CAP = 1 << 30
SECONDS_OF_WORK_CAP = 120


@pytest.fixture(scope="module", autouse=True)
def capped(shared_service):
    if hasattr(psutil, "RLIMIT_AS"):
        process = psutil.Process(shared_service.process.pid)
        process.rlimit(psutil.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
        process.rlimit(psutil.RLIMIT_CPU, (SECONDS_OF_WORK_CAP, SECONDS_OF_WORK_CAP))


def crowd(size, start=0):
    return [str(number) for number in range(start, start + size)]


@pytest.mark.parametrize(
    ("frame", "words"),
    [
        ("hello", "text frame"),
        (b"", "not one msgpack value"),
        (b"\xc1", "not one msgpack value"),
        (b"\x80\x80", "not one msgpack value"),
        (b"\x81\x01\x01", "not one msgpack value"),
        (b"\xdd\xff\xff\xff\xff", "not one msgpack value"),
        (b"\x90", "must be a msgpack map"),
        (b"\x81\xa1a" + b"\x91" * limits.NESTING + b"\x01", "nest"),
        (b"\x91" * 500_000, "nest"),
        (msgpack.packb({"type": "comand"}), "command"),
        (msgpack.packb({"type": "command", "steps": [hit(1)]}), "command needs 'id'"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_frame_gets_a_plain_error_and_the_connection_stays(gm, frame, words):
    gm.socket.send(frame)
    error = gm.receive()
    assert (error["type"], error["id"], words in error["message"]) == ("error", None, True), error
    assert gm.command(add())["seq"] == 1


def test_an_oversized_frame_closes_that_connection_alone(gm, join):
    other = join()
    with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
        gm.socket.send(b"\x00" * (limits.FRAME_BYTES + 1))
        gm.receive()
    assert closed.value.rcvd is None or closed.value.rcvd.code == 1009
    assert other.command(add())["seq"] == 1


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ([hit(1)] * (limits.STEPS + 1), "steps in command .*2,000"),
        ([add("x" * (limits.NAME_LENGTH + 1))], "who in add .*200"),
        ([add(crowd(limits.CREATURES + 1))], "who in add .*10,000"),
        ([hit(16, *[1] * (limits.DICE + 1))], "dice in damage .*2,000"),
        ([{"do": "downtime", "days": limits.DAYS + 1, "plans": {"aldric": {}}}], "days in .*3,660"),
        ([clock(1e300)], "time"),
        ([clock(float("nan"))], "time"),
        ([clock(0, combat(2**40, 0, "aldric"))], "round"),
        ([hit(2**63)], "amount"),
        ([do("advance", rounds=2**63)], "rounds"),
        ([do("rest", days=2**40)], "days"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_command_past_a_limit_is_refused_by_name(gm, steps, words):
    gm.command(add())
    with rejected("(limit|invalid)", words):
        gm.command(*steps)
    assert gm.command(hit(1))["seq"] == 2


def test_a_world_has_a_limit_of_creatures(gm):
    gm.command(add(crowd(limits.CREATURES)))
    with rejected("limit", "10,000 creatures"):
        gm.command(add())
    gm.command(do("remove", "0"), add())
    assert len(gm.creatures) == limits.CREATURES


def test_a_command_that_would_roll_without_end_is_stopped(gm):
    gm.command(add(crowd(100), ALDRIC | {"fort": -100}), hit(10, who=crowd(100)))
    with rejected("limit", "rolls"):
        gm.command(do("rest", None, days=limits.DAYS))
    assert pools(gm.catch_up(), "0") == (0, 12, 0)


def test_one_creatures_endless_step_or_queue_is_stopped(gm):
    titan = ALDRIC | {"fort": -100, "wp": 1_000_000}
    gm.command(add(sheet=titan), do("override", set={"wp": 400_000}))
    with rejected("limit", "One creature"):
        gm.command(do("advance", rounds=10**9))
    gm.command(add("mira", titan, player=True), hit(10, who="mira"))
    gm.command({"do": "settings", "approval": "all"}, hit(1, who="mira"))
    rests = gm.command(*[do("rest", "mira", days=limits.DAYS)] * 100, origin="gm")
    answer = do("answer", "mira", prompt=gm.details["mira"]["prompt"]["id"], approve=True)
    with rejected("limit", "One creature"):
        gm.command(answer)
    gm.ask(type="undo", seq=rests["seq"])
    gm.command(answer)
    assert gm.details["mira"]["queued"] == 0


def test_the_longest_jump_in_time_is_no_trouble(gm):
    gm.command(add(), hit(16, 20), clock(-limits.WORLD_SECONDS), clock(limits.WORLD_SECONDS))
    gm.command({"do": "held_time", "choice": "run"})
    assert not gm.details["aldric"]["status"]["at_risk"]


def test_the_docs_state_each_limit():
    manual = (Path(__file__).parents[2] / "docs" / "protocol.md").read_text(encoding="utf-8")
    section = manual.partition("## Limits")[2]
    for name, value in vars(limits).items():
        if name.isupper():
            sizes = f"{value >> 20} MiB", f"{value >> 30} GiB"
            spellings = (f"{value:,}", *sizes, "10¹⁵" if value == 10**15 else "-")
            assert any(f"| {spelling}" in section for spelling in spellings), name


FIELDS = st.sampled_from(
    [
        *("amount", "rounds", "days", "hours", "heal", "skill", "ranks", "bleed", "rate", "spell"),
        *("sheet", "set", "force", "release", "fate", "options", "corrections", "uncorrect"),
        *("healer", "plans", "prompt", "faces", "approve", "time", "combats", "choice", "dice"),
        *("hp", "wp", "con", "stunned", "paused", "player", "name", "forget", "aldric", "ruleset"),
    ]
)
WORDS = st.sampled_from(["aldric", "mira", "kill", "revive", "heal", "run", "novus", "stunned"])
SCALARS = st.one_of(
    *(st.integers(-2, 30), st.integers(-(2**63), 2**64 - 1), WORDS, st.booleans(), st.none()),
    *(st.floats(), st.text(max_size=5), st.binary(max_size=3), st.just(msgpack.Timestamp(1))),
)
VALUES = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(FIELDS, inner, max_size=2),
    max_leaves=4,
)
NAMES = sorted(WORLD_STEPS.union(*(ruleset.rules for ruleset in RULESETS.values())))
STEPS = st.builds(
    lambda name, who, fields: {"do": name, **who, **fields},
    st.sampled_from(NAMES),
    st.sampled_from([{"who": "aldric"}, {"who": "aldric"}, {"who": ["mira", "aldric"]}, {}]),
    st.dictionaries(FIELDS, VALUES, max_size=2),
)
SEQ = {"seq": st.integers(0, 30)}
MESSAGES = st.one_of(
    st.fixed_dictionaries({"type": st.just("command"), "steps": st.lists(STEPS, max_size=2)}),
    st.fixed_dictionaries({"type": st.just("command"), "steps": VALUES}),
    st.fixed_dictionaries({"type": st.sampled_from(["undo", "redo"]), **SEQ}),
    st.fixed_dictionaries(
        {"type": st.just("recast"), "into": st.sampled_from(["blow", "correction"]), **SEQ},
        optional={"who": WORDS},
    ),
    st.fixed_dictionaries({"type": st.sampled_from(["history", "scenario"]), "who": VALUES}),
)


@pytest.mark.parametrize("ruleset", RULESETS)
@settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck))
@given(messages=st.lists(MESSAGES, min_size=5, max_size=15), noise=st.binary(max_size=30))
def test_any_message_gets_an_answer_and_an_error_changes_nothing(join, ruleset, messages, noise):
    gm = join(ruleset=ruleset)
    gm.command({"do": "ruleset", "ruleset": ruleset})
    gm.command(add(["aldric", "mira"], {"hp": 8}, player=True))
    gm.socket.send(noise)
    assert gm.receive()["type"] == "error"
    for message in messages:
        reply = gm.request(**message)
        assert reply.get("code") not in ("internal", "storage"), reply
    gm.close()
    reopened = join()
    reopened.close()
    assert (reopened.seq, reopened.details) == (gm.seq, gm.details)
