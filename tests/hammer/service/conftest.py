"""Real daemons for the tests. Each listens on a socket or a loopback port of its own."""

import contextlib
import json
import subprocess
import tempfile
import time
import urllib.request
from functools import partial
from pathlib import Path

import grpc
import psutil
import pytest

from hammer.service.client.clients import Client
from hammer.service.contract.address import grpc_target
from hammer.v1.hammer_pb2_grpc import HammerStub

PATIENCE = 60  # Seconds after which a test fails and does not hang. No verdict rests on it.


def eventually(condition):
    end = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < end, "the condition never came to hold"
        time.sleep(0.01)
    return value


class Daemon:
    def __init__(self, command, folder, *flags):
        self.socket = folder / "é %41#?.sock"  # gRPC would take these for parts of a URI.
        self._log = folder / "log"
        self._closing = contextlib.ExitStack()
        if "--listen" not in flags:
            flags += ("--listen", f"unix:{self.socket}")
        with self._log.open("w") as log:
            words = [command, "serve", "--workers", 1, "--metrics-port", 0, *flags]
            self.process = subprocess.Popen(list(map(str, words)), stderr=log)

    def connect(self):
        eventually(lambda: self.events("serving") or self.process.poll() is not None)
        assert self.process.poll() is None, self._log.read_text()
        [self._serving] = self.events("serving")
        self.addresses = self._serving["addresses"]
        self.address = self.addresses[0]
        self.client = self._closing.enter_context(Client(self.address))
        self.target = grpc_target(self.address)
        self.channel = self._closing.enter_context(grpc.insecure_channel(self.target))
        self.stub = HammerStub(self.channel)
        return self

    def events(self, name):
        lines = self._log.read_text().split("\n")[:-1]
        return [entry for entry in map(json.loads, lines) if entry["event"] == name]

    def metric(self, sample):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(self._serving["metrics"]) as page:
            lines = page.read().decode().splitlines()
        prefix = f"hammer_{sample} "
        return sum(float(line.split()[-1]) for line in lines if line.startswith(prefix))

    def await_metric(self, sample, value):
        eventually(lambda: self.metric(sample) == value)

    def fork_server(self):
        [process] = psutil.Process(self.process.pid).children()
        return process

    def workers(self):
        return self.fork_server().children()

    def stop(self):
        self._closing.close()
        self.process.terminate()
        try:
            self.process.wait(PATIENCE)
        finally:
            self.process.kill()


@contextlib.contextmanager
def running(command, *flags):
    # Not pytest's own folder: a socket's path may have only about 100 bytes.
    with tempfile.TemporaryDirectory() as folder:
        daemon = Daemon(command, Path(folder), *flags)
        try:
            yield daemon.connect()
        finally:
            daemon.stop()


@pytest.fixture(scope="session")
def start_daemon(hammer_path):
    return partial(running, hammer_path)


@pytest.fixture(scope="session")
def daemon(hammer_path):
    """Shared by the tests that leave it as they found it."""
    flags = ("--workers", 2, "--queue", 40, "--max-message", 5, "--max-library-text", 1)
    with running(hammer_path, *flags, "--max-libraries", 3) as shared:
        yield shared


@pytest.fixture
def serve(hammer_path):
    """`serve("--queue", 1)` is a daemon of the test's own, with one worker unless it says so."""
    with contextlib.ExitStack() as daemons:
        yield lambda *flags: daemons.enter_context(running(hammer_path, *flags))


@pytest.fixture(name="eventually")
def _eventually():
    return eventually


@pytest.fixture(scope="session")
def easy():
    return (
        "fof(all_mortal, axiom, ![X]: (man(X) => mortal(X))).\n"
        "fof(unused, axiom, wise(plato)).\n"
        "fof(is_man, axiom, man(socrates)).\n"
        "fof(goal, conjecture, mortal(socrates)).\n"
    )


@pytest.fixture(scope="session")
def endless(checkout):
    """Not a theorem, and its search never ends."""
    return (checkout / "tests/cases/limit_endless_search.p").read_text()
