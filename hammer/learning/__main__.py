"""The learner's process. The daemon starts it with a socket's descriptor, in a group of its own.

The daemon holds the other end of standard input, so the whole group ends when the daemon does.
"""

import contextlib
import ctypes
import os
import shutil
import signal
import sys
import threading
import traceback
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from hammer.learning.messages import Message, Orders, Trouble

_LOWEST_PRIORITY = 19
_PR_SET_PDEATHSIG = 1


def main() -> None:
    # The kernel sends this, and resumes the group, if the daemon dies during a pause.
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    if sys.platform == "linux":  # It does neither if an init in the same session adopts the group.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGCONT)
    os.nice(_LOWEST_PRIORITY)
    if sys.platform == "linux":
        os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    daemon = Connection(int(sys.argv[1]))
    orders: Orders = daemon.recv()
    watcher = threading.Thread(target=_end_with_daemon, args=(orders.scratch,))
    watcher.start()

    def send(message: Message) -> Any:
        daemon.send(message)
        return daemon.recv()

    with contextlib.suppress(EOFError, ConnectionError):
        try:
            from hammer.learning.learner import learn  # Now that the priority is low.

            learn(orders, send)
        except Exception:
            send(Trouble(traceback.format_exc()))
    daemon.close()
    watcher.join()


def _end_with_daemon(scratch: Path) -> None:
    os.read(sys.stdin.fileno(), 1)
    for _ in range(2):  # A worker may write a file during the first pass.
        shutil.rmtree(scratch, ignore_errors=True)
    os.killpg(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    main()
