"""The manual's commands, links and client example. Other examples run beside their subjects."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import typer.main

from bleedout_bridge.cli import app
from tests.support.service import environment

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TEXTS = {page: page.read_text(encoding="utf-8") for page in PAGES}
COMMAND = re.compile(r"(?:^|`|^\$ )(?:bleedout|python scripts/run\.py) ([a-z][^`#\n]*)", re.M)
COMMANDS = sorted({found.strip() for text in TEXTS.values() for found in COMMAND.findall(text)})


@pytest.mark.parametrize("command", COMMANDS)
def test_a_documented_command_exists_with_its_options(command):
    name, *words = shlex.split(re.sub(r"[][]", "", command))
    known = typer.main.get_command(app).commands[name]
    options = {option for each in known.params for option in each.opts + each.secondary_opts}
    assert {word for word in words if word.startswith("--")} <= options


def test_every_command_is_documented():
    assert {command.split()[0] for command in COMMANDS} == set(typer.main.get_command(app).commands)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, _, anchor in re.findall(r"\]\((?!https?:)([^)#]*)(#([^)]+))?\)", TEXTS[page]):
        target = (page.parent / path).resolve() if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text(encoding="utf-8"), re.M)
            slugs = [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
            assert anchor in slugs, f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in TEXTS[PAGES[0]]] == []


def test_the_protocols_example_prints_what_it_says(service):
    (example,) = re.findall(r"```python\n(.*?)```", TEXTS[ROOT / "docs/protocol.md"], re.DOTALL)
    printed = subprocess.run(
        [sys.executable, "-c", example.replace("30330", str(service.port))],
        env=environment(BLEEDOUT_TOKEN=service.token, no_proxy="*"),
        capture_output=True,
        encoding="utf-8",
        check=True,
    ).stdout
    assert printed == example.rpartition("# ")[2]
