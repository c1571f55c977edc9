import pytest

from hammer.training.verdict import Comparison, against_shipped, doubt


@pytest.mark.parametrize(
    ("both", "gained", "lost", "start"),
    [
        (50, 9, 2, "better: of 100 held-out goals it proves 59 and the shipped default 52, with 9"),
        (50, 5, 3, "not clearly better"),
        (50, 4, 0, "not clearly better"),
        (50, 0, 0, "not clearly better"),
        (50, 2, 3, "worse"),
        (2, 7, 0, "too few proofs to tell"),
    ],
)
def test_only_a_gain_beyond_chance_is_better(both, gained, lost, start):
    pairs = [(True, True)] * both + [(False, True)] * gained + [(True, False)] * lost
    verdict = against_shipped(Comparison.of(pairs + [(False, False)] * (100 - len(pairs))))
    assert verdict.text.startswith(start)
    assert verdict.better == start.startswith("better")


def test_few_proofs_or_a_guessing_model_are_not_even_compared():
    assert doubt(15, 0.99).text.startswith("too few proofs to tell: there are 15 proved goals")
    assert doubt(500, 0.52).text.startswith("no better than guessing")
    assert doubt(500, 0.8) is None
    assert doubt(500) is None
