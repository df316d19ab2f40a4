"""A plug-in's rests have a length and remedies, with no code of its own."""

from tests.support.steps import add, do, hit


def test_a_rest_too_brief_or_refused_has_its_remedy(new_service, with_grit):
    gm = new_service(**with_grit).start().connect(ruleset="grit")
    gm.command(add(sheet={"hp": 10}), do("write_injury", name="Limp", days=10), hit(10))
    for hours, remedy, days_left in [(7 * 24, "stabilise", 3), (1, "night", 2)]:
        gm.command(do("slept", hours=hours))
        assert gm.details["aldric"]["remedy"]["name"] == remedy
        gm.command(do("remedy_rest", remedy=remedy))
        assert gm.creatures["aldric"]["hp"] == 10
        assert gm.details["aldric"]["injuries"][0]["days"] == days_left
