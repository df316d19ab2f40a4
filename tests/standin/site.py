"""What Foundry serves over HTTP: the game's page, its scripts, core icons and one module."""

import json
import re
import shutil
import subprocess
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

from websockets.datastructures import Headers
from websockets.http11 import Response

HERE = Path(__file__).parent
PACKAGES = HERE.parents[1] / "node_modules"
ICONS = json.loads((HERE / "icons.json").read_text(encoding="utf-8"))
TYPES = {
    "": "text/html; charset=utf-8",
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}


@cache
def bundled(entry):
    """One request in place of fifty, since every test loads the page at least once."""
    esbuild = shutil.which("esbuild", path=PACKAGES / ".bin")
    command = [esbuild, HERE / "client" / entry, "--bundle", "--format=esm", "--keep-names"]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout


def icon(name):
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" fill="none" stroke="#fff" '
        'stroke-width="2" stroke-linecap="round" stroke-linejoin="round">'
        f'<path d="{ICONS[name]}"/></svg>'
    ).encode()


class Site:
    def __init__(self, module):
        self.module = module
        self.folders = {"/fonts/fontawesome/": PACKAGES / "@fortawesome" / "fontawesome-free"}
        self.manifests = []
        self.missing = []
        if module:
            manifest = json.loads((module / "module.json").read_text(encoding="utf-8"))
            self.manifests.append(manifest)
            self.folders[f"/modules/{manifest['id']}/"] = module

    def respond(self, connection, request):
        path = unquote(urlsplit(request.path).path)
        if path == "/socket":
            return None
        body = self._read(path)
        if body is None:
            self.missing.append(path)
            return connection.respond(404, "Not found")
        headers = {
            "Content-Type": TYPES.get(Path(path).suffix, "application/octet-stream"),
            "Content-Length": str(len(body)),
            "Cache-Control": "max-age=3600",
            "Connection": "close",
        }
        return Response(200, "OK", Headers(headers), body)

    def _read(self, path):
        if path == "/game":
            return (HERE / "client" / "game.html").read_bytes()
        if path in ("/main.js", "/main.css"):
            return bundled(path[1:])
        if path == "/systems/D35E/module/actor/helpers/actorDamageHelper.js":
            return b"export const { ActorDamageHelper } = standin.model.exports;"
        if (found := re.fullmatch(r"/icons/svg/(.+)\.svg", path)) and found[1] in ICONS:
            return icon(found[1])
        for prefix, folder in self.folders.items():
            file = folder / path.removeprefix(prefix)
            if path.startswith(prefix) and ".." not in file.parts and file.is_file():
                return file.read_bytes()
        return None
