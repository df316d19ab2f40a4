"""The Bleedout service and command line."""

from importlib.metadata import version
from pathlib import Path

VERSION = version("bleedout")
BUILT = Path(__file__).parent / "built"
"""The module and the page, which the build puts there."""
