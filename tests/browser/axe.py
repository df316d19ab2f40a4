from pathlib import Path

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"


def serious_findings(page, within="html"):
    """What axe calls serious or critical inside a CSS selector, one readable line for each."""
    # Evaluated, not added as a script, so that a strict content security policy can stay on.
    page.evaluate(AXE.read_text(encoding="utf-8") + ";null")
    violations = page.evaluate("async within => (await axe.run(within)).violations", within)
    return [
        f"{violation['id']} at {node['target']}: {node['failureSummary']}"
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
