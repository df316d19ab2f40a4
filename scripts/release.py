"""Builds the wheel, the module's zip and manifest, and the app for the system that it runs on."""

import json
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import Annotated

import typer

from bleedout_bridge.server.upkeep.foundry import write_zip
from build_app import build_app
from environment import ROOT, run


def release(
    manifest_url: Annotated[str, typer.Option(help="Where the newest module.json will be.")],
    download_url: Annotated[str, typer.Option(help="Where this bleedout.zip will be.")],
    out: Annotated[Path, typer.Option(help="The folder for the four files.")] = ROOT / "dist",
) -> None:
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        run(Path(sys.executable), "-m", "build", "--wheel", "--no-isolation", "--outdir", scratch)
        wheel = next(Path(scratch).glob("*.whl"))
        (out / wheel.name).write_bytes(wheel.read_bytes())
        # The zip is made from the wheel's own module, so the two cannot differ.
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(scratch)
        module = Path(scratch, "bleedout_bridge", "built", "module")
        manifest = json.loads((module / "module.json").read_bytes())
        manifest |= {"manifest": manifest_url, "download": download_url}
        for place in (module, out):
            text = json.dumps(manifest, indent=2) + "\n"
            (place / "module.json").write_text(text, encoding="utf-8")
        write_zip(out / "bleedout.zip", module)
        app = build_app(Path(scratch), out)
    print(f"Wrote {wheel.name}, bleedout.zip, module.json and {app.name} to {out}.")


if __name__ == "__main__":
    typer.run(release)
