import pytest


@pytest.fixture
def rule(numeric_rules):
    return numeric_rules("arithmetic_normalisation")


@pytest.mark.parametrize(
    ("term", "value"),
    [
        ("$sum(2, $product(3, $uminus(4)))", "-10"),
        ("$quotient_e(-7, 2)", "-4"),
        ("$quotient_e(-7, -2)", "4"),
        ("$quotient_t(-7, 2)", "-3"),
        ("$quotient_f(7, -2)", "-4"),
        ("$remainder_e(-7, 2)", "1"),
        ("$remainder_t(-7, 2)", "-1"),
        ("$remainder_f(7, -2)", "-1"),
        ("$to_int(-1.5)", "-2"),
        ("$to_int($round(5/2))", "2"),
        ("$to_int($round(-3.5e0))", "-4"),
    ],
)
def test_an_operation_on_numerals_is_computed(rule, term, value):
    assert rule.simplify(f"p({term})", arithmetic="evaluation") == f"p({value})"


def test_a_false_literal_goes_and_a_true_one_deletes_the_clause(rule):
    assert rule.simplify("$less($sum(a, 1), a) | p(a)") == "p(a)"
    assert rule.simplify("$lesseq(X, $sum(X, 1)) | p(X)") is None
    assert rule.simplify("$product(2, a) = $sum($product(4, b), 1) | p(a)") == "p(a)"


def test_equal_polynomials_get_one_form(rule):
    square = "$product($sum(a, 1), $difference(a, 1))"
    assert rule.simplify(f"p({square}) | ~p($sum(-1, $product(a, a)))") is None


def test_a_bound_on_integers_is_rounded_and_has_one_form(rule):
    assert rule.simplify("$less($product(2, a), 7)") == "~$less(3, a)"
    assert rule.simplify("$lesseq($sum(a, b), $sum(b, 3))") == "~$less(3, a)"


def test_a_bound_on_fractions_is_not_rounded(numeric_rules):
    rule = numeric_rules("arithmetic_normalisation", sort="$rat")
    assert rule.simplify("$less($product(2/1, a), 7/1)") == "$less(a, 7/2)"


def test_evaluation_only_turns_comparisons_round(rule):
    clause = "$greatereq($sum(a, 0), a)"
    assert rule.simplify(clause, arithmetic="evaluation") == "~$less($sum(a, 0), a)"


@pytest.mark.parametrize(
    "term", ["$quotient_e(1, 0)", "$remainder_t(1, 0)", "$product(4294967296, 4294967296)"]
)
def test_a_division_by_zero_and_a_value_past_64_bits_stay(rule, term):
    assert rule.simplify(f"p({term})") == f"p({term})"


def test_a_product_of_too_high_a_degree_is_not_multiplied_out(rule):
    power = "a"
    for _ in range(6):
        power = f"$product({power}, {power})"
    assert rule.simplify(f"p({power})") == f"p({power})"


def test_it_stops_computing_when_it_has_no_constant_left(rule):
    indexes = rule.load([f"p($product({n}, 10000))" for n in range(1, 1100)])
    texts = [rule.runner.simplify(index, True) for index in indexes]
    assert texts[1].endswith("(20000)")
    assert texts[-1].endswith("($product(1099,10000))")
