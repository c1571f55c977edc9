"""Hints and searches from TPTP text."""

import math

import pytest

from hammer import _prover
from hammer.base.sat import SatSolver
from hammer.base.threads import on_large_stack
from hammer.reading import read_text
from hammer.strategies.strategy import Queue, Strategy

# Takes the input clauses as they are written, oldest first.
PLAIN = Strategy(
    "plain",
    (Queue("fifo"),),
    {"remove_unused": False, "splitting": "off", "variable_elimination": "off"},
)


def cnf(clauses):
    return "".join(f"cnf(c{n}, axiom, {clause}).\n" for n, clause in enumerate(clauses))


@pytest.fixture(scope="session")
def hints():
    """`hints(["p(a)", "q"], ["r"])` is two lists."""

    def make(*lists):
        files = (read_text(cnf(clauses)) for clauses in lists)
        return _prover.Hints.join(
            [_prover.Hints.from_problem(f"list{n}", file)[0] for n, file in enumerate(files)]
        )

    return make


@pytest.fixture(scope="session")
def watched_search():
    """Runs a search on a problem, or on a list of clauses, and returns it."""

    def run(problem, hints, strategy=PLAIN, chosen=None, given_limit=0, work_limit=0, **settings):
        control = _prover.Control(math.inf)
        if isinstance(problem, list):
            problem = read_text(cnf(problem))
        chosen = range(len(hints.sizes())) if chosen is None else chosen
        lists = _prover.Watchlists(hints, list(chosen), control, **settings)

        def search():
            options = strategy.native()
            clauses = _prover.Clausifier(problem).clauses(options, control)
            started = _prover.Search(clauses, options, SatSolver(control), watchlists=lists)
            started.run(control, work_limit, given_limit)
            return started

        return on_large_stack(search)

    return run


@pytest.fixture(scope="session")
def group_problem(tmp_path_factory):
    """A theorem that takes some search, in a file."""
    path = tmp_path_factory.mktemp("group") / "group.p"
    path.write_text(
        """
        fof(associative, axiom, ![X,Y,Z]: m(m(X,Y),Z) = m(X,m(Y,Z))).
        fof(neutral, axiom, ![X]: m(e,X) = X).
        fof(inverse, axiom, ![X]: ?[Y]: m(Y,X) = e).
        fof(subgroup, axiom, ![X,Y]: ((s(X) & s(Y)) => s(m(X,Y)))).
        fof(some, axiom, s(a) & s(b)).
        fof(goal, conjecture, ![X,Y,Z]: (m(X,Y) = m(Z,Y) => X = Z)).
        """
    )
    return path
