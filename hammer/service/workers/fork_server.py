"""The process that workers are forked from. It is run as a module, with a socket's descriptor.

It loads the prover, the checker and the shipped models once, so a new worker is warm within
milliseconds. It never imports grpc, whose threads do not survive a fork. The daemon asks for a
worker by sending it a socket. When the daemon's end closes, for whatever reason, all workers end.
"""

import contextlib
import faulthandler
import gc
import os
import pkgutil
import signal
import socket
import sys
import threading
import traceback
from importlib import import_module
from typing import NoReturn

from hammer.guidance.bundle import HINTS, load_bundle, shipped_names
from hammer.guidance.premise_ranker import has_ranker, load_ranker
from hammer.guidance.watchlists.loading import library_of
from hammer.reading import read_text
from hammer.search.plan import COMPLETE
from hammer.search.prove import prove, warm_up
from hammer.service.workers.worker import Worker
from hammer.strategies.catalog import shipped_schedule

# Many of their modules are imported only when a problem needs them. Z3 is loaded but never run
# here, as its threads would not survive a fork.
_PACKAGES = ("checker", "countermodels", "proofs", "reading", "search.engines")
_FIRST_PROBLEM = "fof(a, axiom, f(a) = b | f(a) = c). fof(g, conjecture, ?[X]: (X = b | X = c))."


def main() -> None:
    daemon = socket.socket(fileno=int(sys.argv[1]))
    faulthandler.enable()
    _warm_up()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # The kernel then reaps them.
    with contextlib.suppress(ConnectionError):
        while descriptors := socket.recv_fds(daemon, 1, 1)[1]:
            # After a failed fork the daemon sees its socket close, and asks again.
            with socket.socket(fileno=descriptors[0]) as connection, contextlib.suppress(OSError):
                if os.fork() == 0:
                    daemon.close()
                    _work(connection)
    _end_workers()


def _warm_up() -> None:
    warm_up()
    shipped_schedule(COMPLETE)
    for bundle in map(load_bundle, shipped_names()):
        _ = bundle.model, bundle.symbols
        if has_ranker(bundle):
            load_ranker(bundle)
        if bundle.has_part(HINTS):
            library_of(bundle)
    for package in (import_module(f"hammer.{name}") for name in _PACKAGES):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    prove(read_text(_FIRST_PROBLEM))  # For what is loaded on first use.
    for thread in threading.enumerate():
        if thread is not threading.current_thread() and not thread.daemon:
            thread.join()  # A lock that it held at a fork would stay locked in the worker.
    gc.freeze()  # Or a worker's collector would copy every shared page.


def _work(connection: socket.socket) -> NoReturn:
    try:
        Worker(connection).serve()
    except ConnectionError:
        pass
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(0)  # A normal exit would wait for the search.


def _end_workers() -> None:
    """The daemon made this process the leader of a group, which holds only it and its workers."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    os.killpg(os.getpid(), signal.SIGTERM)
    os.killpg(os.getpid(), signal.SIGCONT)
    with contextlib.suppress(ChildProcessError):
        os.wait()  # With SIGCHLD ignored, this waits for them all.


if __name__ == "__main__":
    main()
