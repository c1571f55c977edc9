import math
import re

import pytest

from hammer import _prover
from hammer.checker.clauses import literals_of
from hammer.proofs.certify import start_proof
from hammer.proofs.clausification import Clausification
from hammer.proofs.ground.lemmas import SearchArithmetic
from hammer.reading import read_text

DISCRETE = "~$less(X0,X1) | ~$less(X1,$sum(X0,1))"


def released(rule, premise):
    (index,) = rule.load([premise])
    texts = []
    while batch := rule.runner.generate(index):
        assert len(batch) == 1
        texts += batch
    return texts


def test_an_axiom_needs_its_operation_in_the_input(numeric_rules):
    rule = numeric_rules("theory_axioms")
    assert released(rule, "p(a)") == []
    assert released(rule, "p($abs(a))") == [
        "$less(X0,0) | $abs(X0) = X0",
        "$less(0,X0) | $uminus(X0) = $abs(X0)",
    ]


def test_only_the_integers_are_discrete(numeric_rules):
    assert DISCRETE in released(numeric_rules("theory_axioms"), "$less(a, b)")
    assert DISCRETE not in released(numeric_rules("theory_axioms", sort="$real"), "$less(a, b)")


@pytest.mark.parametrize("sort", ["$int", "$rat", "$real"])
def test_every_axiom_can_be_proved(numeric_rules, sort):
    term = "$floor($ceiling($abs($product(a, $remainder_e($difference(a, b), c)))))"
    other = "a" if sort == "$int" else "$quotient(a, b)"
    axioms = released(numeric_rules("theory_axioms", sort=sort), f"$less({term}, {other})")
    assert len(axioms) == 27
    control = _prover.Control(math.inf)
    ending = {"$int": "", "$rat": "/1", "$real": ".0"}[sort]
    for axiom in axioms:
        text = re.sub(r"\b([01])\b", rf"\1{ending}", axiom)
        problem = read_text(f"tff(a, axiom, ![X0: {sort}, X1: {sort}, X2: {sort}]: ({text})).")
        native = _prover.Options({"remove_unused": False, "miniscoping": False}, [])
        translation = _prover.Translation(problem, [0], native, 1 << 30, control)
        builder = start_proof(problem, translation, control)
        clauses = _prover.Clausifier(translation.first_order).clauses(native, control)
        literals = Clausification(builder, clauses).literals(0)
        step = SearchArithmetic(builder).prove(literals, control)
        assert list(literals_of(step.formula)) == list(literals)
