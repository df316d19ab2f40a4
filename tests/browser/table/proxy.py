"""A loopback proxy in front of the service, for connections that fail without closing."""

import socket
import socketserver
import threading
from contextlib import suppress
from dataclasses import dataclass, field


@dataclass
class Line:
    browser: socket.socket
    service: socket.socket
    deaf: set = field(default_factory=set)
    """The ends that are told nothing more, not even of a close."""

    def carry(self, source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                if target not in self.deaf:
                    target.sendall(data)
        if target not in self.deaf:
            hang_up(target)


def hang_up(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)


class Proxy(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, service):
        super().__init__(("127.0.0.1", 0), socketserver.BaseRequestHandler)
        self.service = service
        self.lines = []
        self.pairing = f"http://127.0.0.1:{self.server_address[1]}/#token={service.token}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def finish_request(self, request, _address):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.service.port)) as far:
            line = Line(request, far)
            self.lines.append(line)
            back = threading.Thread(target=line.carry, args=(far, request), daemon=True)
            back.start()
            line.carry(request, far)
            back.join()

    def lose_answers(self):
        for line in self.lines:
            line.deaf.add(line.browser)

    def lose_everything(self):
        for line in self.lines:
            line.deaf |= {line.browser, line.service}

    def cut(self):
        """Closes the present connections. New ones work."""
        lines, self.lines = self.lines, []
        for line in lines:
            hang_up(line.browser)
            hang_up(line.service)

    def server_close(self):
        self.shutdown()
        self.cut()
        super().server_close()
