import itertools
import random

import pytest

from hammer import _prover
from hammer.checker.logic import Invalid
from hammer.proofs.propositional import find_core, refute

FOREVER = _prover.Control(float("inf"))


def pigeons(holes):
    places = [[bird * holes + hole + 1 for hole in range(holes)] for bird in range(holes + 1)]
    pairs = itertools.combinations(places, 2)
    return places + [[-a, -b] for one, other in pairs for a, b in zip(one, other, strict=True)]


def random_clauses(seed):
    """Enough of them to be unsatisfiable, with units, repeats and tautologies among them."""
    draw = random.Random(seed)
    sizes = draw.choices([1, 2, 3], [1, 10, 200], k=200)
    return [[draw.choice([-1, 1]) * draw.randint(1, 15) for _ in range(size)] for size in sizes]


@pytest.mark.parametrize(
    "clauses", [[[]], [[1], [-1]], pigeons(1), pigeons(5), *map(random_clauses, range(20))]
)
def test_the_chains_resolve_the_core_to_the_empty_clause(clauses):
    core = [clauses[index] for index in find_core(clauses, FOREVER)]
    known = dict(enumerate(map(set, core)))
    for number, (literals, start, partners) in refute(core, FOREVER).items():
        clause = known[start]
        for partner, pivot in partners:
            assert pivot in known[partner]
            clause = (clause - {-pivot}) | (known[partner] - {pivot})
        assert clause == set(literals)
        known[number] = clause
    assert known[max(known)] == set()


def test_the_core_leaves_out_what_is_not_needed():
    assert find_core([[3], [1], [4, 5], [-1, 2], [-2]], FOREVER) == [1, 3, 4]


def test_satisfiable_clauses_are_not_refuted():
    with pytest.raises(Invalid):
        refute([[1, 2], [-1]], FOREVER)


def test_a_stopped_control_interrupts():
    control = _prover.Control(float("inf"))
    control.cancel()
    with pytest.raises(_prover.Interrupted):
        refute(pigeons(3), control)
