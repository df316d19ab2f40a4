import pytest

from tests.browser.ui.evening import Evening


@pytest.fixture
def evening(foundry, service):
    """Starts a paired world in which Anna plays Aldric."""

    def start(ruleset="birthright", generation=13, **sheet):
        system = "worldbuilding" if ruleset == "novus" else "dnd5e"
        return Evening(foundry(system, generation, drawn_on_demand=True), service, ruleset, **sheet)

    return start
