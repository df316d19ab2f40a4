import gc
import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings

from bleedout_bridge import BUILT
from tests.support.forking import import_everything
from tests.support.plugin import install_grit
from tests.support.service import Service

ROOT = Path(__file__).parent.parent

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
# Hypothesis draws on the constants in whichever of our modules are loaded, so without this its
# examples would depend on the tests that the same worker had run before.
import_everything()


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since the tests of outages sit out real timeouts."""
    return (yield) + 1


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What it makes lasts for the whole run, so the collector need never look at it."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


def pytest_collection_modifyitems(items):
    """A long test that started last would leave the other cores idle."""
    items.sort(key=lambda item: not item.get_closest_marker("long"))


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The module and the page, built once however many workers share the run."""
    run = tmp_path_factory.getbasetemp()
    run = run.parent if "PYTEST_XDIST_WORKER" in os.environ else run
    with FileLock(run / "build.lock"):
        if not (run / "built").exists():
            subprocess.run([shutil.which("node"), "foundry-module/build.mjs"], cwd=ROOT, check=True)
            (run / "built").touch()
    return BUILT


@pytest.fixture
def new_service(built, tmp_path):
    """Makes services, not yet started, and fails the test if one of them logged a fault."""
    made = []

    def make(*arguments, data=None, **options):
        made.append(Service(data or tmp_path / f"data-{len(made)}", *arguments, **options))
        return made[-1]

    yield make
    for service in made:
        service.close()
    logs = [each.log.read_text(encoding="utf-8") for each in made if each.log.exists()]
    for line in "".join(logs).splitlines():
        if '"A request failed"' in line:
            pytest.fail(json.loads(line)["exception"])


@pytest.fixture
def service(new_service):
    return new_service().start()


@pytest.fixture(scope="session")
def with_grit(tmp_path_factory):
    """The variables under which the example plug-in is installed."""
    return install_grit(tmp_path_factory.mktemp("site"))
