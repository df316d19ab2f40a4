"""Starting a world takes longer than most tests do, so the tests of one world share it."""

from itertools import count
from pathlib import Path

import pytest

from tests.browser.systems.worlds import WORLDS, Table
from tests.standin.foundry import Foundry
from tests.support.service import Service

# The service outlasts `table_of`, which is made again if a worker leaves the browser tests.
WORLD_NUMBERS = count()


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    def world_of(item):
        world = item.callspec.params.get("world") if hasattr(item, "callspec") else None
        return WORLDS.index(world) if world else len(WORLDS)

    places = [at for at, item in enumerate(items) if item.path.parent == Path(__file__).parent]
    for at, item in zip(places, sorted((items[at] for at in places), key=world_of), strict=True):
        items[at] = item


@pytest.fixture(scope="package")
def shared_service(built, tmp_path_factory):
    service = Service(tmp_path_factory.mktemp("systems") / "data").start()
    yield service
    service.close()


@pytest.fixture(scope="package")
def table_of(profiles, built, shared_service):
    tables = {}

    def find(world, ruleset):
        for other in [key for key in tables if key[0] != world]:
            tables.pop(other).world.close()
        if (world, ruleset) not in tables:
            system, version, generation = world
            name = f"world-{next(WORLD_NUMBERS)}"
            foundry = Foundry(
                profiles,
                built / "module",
                system,
                generation,
                version=version,
                world=name,
                drawn_on_demand=True,
            )
            tables[world, ruleset] = Table(foundry, shared_service, ruleset)
        return tables[world, ruleset]

    yield find
    for table in tables.values():
        table.world.close()


@pytest.fixture
def table(table_of, world):
    """A world that plays Birthright."""
    table = table_of(world, "birthright")
    yield table
    assert table.clear() == []


@pytest.fixture
def novus(table_of, world):
    table = table_of(world, "novus")
    yield table
    assert table.clear() == []


@pytest.fixture
def fifth(table_of, world):
    table = table_of(world, "fifth")
    yield table
    assert table.clear() == []
