"""Bleedout as users get it: from a release, and by the README's one command."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import psutil
import pytest

from bleedout_bridge import VERSION
from tests.support.app import RecordingBrowser
from tests.support.service import PATIENCE, environment
from tests.support.steps import add, hit, pools

ROOT = Path(__file__).parent.parent
# Set it to try the packages on another Python.
PYTHON = os.environ.get("BLEEDOUT_PYTHON", sys.executable)
SITE = "https://example.com/bleedout"
URLS = {"manifest": f"{SITE}/module.json", "download": f"{SITE}/bleedout.zip"}
WHEEL = f"bleedout-{VERSION}-py3-none-any.whl"
RECORD = f"bleedout-{VERSION}.dist-info/RECORD"
# Much of the time would go on compiling modules that are never imported, on packing tightly,
# and on asking again about packages that npm has just installed.
QUICKLY = {
    "PIP_COMPILE": "no",
    "PYINSTALLER_ZLIB_COMPRESSION_LEVEL": "1",
    "npm_config_prefer_offline": "true",
}

pytestmark = [pytest.mark.long, pytest.mark.timeout(900)]


def run(*command, folder, **variables):
    variables = environment(**QUICKLY, **variables)
    done = subprocess.run(command, cwd=folder, env=variables, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def our_files(record):
    """Each with its hash. The rest of a package's record is the build tool's and pip's."""
    lines = record.read_text(encoding="utf-8").splitlines()
    return {line for line in lines if line.startswith("bleedout_")}


def assert_it_works(programs, folder, new_service):
    """With nothing else on the PATH, Node least of all."""
    bleedout, bare = shutil.which("bleedout", path=programs), {"PATH": str(programs)}
    scenario = shutil.copy(ROOT / "examples" / "birthright-a-bad-day.yaml", folder)
    assert "B9" in run(bleedout, "play", scenario, folder=folder, **bare)
    run(bleedout, "install-module", "--foundry-data", folder, folder=folder, **bare)
    assert (folder / "Data" / "modules" / "bleedout" / "bleedout.js").stat().st_size > 0
    gm = new_service(command=[bleedout], **bare).start(cwd=folder).connect()
    gm.command(add(), hit(23, 10))
    assert pools(gm) == (0, 0, 1)
    assert 0 < gm.ask(type="odds", who=["aldric"])["odds"]["aldric"]["survives"] < 1


def assert_the_app_works(built, folder, new_service):
    """Opened as a GM opens it, with no arguments, and with nothing on the PATH."""
    folder.mkdir()
    if sys.platform == "win32":
        program = built
    else:
        shutil.unpack_archive(built, folder)
        program = next(each for each in folder.rglob("Bleedout") if each.is_file())
    browser, data = RecordingBrowser(folder), folder / "data"
    places = {"BLEEDOUT_DATA": str(data), "BLEEDOUT_PORT": "0", **browser.variables}
    bare = {"PATH": "", "PYTHONPATH": "", **places}
    service = new_service(data=data, command=[program], **bare).launch([], cwd=folder)
    assert browser.follow(1) == service.token
    run(program, folder=folder, **bare)
    assert browser.follow(2) == service.token

    gm = service.connect()
    gm.command(add(), hit(23, 10))
    assert pools(gm) == (0, 0, 1)
    assert 0 < gm.ask(type="odds", who=["aldric"])["odds"]["aldric"]["survives"] < 1
    if sys.platform == "linux":
        # A worker must find the app's own libraries, which this machine has and a GM's may not.
        children = psutil.Process(service.process.pid).children(recursive=True)
        worker = max(children, key=psutil.Process.create_time)
        assert "_MEI" in worker.environ()["LD_LIBRARY_PATH"]
    (folder / "Data").mkdir()
    service.upkeep("install_module", folder=str(folder))
    assert (folder / "Data" / "modules" / "bleedout" / "bleedout.js").stat().st_size > 0
    assert json.loads(service.upkeep("export_world", world="world")["file"])["id"] == "world"
    service.upkeep("quit")
    assert service.process.wait(PATIENCE) == 0


@pytest.fixture(scope="module")
def release(built, tmp_path_factory):
    out = tmp_path_factory.mktemp("dist")
    options = [part for name, url in URLS.items() for part in (f"--{name}-url", url)]
    run(sys.executable, "scripts/release.py", *options, "--out", out, folder=ROOT)
    return out


@pytest.fixture
def clone(tmp_path):
    """What a clone would hold if the working tree were committed as it stands."""
    listed = run("git", "ls-files", "-z", "-co", "--exclude-standard", folder=ROOT)
    clone = tmp_path / "my clone"
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (clone / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, clone / name)
    return clone


def test_a_release_has_one_version_and_an_app_that_needs_no_python(release, tmp_path, new_service):
    manifest = json.loads((release / "module.json").read_bytes())
    assert (URLS | {"version": VERSION}).items() <= manifest.items()
    assert json.loads(zipfile.ZipFile(release / "bleedout.zip").read("module.json")) == manifest
    assert_the_app_works(next(release.glob(f"Bleedout-{VERSION}-*")), tmp_path / "app", new_service)


def test_the_readmes_command_runs_what_a_releases_wheel_holds_and_that_needs_no_node(
    clone, release, tmp_path, new_service
):
    assert "python scripts/run.py\n" in (ROOT / "README.md").read_text(encoding="utf-8")
    run(PYTHON, "scripts/run.py", "--version", folder=clone)

    home = clone.with_name("home")
    usual = {"darwin": "Library/Application Support"}.get(sys.platform, "")
    (home / usual / "FoundryVTT" / "Data").mkdir(parents=True)
    places = dict.fromkeys(("HOME", "LOCALAPPDATA", "XDG_DATA_HOME", "BLEEDOUT_DATA"), str(home))
    service = new_service(command=[PYTHON, "scripts/run.py"], BLEEDOUT_PORT="0", **places)
    gm = service.launch([], cwd=clone).connect()
    gm.command(add(), hit(10))
    assert pools(gm) == (0, 12, 0)
    assert (home / usual / "FoundryVTT/Data/modules/bleedout/module.json").is_file()
    assert service.stop() == 0
    assert "Installing" not in service.log.read_text(encoding="utf-8")

    (record,) = (clone / ".run").glob(f"[Ll]ib/**/{RECORD}")
    released = our_files(zipfile.Path(release / WHEEL, RECORD))
    assert released
    assert our_files(record) == released

    # The wheel takes its place, among the libraries that pyproject.toml asks for and no others.
    programs = clone / ".run" / ("Scripts" if sys.platform == "win32" else "bin")
    replace = ("-m", "pip", "install", "--force-reinstall", "--no-deps", release / WHEEL)
    run(programs / "python", *replace, folder=tmp_path, PATH="")
    assert_it_works(programs, tmp_path, new_service)
