"""The manual's examples for the rules do what it says."""

import doctest
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def test_the_library_examples():
    result = doctest.testfile(
        str(ROOT / "docs/library.md"), module_relative=False, encoding="utf-8"
    )
    assert result.attempted > 0
    assert result.failed == 0


@pytest.mark.parametrize("scenario", blocks("scenarios.md", "yaml"), ids=["birthright", "novus"])
def test_the_scenario_examples(run, scenario):
    result = run(scenario)
    assert (result.status, result.err) == (0, "")


def test_the_example_of_injuries(run):
    result = run(blocks("injuries.md", "yaml")[0])
    assert (result.status, result.err) == (0, "")


def test_the_odds_example(run):
    (session,) = blocks("odds.md", "console")
    command, _, shown = session.partition("\n")
    assert run((ROOT / command.split()[-1]).read_bytes(), command="odds").out.startswith(shown)
