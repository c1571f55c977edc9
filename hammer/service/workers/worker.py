"""A worker process runs one job at a time, and keeps libraries and parsed formulas between jobs.

The main thread only listens, so that a cancellation or the daemon's exit is seen at once. A second
thread runs jobs. A third reads libraries, so that a job waits only for the one that it names.
"""

import os
import pickle
import socket
import threading
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any

from hammer._prover import Control, Interrupted
from hammer.base.result import Progress
from hammer.errors import BundleError, InputError
from hammer.reading import FormulaCache
from hammer.service.workers.jobs import JobRunner, LibraryReading, load_library
from hammer.service.workers.messages import (
    LENGTH,
    Allow,
    Cancel,
    Done,
    Forget,
    Job,
    Load,
    Run,
    Setup,
    framed,
)

_OWN = "worker"  # Starts the names of the threads that are not a search's.
_STRAGGLER_SECONDS = 5.0


class Worker:
    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection
        self._incoming = connection.makefile("rb")
        self._sending = threading.Lock()
        self._cache = FormulaCache()
        self._libraries: dict[int, LibraryReading] = {}
        self._cores = 1
        self._runner = ThreadPoolExecutor(1, _OWN)
        self._loader = ThreadPoolExecutor(1, _OWN)

    def serve(self) -> None:
        """Returns when the daemon has gone."""
        threading.current_thread().name = _OWN
        self._send(os.getpid())
        setup: Setup = self._receive()
        control = Control(0)
        while message := self._receive():
            match message:
                case Load(version, base):
                    earlier = None if base is None else self._libraries[base]
                    self._libraries[version] = self._loader.submit(load_library, message, earlier)
                    del earlier
                case Forget(version):
                    del self._libraries[version]
                case Run():
                    control = self._start(message, setup)
                case Allow(cores):
                    self._cores = cores
                case Cancel():
                    control.cancel()

    def _start(self, run: Run, setup: Setup) -> Control:
        control = Control(run.deadline - time.monotonic())
        library = None if run.library is None else self._libraries[run.library]
        self._cores = run.cores
        runner = JobRunner(
            setup, self._cache, library, run.deadline, control, self._send, lambda: self._cores
        )
        self._runner.submit(self._answer, runner, run.job)
        return control

    def _answer(self, runner: JobRunner, job: Job) -> None:
        self._send(Progress("reading", 0.0, "", 0, 0, 0))
        before = self._cache.statistics()
        try:
            done = Done(runner.run(job))
        except Interrupted:
            done = Done()
        except MemoryError:
            done = Done(out_of_memory=True)
        except BundleError:  # Models are the server's files.
            done = Done(failure=traceback.format_exc())
        except InputError as error:
            done = Done(input_error=error)
        except Exception:
            done = Done(failure=traceback.format_exc())
        hits, misses = (self._cache.statistics()[key] - before[key] for key in ("hits", "misses"))
        self._send(replace(done, cache_hits=hits, cache_misses=misses))
        if runner.control.stopped:
            self._watch_stragglers()

    def _watch_stragglers(self) -> None:
        """Ends the process if a stopped search is still running some seconds later.

        `prove` answers on time even then, but only an exit can end such a search.
        """
        threads = [each for each in threading.enumerate() if not each.name.startswith(_OWN)]

        def check() -> None:
            if any(thread.is_alive() for thread in threads):
                self._runner.submit(os._exit, 1)  # Between two jobs.

        if threads:
            timer = threading.Timer(_STRAGGLER_SECONDS, check)
            timer.name = _OWN
            timer.start()

    def _send(self, message: object) -> None:
        with self._sending:
            self._connection.sendall(framed(message))

    def _receive(self) -> Any:
        header = self._incoming.read(LENGTH.size)
        if len(header) < LENGTH.size:
            return None
        (size,) = LENGTH.unpack(header)
        data = self._incoming.read(size)
        return pickle.loads(data) if len(data) == size else None
