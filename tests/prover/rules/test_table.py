from hammer import _prover


def test_each_rule_has_a_file_and_a_file_of_tests(checkout):
    names = _prover.rule_names()
    assert "superposition" in names
    paths = [f"prover/rules/{name}.hpp" for name in names]
    paths += [f"tests/prover/rules/test_{name}.py" for name in names]
    assert [path for path in paths if not (checkout / path).exists()] == []
