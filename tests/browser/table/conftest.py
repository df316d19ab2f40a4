import pytest

from tests.browser.table.proxy import Proxy
from tests.browser.table.support import Table


@pytest.fixture
def open_table(foundry, service):
    def start(system="dnd5e", generation=13, ruleset="birthright", via=None, **quirks):
        world = foundry(system, generation, drawn_on_demand=True, **quirks)
        return Table(world, service, ruleset, via)

    return start


@pytest.fixture
def table(open_table):
    return open_table()


@pytest.fixture(params=[13, 14], ids=["v13", "v14"])
def generation(request):
    return request.param


@pytest.fixture
def proxy(service):
    with Proxy(service) as running:
        yield running
