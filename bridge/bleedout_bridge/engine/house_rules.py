"""Answers queries about house rules: their files, and a ruleset that is not in play.

Files are read and written in a worker, so the service need not import what does that.
"""

from bleedout_bridge.protocol.replies import HouseRulesRead, HouseRulesWritten, RulesetReply
from bleedout_bridge.protocol.requests import ReadHouseRules, RulesetQuery, WriteHouseRules
from bleedout_rules import RULESETS, InvalidInput

from .world.world import World


def describe_ruleset(world: World, query: RulesetQuery) -> RulesetReply:
    ruleset = RULESETS.named(query.ruleset)
    kept = world.state.options_of(ruleset)
    options = {name: value for name, value in kept.items() if name != "injuries"}
    return RulesetReply(id=query.id, manifest=ruleset.manifest, options=options)


def read(query: ReadHouseRules) -> HouseRulesRead:
    from bleedout_bridge.scenario.document import Unreadable, read_document
    from bleedout_bridge.scenario.house_rules import house_rules_in, parts_of

    try:
        rules = house_rules_in(parts_of(read_document(query.file), "A house-rules file"))
    except Unreadable as error:
        raise InvalidInput(f"Line {error.line}: {error}" if error.line else str(error)) from None
    return HouseRulesRead(id=query.id, **dict(rules))


def write(query: WriteHouseRules) -> HouseRulesWritten:
    from bleedout_bridge.scenario.house_rules import write_house_rules

    text = write_house_rules(query.model_dump(exclude={"type", "id"}))
    return HouseRulesWritten(id=query.id, text=text)
