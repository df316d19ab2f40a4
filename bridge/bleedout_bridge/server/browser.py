"""Shows things in the browser of the computer that Bleedout runs on."""

import ctypes
import html
import multiprocessing
import os
import sys
import threading
import webbrowser
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer

NOTICE_SECONDS = 60
NOTICE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Bleedout</title>
<body style="max-width: 60ch; margin: 10vh auto; padding: 1em; font: 16px/1.5 system-ui">
<h1>Bleedout could not start</h1><p>{}</p></body></html>"""


def open_in_browser(link: str) -> bool:
    """From another process, since the app's workers need the settings that break a browser."""
    context = multiprocessing.get_context("spawn")
    opener = context.Process(target=_open_with_the_systems_libraries, args=(link,))
    opener.start()
    opener.join()
    return opener.exitcode == 0


def _open_with_the_systems_libraries(link: str) -> None:
    if getattr(sys, "frozen", False):
        os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
        if sys.platform == "win32":
            ctypes.windll.kernel32.SetDllDirectoryW(None)
    sys.exit(0 if webbrowser.open(link) else 1)


def show_failure(cause: str) -> None:
    """Served, not saved: the disk may be full, and a sandboxed browser cannot read our files."""
    page, shown = NOTICE.format(html.escape(cause)).encode(errors="replace"), threading.Event()

    class Notice(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response_only(HTTPStatus.OK)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(page)
            shown.set()

    with ThreadingTCPServer(("127.0.0.1", 0), Notice) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        if open_in_browser(f"http://127.0.0.1:{server.server_address[1]}/"):
            shown.wait(NOTICE_SECONDS)
        server.shutdown()
