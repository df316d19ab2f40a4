import json

import pytest

from bleedout_rules.core.presets import read_presets
from bleedout_rules.installed import BUILT_IN


@pytest.mark.parametrize("rules", [each() for each in BUILT_IN], ids=lambda rules: rules.name)
def test_every_built_in_option_says_what_it_does(rules):
    needed = {f"about.option.{field.name}" for field in rules.manifest.options}
    assert needed <= rules.own_words.keys()


def test_the_rules_as_written_come_first_and_minions_is_asked_only_where_it_is_an_option():
    listed = json.dumps({"harsh": {"options": {"dc": 12}, "minions": False}})

    def answers(defaults):
        return [(preset.name, preset.minions) for preset in read_presets(listed, defaults)]

    assert answers({"dc": 10, "minions": True}) == [("as_written", True), ("harsh", False)]
    assert answers({"dc": 10}) == [("as_written", None), ("harsh", None)]
    with pytest.raises(ValueError, match="cannot have options"):
        read_presets('{"as_written": {"options": {"dc": 12}}}', {"dc": 10})
