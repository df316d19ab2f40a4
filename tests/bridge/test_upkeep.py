"""What the service's page can do to the data and the machine."""

import json
import zipfile
from io import BytesIO

import pytest
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed

from bleedout_bridge import VERSION
from bleedout_bridge.server.listening import Listening
from tests.support.service import ServiceError
from tests.support.steps import add, hit, pools


@pytest.fixture
def service(new_service):
    """Each job takes a worker of its own."""
    return new_service(BLEEDOUT_READY_WORKERS="8").start()


def titles(answer):
    return {each["id"]: each["title"] for each in answer["overview"]["worlds"]["worlds"]}


def kinds(answer):
    return [each["kind"] for each in answer["overview"]["backups"]]


def test_a_world_is_renamed_exported_deleted_and_brought_back(service):
    gm = service.connect()
    gm.command(add(), hit(3))
    with pytest.raises(ServiceError, match="open in Foundry or in another tab"):
        service.upkeep("delete_world", world="world")
    exported = service.upkeep("export_world", world="world")
    assert exported["stages"]
    assert gm.command(hit(1))["seq"] == 2

    title = '<b>"Éowyn\'s"</b>'
    assert titles(service.upkeep("rename_world", world="world", title=title)) == {"world": title}
    with pytest.raises(ConnectionClosed, match="1012"):
        gm.catch_up()
    deleted = service.upkeep("delete_world", world="world")
    assert (titles(deleted), kinds(deleted)) == ({}, ["before-delete", "before-rename"])

    restored = service.upkeep("restore", backup=deleted["overview"]["backups"][0]["name"])
    assert titles(restored) == {"world": title}
    assert "replaced" in kinds(restored)
    assert pools(service.connect()) == (4, 14, 0)

    file = exported["file"].decode().encode("utf-16")
    upload = {"upload": file, "size": len(file), "file_name": "mine.json"}
    with pytest.raises(ServiceError, match=r"There is a world 'world' already.* tick the box"):
        service.upkeep("import_world", **upload)
    assert kinds(service.upkeep("import_world", replace=True, **upload))[0] == "before-import"
    assert pools(service.connect()) == (5, 14, 0)


def test_a_bad_request_names_its_cause_and_play_goes_on(service, tmp_path):
    service.connect().command(add(), hit(3))
    for kind, fields, cause in [
        ("import_world", {"upload": b"{}", "size": 2, "file_name": "my.json"}, "my.json is not a"),
        ("import_world", {"size": 1 << 40, "file_name": "huge.json"}, "size"),
        ("restore", {"backup": "../bleedout.sqlite3"}, "There is no backup"),
        ("export_world", {"world": "other"}, "There is no world 'other'"),
        ("install_module", {"folder": str(tmp_path)}, "has no Data folder"),
        ("sing", {}, "There is no request"),
    ]:
        with pytest.raises(ServiceError, match=cause) as refused:
            service.upkeep(kind, **fields)
        assert "`" not in str(refused.value)
    assert pools(service.connect()) == (5, 14, 0)
    assert not list(service.data.glob("transfer-*"))


def test_a_first_run_is_seen_step_by_step(service, tmp_path):
    def progress():
        overview = service.upkeep("overview")["overview"]
        return overview["has_table"], overview["has_hit"]

    (tmp_path / "My Foundry" / "Data").mkdir(parents=True)
    service.upkeep("install_module", folder=f' "{tmp_path / "My Foundry"}" ')
    manifest = tmp_path / "My Foundry" / "Data" / "modules" / "bleedout" / "module.json"
    manifest.write_text('{"version": "0.0.1"}')
    assert service.upkeep("overview")["overview"]["machine"]["module_version"] == "0.0.1"
    findings = service.upkeep("doctor")["findings"]
    assert [each["check"] for each in findings if not each["ok"]] == ["Module"]
    assert "`" not in str(findings)
    assert service.upkeep("install_module")["overview"]["machine"]["module_version"] == VERSION

    service.connect("no Foundry").command(add(), hit(3))
    assert progress() == (False, False)
    table = service.connect(role="table")
    table.command({"do": "clock", "time": 0}, add())
    assert progress() == (True, False)
    table.command({"do": "report", "who": "aldric", "happening": {"kind": "blow", "amount": 1}})
    assert progress() == (True, True)


@pytest.mark.parametrize(
    ("listening", "peer", "headers", "is_local"),
    [
        (Listening(), "127.0.0.1", {"Host": "127.0.0.1:1", "Origin": "http://localhost:1"}, True),
        (Listening(host="::"), "::1", {"Host": "[::1]:1"}, True),
        (Listening(host="0.0.0.0"), "192.0.2.1", {"Host": "127.0.0.1:1"}, False),
        (Listening(behind_proxy=True), "127.0.0.1", {"Host": "127.0.0.1:1"}, False),
        (Listening(), "127.0.0.1", {"Host": "foundry.example.com"}, False),
        (Listening(), "127.0.0.1", {"Origin": "https://foundry.example.com"}, False),
    ],
)
def test_a_browser_behind_a_proxy_is_not_on_the_machine(listening, peer, headers, is_local):
    assert listening.is_local(peer, Headers(headers)) is is_local


def test_only_a_browser_on_the_machine_may_touch_it(service, tmp_path):
    headers = {"X-Forwarded-For": "192.0.2.1"}
    (tmp_path / "Data").mkdir()
    for kind, fields in [
        ("install_module", {"folder": str(tmp_path)}),
        ("autostart", {"on": False}),
        ("quit", {}),
    ]:
        with pytest.raises(ServiceError, match="Only a browser on the service's own computer"):
            service.upkeep(kind, headers=headers, **fields)
    assert service.upkeep("overview", headers=headers)["overview"]["machine"] is None
    assert not (tmp_path / "Data" / "modules").exists()


def test_upkeep_needs_the_token_and_then_gives_the_module_as_a_zip(service):
    archive = zipfile.ZipFile(BytesIO(service.upkeep("module_zip")["file"]))
    assert json.loads(archive.read("module.json"))["version"] == VERSION
    service.token = "wrong"
    with pytest.raises(ConnectionClosed, match="4401"):
        service.upkeep("overview")
