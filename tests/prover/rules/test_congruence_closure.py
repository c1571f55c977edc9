import itertools

import pytest


@pytest.fixture
def refuted(rules):
    def run(*units):
        """The units that contradict those before them."""
        closure = rules("congruence_closure", congruence_closure=True)
        texts = [closure.runner.simplify(index, False) for index in closure.load(units)]
        assert closure.runner.complete
        return [unit for unit, text in zip(units, texts, strict=True) if text == "$false"]

    return run


@pytest.mark.parametrize(
    "units",
    [
        ("a = b", "b = c", "f(a) != f(c)"),
        ("a = b", "p(g(a, b))", "~p(g(b, a))"),
        ("f(f(f(a))) = a", "f(f(f(f(f(a))))) = a", "f(a) != a"),
        ("p", "~p"),
    ],
)
def test_the_last_unit_of_a_contradiction_is_refuted_in_any_order(refuted, units):
    for order in itertools.permutations(units):
        assert refuted(*order) == [order[-1]]


@pytest.mark.parametrize(
    "units",
    [
        ("f(a) = f(b)", "a != b"),
        ("a = b", "f(a) != g(b)"),
        ("a = b", "p(a, c)", "~p(c, b)"),
        ("f(X) = a", "f(b) != a"),
        ("a = b | q", "a != b"),
    ],
)
def test_only_the_laws_of_equality_and_only_ground_units_count(refuted, units):
    assert refuted(*units) == []


def test_a_refuted_unit_does_not_stay(refuted):
    assert refuted("a != b", "p(a)", "a = b", "~p(b)", "~p(a)") == ["a = b", "~p(a)"]


@pytest.mark.parametrize("goal", ["g(x0, x0) = g(x4, x4)", "(p(f(x4)) => p(f(x0)))"])
def test_the_checker_accepts_its_steps_and_no_clause_is_given(rules_of_proof, goal):
    diamond = "(x{0} = y{0} & y{0} = x{1}) | (x{0} = z{0} & x{1} = z{0})"
    text = "".join(f"fof(step, axiom, {diamond.format(n, n + 1)})." for n in range(4))
    text += f"fof(goal, conjecture, {goal})."
    used = rules_of_proof(text, congruence_closure=True)
    assert "congruence" in used and not used & {"rewriting", "superposition"}
