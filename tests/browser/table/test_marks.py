"""What a token takes from its sidebar actor, and what being linked means."""

from tests.browser.table.support import sees, send
from tests.standin.foundry import eventually


def test_tokens_inherit_their_sidebar_actors_marks_unless_marked_themselves(table):
    gm = table.gm
    base = gm.make_actor("Skeleton")
    early, marked, late = (gm.place(base) for _ in range(3))
    gm.damage(early, 1)
    send(gm, marked, do="mark", tracked=True, corrections={"con": 10})

    send(gm, base, do="mark", corrections={"con": None})
    gm.damage(late, 1)

    def constitutions():
        details = table.panel.details
        return [details[who]["sheet"]["con"] for who in (early, marked, late) if who in details]

    eventually(constitutions, [None, 10, None])

    send(gm, base, do="mark", tracked=False)
    sees(gm, early)
    table.settle()
    newcomer = gm.place(base)
    gm.damage([early, marked, newcomer], 2)
    table.holds(marked, hp=6)
    table.settle()
    assert (gm.icons(early), gm.icons(newcomer), newcomer in table.panel.creatures) == (
        [],
        [],
        False,
    )

    send(gm, base, do="mark", tracked=True)
    table.holds(early, hp=5)


def test_under_novus_a_linked_npc_outlives_its_last_hit_point(open_table):
    table = open_table(ruleset="novus")
    gm = table.gm
    boss, extra = gm.place(gm.make_actor("Boss"), linked=True), gm.add("Extra")

    gm.damage([boss, extra], 8)
    table.holds(extra, conditions=["dead"])
    gm.delete_token(boss)
    gm.update(boss, {"name": "Captive"})

    eventually(lambda: table.panel.details[boss]["name"], "Captive")
    assert table.view(boss, "conditions") == ["helpless"]
