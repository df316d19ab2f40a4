"""Nothing outside a ruleset's folder names it, or knows its pools, steps, conditions or events."""

import re
from pathlib import Path

import pytest

from bleedout_rules.core.words import common_words
from bleedout_rules.installed import BUILT_IN

ROOT = Path(__file__).parent.parent
RULESETS = [each() for each in BUILT_IN]
FOLDERS = {ruleset.name for ruleset in RULESETS}
PATTERNS = [
    *("rules/**/*.py", "rules/**/*.json", "bridge/**/*.py"),
    *(f"foundry-module/{part}" for part in ("src/**/*.ts", "lang/**/*.json", "styles/**/*.css")),
]
SOURCES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for pattern in PATTERNS
    for path in ROOT.glob(pattern)
    if FOLDERS.isdisjoint(path.relative_to(ROOT).parts) and "migration" not in path.name
}

STOCK_CONDITIONS = "rules/bleedout_rules/core/conditions.py"

# The same spelling with another meaning, by the start of the path.
HOMONYMS = {
    # A happening, a kind of choice in the odds, and a fact that the table reports.
    "": {"attacked", "cure", "helpless"},
    # The option that pairing asks about, in any ruleset that has it.
    "rules/bleedout_rules/core/presets.py": {"minions"},
    "foundry-module/src/widgets/rules-offer.ts": {"minions"},
    # Another spelling of the fate `stabilise`.
    "bridge/bleedout_bridge/scenario/": {"stabilize"},
    # The game systems' own statuses and kinds of bonus.
    "foundry-module/src/systems/": {
        "disabled",
        "dying",
        "exhaustion",
        "penalty",
        "stable",
        "staggered",
        "unconscious",
    },
    "foundry-module/src/sheets/third-edition.ts": {"unconscious"},
    "foundry-module/src/actors/": {"unconscious"},
    "foundry-module/src/sheets/statuses.ts": {"bleed", "bleeding", "stunned"},
    # Ids and flags of effects that are stored in worlds.
    "foundry-module/src/sheets/": {"penalty", "wound"},
    # A skill that game systems read from an actor.
    "foundry-module/src/sheets/values.ts": {"first_aid"},
    "foundry-module/src/systems/dnd5e/rolls.ts": {"death_save"},
    # A line of "Check this world".
    "foundry-module/src/setup/check.ts": {"penalty"},
    # A property of an effect and of a control, and a field of every ruleset's status.
    "foundry-module/src/capture/toggles.ts": {"disabled"},
    "foundry-module/src/panel/parts/": {"death_at", "disabled"},
    # A section and a group of the panel.
    "foundry-module/src/panel/": {"act", "unhurt"},
}


def own_names(ruleset):
    manifest = ruleset.manifest
    events = {key.split(".")[1] for key in manifest.words if key.startswith("event.")}
    names = {*manifest.steps, *manifest.view, *manifest.conditions, *events}
    names |= {field.name for field in (*manifest.options, *manifest.resting.choices)}
    families = ("step.", "change.", "event.")
    common = {key.split(".")[1] for key in common_words() if key.startswith(families)}
    return names - common - {"dead"}


def test_only_the_list_of_built_in_rulesets_names_them():
    # The editions of a game are what its game systems play, and are no rulesets.
    named = re.compile(rf"({'|'.join(FOLDERS)})(?![-_ ]?edition)", re.IGNORECASE)

    assert [path for path, text in SOURCES.items() if named.search(text)] == [
        "rules/bleedout_rules/installed.py"
    ]


@pytest.mark.parametrize("ruleset", RULESETS, ids=lambda ruleset: ruleset.name)
def test_no_other_file_quotes_or_reads_a_rulesets_own_names(ruleset):
    names = "|".join(own_names(ruleset))
    used = re.compile(rf"""["']({names})["']|\b(?:view|plan|after|before)\.({names})\b""")

    found = {
        (path, name)
        for path, text in SOURCES.items()
        for name in map("".join, used.findall(text))
        if not any(path.startswith(start) and name in HOMONYMS[start] for start in HOMONYMS)
    }

    assert {path for path, _ in found} == {STOCK_CONDITIONS}, found
