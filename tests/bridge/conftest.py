import shutil

import pytest

from bleedout_bridge.data.soundness import check_file
from tests.support.service import Service, bleedout
from tests.support.steps import ALDRIC, add, clock, combat, do, hit


@pytest.fixture(scope="module")
def shared_service(built, tmp_path_factory):
    service = Service(tmp_path_factory.mktemp("service") / "data").start()
    yield service
    service.close()
    assert "A request failed" not in service.log.read_text(encoding="utf-8")
    # A check that took anything the service writes for damage would stop all backups.
    check_file(service.data / "bleedout.sqlite3")


@pytest.fixture
def join(shared_service, request):
    """Connects to a world of this test's own."""
    return lambda **hello: shared_service.connect(request.node.name[:150], **hello)


@pytest.fixture
def gm(join):
    return join()


@pytest.fixture
def novus(join):
    return join(ruleset="novus")


def play_a_campaign(gm):
    gm.command(add(name="Áldric 勇者", player=True), add("cleric", ALDRIC | {"heal": 9}), clock(0))
    slip = gm.command(hit(3), receipts=["slip"], by="Dana")
    gm.command(hit(17), do("assign", healer="cleric"))
    gm.ask(type="undo", seq=slip["seq"], reason="wrong token")
    gm.command({"do": "settings", "options": {"natural_saves": True}}, {"do": "triage"})
    gm.command(clock(10**6, combat(1, 0, "aldric")), do("override", set={"hp": 2}, reason="\x7f"))


@pytest.fixture
def campaign(service):
    gm = service.connect()
    play_a_campaign(gm)
    return gm


@pytest.fixture(scope="session")
def finished_campaign(built, tmp_path_factory):
    service = Service(tmp_path_factory.mktemp("campaign") / "data").start()
    try:
        play_a_campaign(service.connect())
        service.stop()
    finally:
        service.close()
    return service.data


@pytest.fixture
def data(finished_campaign, tmp_path):
    """A data folder that holds the campaign, with no service on it."""
    return shutil.copytree(finished_campaign, tmp_path / "data")


@pytest.fixture(scope="session")
def exported(finished_campaign):
    return bleedout("export", "world", "--data", finished_campaign).stdout
