"""A plug-in has lasting injuries with no code of its own."""

from tests.support.service import bleedout
from tests.support.steps import add, do, hit

TABLE = [{"name": "Limp", "days": 2}, {"name": "Scar"}]
SCENARIO = f"""
ruleset: grit
options: {{injuries: {{when: [down, critical_hit], save: 12, table: {TABLE}}}}}
creatures: {{Ada: {{hp: 10, fort: 1}}}}
steps:
  - {{do: damage, who: Ada, amount: 1, critical: true, dice: [11], expect: {{injuries: []}}}}
  - {{do: damage, who: Ada, amount: 9, dice: [10, 1], expect: {{injuries: [Limp]}}}}
  - {{do: rest, days: 2, expect: {{refused: true, injuries: [Limp]}}}}
  - {{do: restore, who: Ada, amount: 1}}
  - {{do: rest, days: 1, expect: {{hp: 10, injuries: [Limp]}}}}
  - {{do: rest, days: 1, expect: {{injuries: []}}}}
"""


def test_in_a_scenario(with_grit, tmp_path):
    (tmp_path / "limp.yaml").write_text(SCENARIO, encoding="utf-8")
    played = bleedout("play", tmp_path / "limp.yaml", **with_grit)
    assert (played.returncode, played.stderr) == (0, "")
    assert "Ada: HP 0/10; fading; injured: Limp" in played.stdout


def test_in_the_service(new_service, with_grit):
    gm = new_service(**with_grit).start().connect(ruleset="grit")
    gm.command(do("options", None, options={"injuries": {"when": ["big_hit"], "table": TABLE}}))
    gm.command(add(sheet={"hp": 10}), hit(5, 1), do("slept"))
    blow = gm.command(hit(5), do("slept"))
    assert gm.creatures["aldric"]["injuries"] == ["Scar"]
    gm.ask(type="undo", seq=blow["seq"])
    assert [(it["name"], it["days"]) for it in gm.details["aldric"]["injuries"]] == [("Limp", 1)]
