import pytest

from tests.support.service import Service


@pytest.fixture(scope="module")
def shared_service(built, tmp_path_factory):
    service = Service(tmp_path_factory.mktemp("service") / "data").start()
    yield service
    service.close()
    assert "A request failed" not in service.log.read_text(encoding="utf-8")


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
