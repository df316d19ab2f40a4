"""The check of the module's layers can fail."""

import subprocess
from pathlib import Path

CHECK = Path(__file__).parent.parent / "foundry-module" / "layers.mjs"


def test_each_kind_of_breach_is_named(tmp_path):
    sources = {
        "client/client.ts": "",
        "foundry/api.ts": 'import { A } from "../client/client";',
        "systems/index.ts": 'import type { Table } from "../table/table";',
        "panel/index.ts": 'import { read } from "../foundry/api";',
        "capture/drift.ts": 'import "../reconcile";',
        "reconcile/index.ts": "",
        "table/table.ts": 'export { B } from "./writer";',
        "table/writer.ts": 'import {\n  type C,\n} from "./table";',
        "loose/file.ts": "",
    }
    for name, text in sources.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)

    run = subprocess.run(["node", CHECK, tmp_path], capture_output=True, text=True, check=False)

    assert run.returncode == 1
    assert sorted(run.stderr.splitlines()) == [
        "Cycle: table/table.ts -> table/writer.ts -> table/table.ts",
        "capture/drift.ts may not import reconcile/index.ts.",
        "loose/file.ts is in no layer.",
        "panel/index.ts may not import foundry/api.ts.",
        "systems/index.ts may not import table/table.ts.",
    ]
