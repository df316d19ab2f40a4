import json
from dataclasses import dataclass

import pytest
from typer.testing import CliRunner

from bleedout_bridge.cli import app


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Runs a command on a scenario given as text or bytes. Errors name it `file`."""
    file = tmp_path_factory.mktemp("scenario") / "scenario.yaml"

    def run(content, *options, command="play"):
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        result = CliRunner().invoke(app, [command, str(file), *options], catch_exceptions=False)
        return Run(result.exit_code, result.stdout, result.stderr.replace(str(file), "file"))

    return run
