"""A plug-in raises the dead and takes healing spells with no code of its own."""

from tests.support.service import bleedout

SCENARIO = """
ruleset: grit
creatures: {Ada: {hp: 10, regenerates: true}}
steps:
  - {do: damage, who: Ada, amount: 10}
  - {do: advance, rounds: 3, dice: [1, 1, 1], expect: {conditions: [dead]}}
  - {do: restore, who: Ada, amount: 5, expect: {refused: true}}
  - {do: raise_dead, who: Ada, expect: {hp: 1, strikes: 0, conditions: []}}
  - {do: override, who: Ada, fate: kill}
  - {do: raise_dead, who: Ada, result: whole, expect: {hp: 10, conditions: []}}
"""


def test_in_a_scenario(with_grit, tmp_path):
    (tmp_path / "raise.yaml").write_text(SCENARIO, encoding="utf-8")
    played = bleedout("play", tmp_path / "raise.yaml", **with_grit)
    assert (played.returncode, played.stderr) == (0, "")
    assert "Ada is raised from the dead, with 1 hit point." in played.stdout
