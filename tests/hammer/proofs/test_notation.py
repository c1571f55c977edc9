import pytest

from hammer import _prover
from hammer.checker.logic import Bank
from hammer.proofs.notation import Notation, ProofTooLarge
from hammer.proofs.premises import ProblemPremises, polling_bank
from hammer.proofs.trees import Vocabulary, statements
from hammer.reading import read_text
from hammer.reading.source import Source

FORMULAS = [
    "~ ~ (a != b)",
    "(p & q) & (r | (s | t)) & ~(a = b)",
    "![X]: ![Y]: ?[Z]: (X = Y <~> ~ ![X]: p(X,Z))",
    "((![X]: p(X)) => q) <=> (r <= ($true ~| $false))",
    r"""'a b'('it\'s', 'plain', "x\"y", 12, '12', -1.5, 1/2) & $distinct(a,b) & fof(cnf)""",
    "p(" + "f(" * 5000 + "a" + ")" * 5001,
    "~" * 5000 + "p",
]


@pytest.mark.parametrize("formula", FORMULAS, ids=range(len(FORMULAS)))
def test_a_formula_is_read_back_as_it_was(formula):
    problem, bank = read_text(f"fof(a, axiom, {formula})."), Bank()
    original = ProblemPremises(problem, bank)[0].formula
    printed = Source.of("proof", f"fof(a, axiom, {Notation(bank, typed=False).text(original)}).")
    (statement,) = statements(printed, _prover.Control(float("inf")))
    assert Vocabulary(bank, problem).formula(statement.children[2]) is original


def doubled(bank, times):
    term = bank.make(bank.symbol("a", [], "$i"))
    for _ in range(times):
        term = bank.make(bank.symbol("f", ["$i", "$i"], "$i"), term, term)
    return term


def test_a_term_that_expands_enormously_is_refused():
    bank = Bank()
    with pytest.raises(ProofTooLarge):
        Notation(bank, typed=False).text(doubled(bank, 200))


def test_writing_a_large_term_obeys_the_control():
    control = _prover.Control(float("inf"))
    bank = polling_bank(control)
    term = doubled(bank, 20)
    control.cancel()
    with pytest.raises(_prover.Interrupted):
        Notation(bank, typed=False).text(term)
