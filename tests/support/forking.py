"""Runs the `bleedout` command in a fork of a process that has already imported it.

Importing is nearly all that a start costs. Everything after it is real: the command line, the
signals, the files and the interpreter's exit.
"""

import atexit
import gc
import importlib
import json
import os
import pkgutil
import runpy
import select
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from multiprocessing import util
from pathlib import Path

PACKAGE = "bleedout_bridge"
NUMBER_BYTES = 4


class Template:
    """The process that is forked."""

    def __init__(self, environment):
        self._lock = threading.Lock()
        self._socket, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            command = [sys.executable, "-P", __file__]
            self._process = subprocess.Popen(command, stdin=theirs, env=environment)
        atexit.register(self._close)

    def fork(self, arguments, environment, stdout, stderr, prelude):
        """`stdout` and `stderr` are file descriptors."""
        request = json.dumps([arguments, environment, str(Path.cwd()), prelude]).encode()
        reports, theirs = os.pipe()
        with self._lock:
            socket.send_fds(self._socket, [request], [stdout, stderr, theirs])
        os.close(theirs)
        return Fork(arguments, reports)

    def _close(self):
        self._socket.close()
        self._process.wait()


class Fork:
    """As much of `subprocess.Popen` as the tests use."""

    def __init__(self, arguments, reports):
        self.args, self.returncode, self._reports = arguments, None, reports
        self.pid = self._read_report()

    def poll(self):
        with suppress(subprocess.TimeoutExpired):
            self.wait(0)
        return self.returncode

    def wait(self, timeout=None):
        if self.returncode is None:
            if not select.select([self._reports], [], [], timeout)[0]:
                raise subprocess.TimeoutExpired(self.args, timeout)
            self.returncode = self._read_report()
            os.close(self._reports)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def _read_report(self):
        report = os.read(self._reports, NUMBER_BYTES)
        assert report, "The process that forks the command has ended. Its error is in stderr."
        return int.from_bytes(report, signed=True)


def _fork_on_request():
    """Returns only in a fork, once that is set up as the request asks."""
    requests = socket.socket(fileno=sys.stdin.fileno())
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while True:
        request, descriptors, _, _ = socket.recv_fds(requests, 2**20, 3)
        if not request:
            os._exit(0)
        if not os.fork():
            break
        for descriptor in descriptors:
            os.close(descriptor)

    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    stdout, stderr, reports = descriptors
    if pid := os.fork():
        os.close(stdout)
        os.close(stderr)
        _report_on(pid, reports)

    requests.detach()
    descriptors.append(stdin := os.open(os.devnull, os.O_RDONLY))
    for standard, descriptor in enumerate((stdin, stdout, stderr)):
        os.dup2(descriptor, standard)
    for descriptor in descriptors:
        os.close(descriptor)
    # The old streams remember what kind of file they were opened on.
    sys.stdin = os.fdopen(0, closefd=False)
    sys.stdout = os.fdopen(1, "w", closefd=False)
    sys.stderr = os.fdopen(2, "w", buffering=1, errors="backslashreplace", closefd=False)
    sys.argv[1:], environment, folder, prelude = json.loads(request)
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    exec(prelude, {})


def _report_on(pid, reports):
    """Only a parent learns an exit status, so each fork has one that passes it on."""
    try:
        os.write(reports, pid.to_bytes(NUMBER_BYTES))
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        os.write(reports, status.to_bytes(NUMBER_BYTES, signed=True))
    finally:
        os._exit(0)


def _keep_a_worker_ready():
    """The next worker that multiprocessing spawns is a fork too, made before anything is open."""
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    if not (pid := os.fork()):
        ours.close()
        _work_on_request(theirs)
    theirs.close()
    spawn = util.spawnv_passfds

    def hand_over(program, arguments, descriptors):
        if arguments[-1] != "--multiprocessing-fork":
            return spawn(program, arguments, descriptors)
        util.spawnv_passfds = spawn
        with ours:
            socket.send_fds(ours, [json.dumps([arguments[-2], descriptors]).encode()], descriptors)
        return pid

    util.spawnv_passfds = hand_over


def _work_on_request(requests):
    with requests:
        request, received, _, _ = socket.recv_fds(requests, 2**20, 16)
    if not request:
        os._exit(0)
    import fcntl  # Windows has none, and imports this file.

    code, numbers = json.loads(request)
    # The code knows each descriptor by the parent's number, which another may have here.
    moved = [fcntl.fcntl(each, fcntl.F_DUPFD, max(numbers) + 1) for each in received]
    for descriptor in received:
        os.close(descriptor)
    for descriptor, number in zip(moved, numbers, strict=True):
        os.dup2(descriptor, number)
        os.close(descriptor)
    sys.argv = ["-c", "--multiprocessing-fork"]
    exec(code, {})


def import_everything():
    for module in pkgutil.walk_packages(importlib.import_module(PACKAGE).__path__, f"{PACKAGE}."):
        if not module.name.endswith("__main__"):
            importlib.import_module(module.name)


if __name__ == "__main__":
    import_everything()
    # What the rules work out on first use would otherwise be worked out again in every fork.
    rulesets = importlib.import_module("bleedout_rules").RULESETS
    rulesets.summaries()
    for ruleset in rulesets.values():
        _ = ruleset.manifest
    # A collection would write to every object, and so copy the memory that the forks share.
    gc.freeze()
    _fork_on_request()
    if sys.argv[1:2] == ["serve"]:
        for _ in range(int(os.environ.get("BLEEDOUT_READY_WORKERS", "1"))):
            _keep_a_worker_ready()
    runpy.run_module(PACKAGE, run_name="__main__", alter_sys=True)
