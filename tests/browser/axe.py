from pathlib import Path

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
# Every rule still runs, but no selector is worked out for each element that passes.
FIND_VIOLATIONS = """async within =>
    (await axe.run(within, { resultTypes: ["violations"] })).violations"""


def serious_findings(page, within="html"):
    """What axe calls serious or critical inside a CSS selector, one readable line for each."""
    # Evaluated, not added as a script, so that a strict content security policy can stay on.
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8") + ";null")
    violations = page.evaluate(FIND_VIOLATIONS, within)
    return [
        f"{violation['id']} at {node['target']}: {node['failureSummary']}"
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
