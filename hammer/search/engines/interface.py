"""What every engine offers: it runs one slice, and returns an outcome and its evidence."""

from abc import ABC, abstractmethod
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeAlias

from hammer import _prover
from hammer.proofs.certify import Certificate

if TYPE_CHECKING:
    from hammer.countermodels.structure import Structure


class Outcome(StrEnum):
    """Why a slice ended. Tuning logs store these values."""

    REFUTED = "refuted"
    SATURATED = "saturated"  # Nothing is left to infer, and no clause was dropped.
    SATISFIED = "satisfied"  # A finite model was found.
    GAVE_UP = "gave_up"  # More work would not help this strategy.
    WORK_LIMIT = "work_limit"
    GIVEN_LIMIT = "given_limit"
    STOPPED = "stopped"  # The time ran out, or the caller cancelled.
    MEMORY_OUT = "memory_out"


class Limits(NamedTuple):
    """What one slice may spend. A value of 0 sets no limit."""

    work: int = 0
    given: int = 0  # Given clauses.
    memory: int = 0  # Bytes.


class Counts(NamedTuple):
    """What one slice has spent. The names are those of `Statistics`."""

    generated: int = 0
    processed: int = 0
    work: int = 0
    memory: int = 0

    def since(self, before: "Counts") -> "Counts":
        """Returns what was spent after an earlier count. Memory is a level, and stays."""
        generated, processed = self.generated - before.generated, self.processed - before.processed
        return Counts(generated, processed, self.work - before.work, self.memory)


class Refuted(ABC):
    """An engine's claim to have found a refutation. It counts only once it is certified."""

    @abstractmethod
    def certify(self, control: _prover.Control) -> Certificate:
        """Assembles the proof and has the checker confirm it.

        Raises `ProofRejected`, `ProofTooLarge` or `_prover.Interrupted`.
        """


class Saturated(NamedTuple):
    """A complete strategy ran out of inferences, so its clauses are satisfiable."""

    # Whether the problem is then satisfiable too. It need not be if it has numerals, for example.
    carries_over: bool


class Satisfied(NamedTuple):
    """An engine's claim to have found a finite model. It counts only once it is checked."""

    structure: "Structure"


Evidence: TypeAlias = Refuted | Saturated | Satisfied


class Finding(NamedTuple):
    outcome: Outcome
    evidence: Evidence | None = None  # A slice that has evidence settles the problem.


class Engine(Protocol):
    """One slice that is ready to run. Make it and run it on a thread with a large stack."""

    def run(self, limits: Limits) -> Finding:
        """Searches until it has an answer, reaches a limit or is stopped through its control."""

    def counts(self) -> Counts:
        """Returns what has been spent so far. It works even after `run` has raised."""

    def watchlist_progress(self) -> tuple[tuple[str, int, int], ...]:
        """Returns the value of `Result.watchlists`, which is empty if no watchlist was used."""
