"""Installs all that development needs, then lints, type-checks and tests.

Arguments go to pytest.
"""

import os
import platform
import shutil
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from browsers import chromium_path, firefox_path
from environment import ROOT, make_environment, pip_install, run

HOME = ROOT / ".venv"
IN_PARALLEL = ["--numprocesses=auto", "--dist=worksteal", "--quiet"]
DEBIAN_PACKAGES = {"chromium": "chromium-headless-shell", "firefox": "firefox-esr"}


def is_root_on_debian() -> bool:
    if sys.platform != "linux" or os.geteuid() != 0:
        return False
    return platform.freedesktop_os_release().get("ID") == "debian"


def missing_browsers() -> list[str]:
    found = {"chromium": chromium_path(), "firefox": firefox_path()}
    return [name for name, path in found.items() if not path]


def install_from_debian(programs: Path) -> None:
    packages = [DEBIAN_PACKAGES[name] for name in missing_browsers()]
    if packages or not shutil.which("caddy"):
        run("apt-get", "update", "-qq")
    if packages:
        options = ("-qq", "--yes", "--no-install-recommends")
        run("apt-get", "install", *options, *packages, "fonts-dejavu-core")
    install_caddy(programs)


def install_from_playwright(programs: Path) -> None:
    if names := missing_browsers():
        libraries = ["--with-deps"] if shutil.which("apt-get") else []
        run(programs / "python", "-m", "playwright", "install", *libraries, *names)
    install_caddy(programs)


def install_caddy(programs: Path) -> None:
    """The reverse proxy that docs/hosting.md configures, and that a test runs."""
    if shutil.which("caddy"):
        return
    if shutil.which("apt-get"):
        # Unpacked and not installed, which would start a web server on this machine.
        with tempfile.TemporaryDirectory() as scratch:
            run("apt-get", "download", "-qq", "caddy", folder=Path(scratch))
            run("dpkg-deb", "--extract", next(Path(scratch).glob("*.deb")), scratch)
            shutil.copy(Path(scratch, "usr", "bin", "caddy"), programs)
    elif shutil.which("brew"):
        run("brew", "install", "caddy")
    elif shutil.which("winget"):
        run("winget", "install", "--exact", "--id", "CaddyServer.Caddy")
        links = Path(os.environ["LOCALAPPDATA"], "Microsoft", "WinGet", "Links")
        os.environ["PATH"] += f"{os.pathsep}{links}"
    else:
        sys.exit("The tests need Caddy on the PATH. Install it with your package manager.")


def install_if_changed(listing: str, folder: Path, install: Callable[[], None]) -> None:
    """Keeps a copy of the file that lists the packages in the folder that they went to."""
    wanted, installed = (ROOT / listing).read_bytes(), folder / f".installed-{listing}"
    if not installed.exists() or installed.read_bytes() != wanted:
        installed.unlink(missing_ok=True)
        install()
        installed.write_bytes(wanted)


def prepare_python(programs: Path) -> None:
    # Most modules of these packages are never imported, and Python compiles those that are.
    arguments = ("--no-compile", "--editable", ".[dev]")
    install_if_changed("pyproject.toml", HOME, lambda: pip_install(programs, *arguments))
    run("ruff", "check")
    run("ruff", "format", "--check")
    run("zizmor", "--offline", "--strict-collection", "--quiet", ".github")


def prepare_typescript() -> None:
    install_if_changed(
        "package-lock.json", ROOT / "node_modules", lambda: run("npm", "ci", "--ignore-scripts")
    )
    run("npm", "run", "--silent", "lint")


def slow_checks() -> None:
    run("mypy")
    run("lint-imports")
    # More threads would each repeat much of the work, and the tests are using the other cores.
    run("npm", "run", "--silent", "types", "--", "--singleThreaded")
    run("npm", "test", "--silent")


def main(pytest_arguments: list[str]) -> None:
    # With it, each process would compile every module that it imports again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with ThreadPoolExecutor() as beside:
        typescript = beside.submit(prepare_typescript)
        programs = make_environment(HOME)
        os.environ["PATH"] = f"{programs}{os.pathsep}{os.environ['PATH']}"
        if is_root_on_debian():
            debian = beside.submit(install_from_debian, programs)
            prepare_python(programs)
            debian.result()
        else:
            prepare_python(programs)
            install_from_playwright(programs)
        typescript.result()
        checks = beside.submit(slow_checks)
        run("pytest", *(pytest_arguments or IN_PARALLEL))
        checks.result()


if __name__ == "__main__":
    main(sys.argv[1:])
