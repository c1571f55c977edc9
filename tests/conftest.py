"""Fixtures for the whole suite: shared material, outside programs, and the `hammer` command.

Whatever is not part of the checkout is optional, and a test that needs it skips, saying why.
"""

import contextlib
import functools
import importlib.util
import os
import shutil
import subprocess
import sysconfig
import tarfile
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from hammer.cli.main import main

pytest_plugins = ["strict_skips", "worker_groups"]

CHECKOUT = Path(__file__).resolve().parent.parent

# The same examples on every run, and no verdict that depends on the machine's load.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _no_user_daemon() -> Iterator[None]:
    """Keeps the tests off the per-user socket of a daemon that the developer has running."""
    # Not pytest's own folder: a socket's path may have only about 100 bytes.
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_RUNTIME_DIR", folder)
        patch.delenv("HAMMER_SOCKET", raising=False)
        yield


@pytest.fixture(scope="session")
def checkout() -> Path:
    return CHECKOUT


@pytest.fixture(scope="session")
def benchmark_module() -> Callable[[str], ModuleType]:
    """`benchmark_module("gdv_rules")` is that script of `benchmarks/`, imported."""

    def load(name: str) -> ModuleType:
        spec = importlib.util.spec_from_file_location(name, CHECKOUT / f"benchmarks/{name}.py")
        module = importlib.util.module_from_spec(spec)
        with pytest.MonkeyPatch.context() as patch:
            patch.syspath_prepend(CHECKOUT / "benchmarks")  # Scripts import their neighbours.
            spec.loader.exec_module(module)
        return module

    return load


@pytest.fixture(scope="session")
def shared_file() -> Callable[[str], Path]:
    """`shared_file("data/peers")` is that path in the `shared` folder beside the checkout."""

    def find(name: str) -> Path:
        path = CHECKOUT.parent / "shared" / name
        if not path.exists():
            pytest.skip(f"../shared/{name} is not beside the checkout")
        return path

    return find


@pytest.fixture(scope="session")
def problem_set(
    shared_file: Callable[[str], Path], tmp_path_factory: pytest.TempPathFactory
) -> Callable[[str], Path]:
    """`problem_set("bushy-dev")` is a folder of that set's problems. Do not write into it."""

    @functools.cache
    def unpack(name: str) -> Path:
        with tarfile.open(shared_file(f"data/{name}.tar.xz")) as archive:
            folder = tmp_path_factory.mktemp("problems")
            archive.extractall(folder, filter="data")
        return folder / name

    return unpack


@pytest.fixture(scope="session")
def program() -> Callable[[str], str]:
    """`program("why3")` is the path of that outside program."""

    def find(name: str) -> str:
        return shutil.which(name) or pytest.skip(f"{name} is not installed")

    return find


@pytest.fixture(scope="session")
def eprover(program: Callable[[str], str]) -> str:
    return program("eprover")


@pytest.fixture(scope="session")
def hammer_path() -> Path:
    """The `hammer` command of the environment that runs the tests."""
    return Path(sysconfig.get_path("scripts")) / "hammer"


@pytest.fixture(scope="session")
def run_hammer(hammer_path: Path) -> Callable[..., subprocess.CompletedProcess[str]]:
    """`run_hammer("prove", path)` runs the command. Keywords go to `subprocess.run`."""

    def run(*arguments: object, **options: object) -> subprocess.CompletedProcess[str]:
        defaults = {"capture_output": True, "encoding": "utf-8", "timeout": 120}
        return subprocess.run([hammer_path, *map(str, arguments)], **(defaults | options))

    return run


class UserDaemon(NamedTuple):
    process: subprocess.Popen[bytes]
    socket: Path
    log: Path


@pytest.fixture(scope="session")
def user_daemon() -> Callable[..., contextlib.AbstractContextManager[UserDaemon]]:
    """`with user_daemon(hammer_path)` runs `hammer serve` on a socket that connectors trust."""

    @contextlib.contextmanager
    def serve(command: Path, *flags: str) -> Iterator[UserDaemon]:
        with tempfile.TemporaryDirectory() as folder:
            socket, log = Path(folder, "hammer.sock"), Path(folder, "log")
            with log.open("w") as output:
                process = subprocess.Popen(
                    [command, "serve", "--listen", f"unix:{socket}", *flags],
                    cwd=folder,
                    env=os.environ | {"HAMMER_SOCKET": str(socket)},
                    stderr=output,
                )
            try:
                deadline = time.monotonic() + 120
                while '"serving"' not in log.read_text():
                    assert process.poll() is None and time.monotonic() < deadline, log.read_text()
                    time.sleep(0.02)
                yield UserDaemon(process, socket, log)
            finally:
                process.terminate()
                process.wait(60)

    return serve


class Haystacks:
    """Theorems on four topics, in one library. Each needs the two lemmas of its topic, and many
    useless premises are closer to it. Only known proofs tell one topic's lemmas from another's."""

    premises = (
        *(f"fof(straw{n}, axiom, ![X]: (odd{n}(X) => topic{n % 4}(X)))." for n in range(280)),
        *(f"fof(rule{n}, axiom, ![X]: ((a{n}(X) & b{n}(X)) => topic{n}(X)))." for n in range(4)),
        *(f"fof(fact{n}, axiom, ![X]: (a{n}(X) & b{n}(X)))." for n in range(4)),
    )
    two_premises = (
        'queues = [{ weight = "fifo" }]\n'
        'options = { premise_limit = 2, premise_ranking = "learned" }\n'
    )

    def __init__(self, root):
        self.folder, self.run, self.model = root / "haystacks", root / "run", root / "shelf/needles"
        self.folder.mkdir()
        for number in range(40):
            text = "\n".join((*self.premises, self.goal(number)))
            (self.folder / f"haystack{number}.p").write_text(text)

    @staticmethod
    def goal(number):
        return f"fof(goal, conjecture, topic{number % 4}(c{number}))."

    @staticmethod
    def train(*words):
        flags = ("--strategy", "complete", "--loops", 1, "--time-limit", 60, "--jobs", 1)
        return main(["train", *map(str, (*flags, *words))])


@pytest.fixture(scope="session")
def haystacks(tmp_path_factory):
    """With a finished run, and its premise selector. Do not write into them."""
    family = Haystacks(tmp_path_factory.mktemp("premises"))
    flags = ("--method", "premises", "--out", family.run, "--export", family.model)
    assert family.train(family.folder, *flags, "--holdout", 0.2) == 0
    return family


def start_ray(cluster_utils, folder):
    """A raylet aborts if its agent takes 15 s to start, as on a busy machine with a cold disk.

    No setting lengthens that wait, and Ray's own error does not give the cause. Its control
    server can be too slow as well.
    """
    for _ in range(3):
        cluster = cluster_utils.Cluster()
        try:
            cluster.add_node(
                num_cpus=1,
                resources={"TPU": 0},  # It would ask a metadata service about those too.
                node_ip_address="127.0.0.1",
                include_dashboard=False,
                no_monitor=True,
                object_store_memory=80 << 20,
            )
        except Exception as error:
            if "timed out" not in str(error).lower():
                raise
        else:
            return cluster
    logs = "".join(log.read_text()[:2000] for log in folder.glob("ray/session_latest/logs/*.err"))
    pytest.fail(f"Ray did not start:\n{logs}", pytrace=False)


@pytest.fixture(scope="module")
def ray_cluster():
    """A real cluster of one node, which contacts no other host.

    A stock head node does, even with usage statistics off. These settings are read off the source
    of the Ray that pyproject.toml pins: read it again before raising the pin.
    """
    folder = tempfile.mkdtemp()  # Short, for Ray's sockets.
    # Without this file, Ray asks the clouds' metadata services where it runs.
    Path(folder, "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RAY_TMPDIR", folder)
        patch.setenv("HOME", folder)  # For that file, and the cluster's token.
        patch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        patch.setenv("RAY_USAGE_STATS_REPORT_URL", "")  # It would report that they are off.
        patch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")  # On any system: loopback only.
        cluster_utils = pytest.importorskip("ray.cluster_utils", reason="Ray is not installed")
        constants = pytest.importorskip("ray._private.ray_constants")
        assert not constants.ENABLE_RAY_CLUSTER, "Ray was imported before these settings"
        cluster = start_ray(cluster_utils, Path(folder))
        yield cluster
        cluster.shutdown()
    shutil.rmtree(folder, ignore_errors=True)
