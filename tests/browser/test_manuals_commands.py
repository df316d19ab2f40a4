"""The manual's own commands for screenshots and figures still work."""

import subprocess
import sys

import pytest

from tests.screenshots import IMAGES, shoot

pytestmark = pytest.mark.long


def test_the_screenshots_can_be_remade(browser, built, tmp_path):
    shoot(browser, tmp_path)
    assert {file.name for file in tmp_path.iterdir()} == {file.name for file in IMAGES.iterdir()}


def test_the_benchmark_gives_every_row_of_the_performance_page(built):
    root, command = IMAGES.parents[1], [sys.executable, "-m", "tests.benchmarks", "--scale=0.005"]
    printed = subprocess.check_output(command, cwd=root, encoding="utf-8")
    page = (root / "docs" / "performance.md").read_text(encoding="utf-8")
    rows = [line.split("|")[1] for line in printed.splitlines() if line.startswith("| ")]
    assert len(rows) > 10
    assert [row for row in rows if f"|{row}|" not in page] == []
