"""Ability damage that someone writes on a game system's sheet."""

from tests.support.steps import add, do, kinds, rejected


def counted(field, **points):
    counts = {f"{field}/{name}": count for name, count in points.items()}
    return do("report", happening={"kind": "counted", "counts": counts})


def test_birthright_keeps_the_part_of_a_point_that_has_mended(gm):
    half_a_point = do("rest", activity="active")
    gm.command(add(), counted("ability_damage", str=3, dex=1), half_a_point)
    assert gm.creatures["aldric"]["ability_damage"] == {"str": 3, "dex": 1}
    assert kinds(gm.command(counted("ability_damage", str=3, dex=1))) == []
    edit = gm.command(counted("ability_damage", str=5, dex=0), origin="player")
    assert kinds(edit) == ["ability_damaged", "ability_restored"]
    gm.command(half_a_point)
    assert gm.creatures["aldric"]["ability_damage"] == {"str": 4}


def test_novus_counts_a_stat_under_either_of_its_names(novus):
    typed = [do("stat_damage", stat=stat, amount=2) for stat in ("Strength", "Will", "dex")]
    novus.command(add(sheet={"hp": 10}), *typed, do("stat_damage", stat="dexterity", amount=1))
    assert kinds(novus.command(counted("stat_damage", str=2, dex=3))) == []
    novus.command(counted("stat_damage", str=1, dex=0, con=4))
    assert novus.creatures["aldric"]["stat_damage"] == {"strength": 1, "will": 2, "con": 4}
    assert novus.details["aldric"]["status"]["death_at"] == -(11 + 10 - 4)


def test_the_dead_keep_what_their_sheet_says(gm):
    gm.command(add(), do("override", fate="kill"), counted("ability_damage", con=14))
    assert gm.creatures["aldric"]["ability_damage"] == {"con": 14}
    with rejected("invalid"):
        gm.command(counted("ability_damage", con=-1))
