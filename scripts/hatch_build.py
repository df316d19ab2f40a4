"""Builds the module and the page into every wheel, so that a wheel needs no Node."""

import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

FOLDERS = ("foundry-module", "rules")
FILES = ("package.json", "package-lock.json", ".npmrc", "pyproject.toml", "LICENSE")
BYTECODE = shutil.ignore_patterns("__pycache__")
"""A running Python makes and renames files there, which would stop the copy."""


class ModuleBuild(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # In a copy, since `npm ci` would strip the checkout of its development packages.
        self._copy = Path(tempfile.mkdtemp(prefix="bleedout-build-"))
        if version == "editable":
            return
        npm = shutil.which("npm")
        if npm is None:
            raise SystemExit("Building Bleedout from source needs Node 20 or later on the PATH.")
        for folder in FOLDERS:
            shutil.copytree(Path(self.root, folder), self._copy / folder, ignore=BYTECODE)
        for file in FILES:
            shutil.copy(Path(self.root, file), self._copy)
        subprocess.run([npm, "ci", "--omit=dev", "--ignore-scripts"], cwd=self._copy, check=True)
        subprocess.run([npm, "run", "build"], cwd=self._copy, check=True)
        built = self._copy / "bridge" / "bleedout_bridge" / "built"
        build_data["force_include"][str(built)] = "bleedout_bridge/built"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self._copy, ignore_errors=True)
