"""`bleedout app`, and starting without a terminal: at log-in, or under systemd."""

import configparser
import errno
import os
import plistlib
import re
import shlex
import socket
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from bleedout_bridge.data.errors import Unusable, explain_on_page
from bleedout_bridge.data.folder import DataFolder
from bleedout_bridge.server.access_token import TICKET_SECONDS, AccessToken
from bleedout_bridge.server.upkeep import autostart
from tests.support.app import RecordingBrowser, redeem
from tests.support.service import BLEEDOUT, bleedout
from tests.support.steps import add, hit, pools

HOSTING = Path(__file__).parents[2] / "docs" / "hosting.md"


@pytest.fixture
def browser(tmp_path):
    return RecordingBrowser(tmp_path)


def open_app(service):
    return service.launch(["app", "--port", "0", "--data", str(service.data)])


def test_opening_it_again_shows_the_page_of_the_one_that_runs(new_service, browser):
    service = open_app(new_service(**browser.variables))
    again = bleedout("app", "--data", service.data, **browser.variables)
    assert again.returncode == 0
    for number in (1, 2):
        assert browser.link(number).startswith(service.address)
        assert service.token not in browser.link(number)
        assert (browser.follow(number), browser.follow(number)) == (service.token, None)
    service.upkeep("quit")
    assert service.process.wait(60) == 0
    logged = (service.data / "bleedout.log").read_text(encoding="utf-8")
    assert ("Stopped" in logged, service.token in logged) == (True, False)


def test_a_ticket_that_is_wrong_or_old_opens_nothing(service):
    token = AccessToken(DataFolder.at(service.data))
    old, fresh = token.new_ticket(), token.new_ticket()
    os.utime(service.data / "tickets" / old, (time.time() - TICKET_SECONDS - 1,) * 2)
    for offered in (old, "", "../token", "*", fresh[:-1], "é"):
        assert redeem(service.address, offered) is None
    assert redeem(service.address, fresh) == service.token


def failure_shown(browser, number, *options):
    """It waits until its page has been read. Returns the page, and what a terminal would show."""
    with ThreadPoolExecutor() as beside:
        running = beside.submit(bleedout, "app", *options, **browser.variables)
        with build_opener(ProxyHandler({})).open(browser.link(number)) as page:
            shown = page.read().decode()
    assert running.result().returncode == 1
    return shown, running.result().stderr


def test_what_stops_it_from_starting_is_shown_in_the_browser(tmp_path, browser):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        shown, printed = failure_shown(browser, 1, "--port", port, "--data", tmp_path / "data")
    assert f"Port {port} is already in use" in shown
    assert ("--port" in shown, "--port" in printed) == (False, True)


def test_a_newer_app_says_that_the_older_one_still_runs(new_service, browser):
    older = 'from bleedout_bridge.server import pages; pages.HEALTH = \'{"version": "0.0.1"}\''
    service = new_service(prelude=older).start()
    shown, _ = failure_shown(browser, 2, "--data", service.data)
    assert "Bleedout 0.0.1 is still running" in shown
    assert browser.follow(1) == service.token


def test_a_full_or_read_only_disk_is_put_in_a_gms_words():
    with closing(sqlite3.connect(":memory:")) as database, pytest.raises(sqlite3.Error) as full:
        database.executescript("PRAGMA max_page_count=1; CREATE TABLE more (rows)")
    for error in (full.value, OSError(errno.ENOSPC, "No space")):
        assert explain_on_page(error).startswith("The disk is full.")
    for number in (errno.EACCES, errno.EROFS):
        assert "not allowed to use lock" in explain_on_page(OSError(number, "Refused", "lock"))


def test_a_download_that_macos_runs_from_a_passing_place_cannot_start_at_log_in(monkeypatch):
    monkeypatch.setattr(sys, "executable", "/private/T/AppTranslocation/1/d/Bleedout.app/Bleedout")
    with pytest.raises(Unusable, match="move Bleedout to Applications"):
        autostart.start_command(DataFolder(Path("data")), 0)


def test_damaged_data_can_be_restored_from_the_page(service):
    service.connect().command(add(), hit(3))
    service.stop()
    (service.data / "bleedout.sqlite3").write_bytes(b"no database" * 100)
    (service.data / "transfer-left").mkdir()
    (service.data / "transfer-left" / "file").touch()
    service.launch(["app", "--no-browser", "--port", "0", "--data", str(service.data)])
    assert not (service.data / "transfer-left").exists()
    overview = service.upkeep("overview")["overview"]
    assert re.fullmatch(r"[^`]* is damaged[^`]* Under Backups, [^`]*", overview["problem"])
    restored = service.upkeep("restore", backup=overview["backups"][0]["name"])
    assert restored["overview"]["problem"] is None
    assert pools(service.connect()) == (5, 14, 0)


def test_macos_gets_a_launch_agent_that_runs_at_log_in():
    agent = plistlib.loads(autostart.launch_agent(["/My Apps/<B>", "app"]))
    assert (agent["ProgramArguments"], agent["RunAtLoad"]) == (["/My Apps/<B>", "app"], True)


def command_in(entry):
    """Reads `Exec` as the Desktop Entry Specification says to."""
    (value,) = re.findall(r"^Exec=(.*)", entry.read_text(encoding="utf-8"), re.MULTILINE)
    value = re.sub(r"\\(.)", lambda found: {"n": "\n", "\\": "\\"}[found[1]], value)
    quoted = re.findall(r'"((?:[^"`$\\]|\\["`$\\])*)"', value)
    return [re.sub(r"\\(.)", r"\1", each).replace("%%", "%") for each in quoted]


if sys.platform == "linux":

    def test_the_log_in_entry_starts_the_service_and_the_page_removes_it(tmp_path, new_service):
        data, settings = tmp_path / 'my "100%" $data\\', {"XDG_CONFIG_HOME": str(tmp_path)}
        entry = tmp_path / "autostart" / "bleedout.desktop"
        assert bleedout("autostart", "on", "--data", data, "--port", 0, **settings).returncode == 0
        service = new_service(data=data, command=command_in(entry), **settings).launch([])
        assert service.upkeep("overview")["overview"]["machine"]["autostart"] is True
        assert service.upkeep("autostart", on=False)["overview"]["machine"]["autostart"] is False
        assert not entry.exists()
        service.upkeep("autostart", on=True)
        assert command_in(entry)[-4:] == ["--data", str(data), "--port", str(service.port)]
        assert bleedout("autostart", "off", **settings).returncode == 0
        assert not entry.exists()

    def test_a_newer_app_takes_over_the_log_in_entry(tmp_path, new_service):
        entry = tmp_path / "autostart" / "bleedout.desktop"
        entry.parent.mkdir()
        entry.write_bytes(autostart.desktop_entry(["/old/Bleedout", "app"]))
        places = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(tmp_path))
        service = new_service(data=tmp_path / "Bleedout", **places)
        service.launch(["app", "--no-browser", "--port", "0"]).connect()
        assert command_in(entry)[0] == sys.executable

    def test_the_manuals_systemd_unit_runs_and_stops_cleanly(tmp_path, new_service):
        (text,) = re.findall(r"```ini\n(.*?)```", HOSTING.read_text(encoding="utf-8"), re.DOTALL)
        parsed = configparser.ConfigParser(interpolation=None)
        parsed.read_string(text)
        unit = parsed["Service"]
        program, *arguments = shlex.split(unit["ExecStart"].replace("%S", str(tmp_path)))
        assert Path(program).name == "bleedout"
        assert parsed["Install"]["WantedBy"] == "multi-user.target"
        data = tmp_path / unit["StateDirectory"]
        service = new_service(data=data, command=BLEEDOUT, BLEEDOUT_PORT="0")
        gm = service.launch(arguments).connect()
        gm.command(add(), hit(3))
        service.process.terminate()
        assert service.process.wait(60) == 0
        assert len(list(data.glob("backups/automatic-*"))) == 1
