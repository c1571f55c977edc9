import random

import pytest

from hammer.errors import InputError, TptpSyntaxError
from hammer.reading import read_text
from hammer.reading.library_changes import Change, read_changes, remaining_premises
from hammer.reading.premise_list import joined


def names(*changes):
    library = read_changes(changes, "lib")
    return [library.formula(index)[0] for index in range(len(library))]


def test_random_changes_leave_what_a_list_would_hold():
    draw = random.Random(0)
    for _ in range(200):
        changes, expected = [], []
        for step in range(draw.randint(1, 6)):
            present = sorted({name for name, _ in expected})
            remove = draw.sample(present, min(len(present), draw.randint(0, 1)))
            new = [(name, f"fof({name}, axiom, p{step}).") for name in draw.choices("abcd", k=2)]
            replace = draw.random() < 0.5
            gone = {*remove, *(name for name, _ in new if replace)}
            expected = [each for each in expected if each[0] not in gone] + new
            texts = [text for _, text in new]
            texts = draw.choice([texts, ["\n".join(texts)]])
            changes.append(Change(tuple(texts), tuple(remove), replace))
        remaining = joined(text for texts in remaining_premises(changes) for text in texts)
        assert remaining.splitlines() == [text for _, text in expected]


@pytest.mark.parametrize(
    ("written", "given"),
    [
        ("lem", "'lem'"),
        ("'lem'", "lem"),
        ("'Coq.é'", "Coq.é"),
        ("'Coq.é'", "'Coq.é'"),
        (r"'it\'s'", "it's"),
        ("7", "7"),
        ("'7'", "'7'"),
    ],
)
def test_a_name_is_plain_text_or_its_spelling(written, given):
    first = Change((f"\ufefffof({written}, axiom, p).\r\nfof(other, axiom, q). % note",))
    assert names(first, Change((), (given,))) == ["other"]


def test_a_name_in_a_comment_or_a_formula_is_not_a_premises():
    first = Change(("/* fof(lem, axiom, p). */ fof(a, axiom, lem & 'fof(lem, axiom, p).').",))
    assert names(first, Change(("fof(lem, axiom, q).",), replace=True)) == ["a", "lem"]
    with pytest.raises(InputError, match="no premise named lem"):
        names(first, Change((), ("lem",)))


def test_a_premise_cannot_be_removed_twice():
    with pytest.raises(InputError, match="no premise named a"):
        names(Change(("fof(a, axiom, p).",)), Change((), ("a",)), Change((), ("a",)))


def test_a_declaration_is_removed_but_never_replaced():
    sort, constant = "tff(s, type, s: $tType).", "tff(c, type, c: s)."
    first = Change((sort, constant, "tff(a, axiom, ![X: s]: X = c)."))
    again = Change((sort, "tff(c, axiom, c = c)."), replace=True)
    assert names(first, again) == ["a", "c"]
    with pytest.raises(InputError, match=r"of the library:1:.*in what remains"):
        names(first, Change((), ("s",)))
    retyped = [first, Change(("tff(c, type, c: $int).", "tff(a, axiom, c = 1)."), ("c",), True)]
    assert len(read_text(joined(map(joined, remaining_premises(retyped))))) == 1


def test_an_error_is_placed_among_the_premises_of_its_own_change():
    first = Change(("fof(a, axiom, p).",) * 5)
    with pytest.raises(TptpSyntaxError, match=r"^premises\[1\]:1:"):
        names(first, Change(("fof(a, axiom, q).", "fof(b, axiom, (q)."), replace=True))
