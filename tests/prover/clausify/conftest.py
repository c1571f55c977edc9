import math

import pytest

from hammer import _prover
from hammer.checker.logic import OR, Bank
from hammer.checker.proof import BadStep, check
from hammer.proofs.builder import ProofBuilder
from hammer.proofs.clausification import Clausification
from hammer.proofs.premises import ProblemPremises
from hammer.reading import read_text
from hammer.strategies.strategy import Queue, Strategy


@pytest.fixture(scope="session")
def native_options():
    def make(**options):
        return Strategy("test", (Queue("fifo"),), {"remove_unused": False, **options}).native()

    return make


@pytest.fixture(scope="session")
def clausify(native_options):
    """`clausify(text, **options)` is a clause set whose every derivation the checker accepts."""

    def run(text, ranking=None, **options):
        problem = read_text(text)
        control = _prover.Control(math.inf)
        clauses = _prover.Clausifier(problem).clauses(native_options(**options), control, ranking)
        bank = Bank()
        draft = ProofBuilder(bank, ProblemPremises(problem, bank))
        derive = Clausification(draft, clauses)
        for index in range(len(clauses)):
            assert derive.step(index).formula is bank.join(OR, derive.literals(index))
        try:
            check(bank, problem.texts, draft.steps)
        except BadStep as error:
            assert error.cause.endswith(("does not derive $false", "has no steps")), text
        return clauses

    return run
