"""What `prove` answers: an SZS status, a checked proof or model if there is one, and counters."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum


class Status(StrEnum):
    """The SZS values that we report. Bad input is an exception, not a result."""

    THEOREM = "Theorem"
    UNSATISFIABLE = "Unsatisfiable"
    COUNTER_SATISFIABLE = "CounterSatisfiable"
    SATISFIABLE = "Satisfiable"
    GAVE_UP = "GaveUp"
    TIMEOUT = "Timeout"
    MEMORY_OUT = "MemoryOut"
    RESOURCE_OUT = "ResourceOut"  # The limit on processed clauses or on work.
    USER = "User"  # Cancelled by the caller.

    @property
    def proved(self) -> bool:
        return self in (Status.THEOREM, Status.UNSATISFIABLE)

    @property
    def disproved(self) -> bool:
        return self in (Status.COUNTER_SATISFIABLE, Status.SATISFIABLE)


@dataclass(frozen=True)
class Statistics:
    """Counts are sums over all slices. Times are wall-clock seconds."""

    generated: int = 0
    processed: int = 0
    work: int = 0
    slices: int = 0
    memory: int = 0  # Bytes that the largest search held.
    seconds: float = 0.0
    read_seconds: float = 0.0
    clausify_seconds: float = 0.0
    search_seconds: float = 0.0
    check_seconds: float = 0.0  # Elaborating, checking and printing.
    queue_seconds: float = 0.0  # Waiting for a server's worker.


@dataclass(frozen=True)
class Progress:
    phase: str  # "reading", "searching", "checking" or "minimizing".
    seconds: float
    strategy: str
    slices: int
    generated: int
    processed: int


@dataclass(frozen=True)
class ProofStep:
    """One line of the printed proof."""

    name: str
    role: str
    formula: str
    rule: str
    parents: tuple[str, ...]
    premise: str = ""  # For a formula of the problem, its name there.


@dataclass(frozen=True)
class Result:
    status: Status
    proof: str = ""  # TSTP steps, without the SZS lines around them.
    steps: tuple[ProofStep, ...] = ()
    used_premises: tuple[str, ...] = ()  # Original names.
    answers: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    strategy: str = ""  # The one that decided the problem. `--strategy` takes this name.
    model: str = ""
    statistics: Statistics = field(default_factory=Statistics)
    # The proof-state vector: each watchlist's name, its hints that were matched, and all of them.
    watchlists: tuple[tuple[str, int, int], ...] = ()
    checked: bool = False  # Whether the checker confirmed the status.
    interpretation: str = ""  # A finite model in TPTP, without the SZS lines around it.
    interpretation_listing: str = ""  # The same for people: tables, and where the goal fails.
    failed_conjecture: str = ""  # The name of the first conjecture that is false in it.
    reason: str = ""  # Why there is no proof, and what might help.
    remembered: bool = False  # Whether a daemon had the proof already, and only checked it again.

    @property
    def proved(self) -> bool:
        return self.status.proved
