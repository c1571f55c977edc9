"""The parts of the checker's reader that know no particular language."""

import pytest

import hammer.checker.reader.statements
from hammer.checker.reader.problem import ProblemTexts
from hammer.checker.reader.statements import Text, split
from hammer.checker.reader.tokens import Tokens
from hammer.proofs.verify import verify
from hammer.reading import FormulaCache, read_text, restrict
from hammer.reading.premise_list import read_library, read_parts


def no_poll():
    pass


def test_every_sign_of_thf_and_txf_is_one_token():
    signs = "^ @ !> ?* !! ?? @+ @- @@+ @@- @= := == --> << > * + # { } [.] <.> {.} (.) <~> ~| ~&"
    others = r"""$ite $$system X_1 'a\'b' "" -1 +2/3 1.5E-3"""
    text = f"{signs} {others}"
    assert list(Tokens(text.encode(), 0, no_poll)) == text.split()


def test_statements_of_any_language_are_split():
    parts = [
        "thf(one,type,f: !>[A: $tType]: (A > A)).",
        "thf( /* ). */ 'two' , axiom-local(x), (^[X]: ').') @ 1.5 % ).\n ) /* ) */ .",
        "tff(-3, logic, $modal == [{$box} @ ([.] p), (.)]).",
        "include('a b.ax', [one]).",
    ]
    data = " % between\n".join(parts).encode()
    statements = split(data, no_poll)
    assert [data[each.start : each.end].decode() for each in statements] == parts
    assert [each[:3] for each in statements] == [
        ("thf", "one", "type"),
        ("thf", "two", "axiom-local"),
        ("tff", "-3", "logic"),
        ("include", "'a b.ax'", ""),
    ]
    assert list(statements[3].tokens(no_poll)) == [",", "[", "one", "]", ")", "."]


def test_a_restriction_keeps_conjectures_and_declarations():
    text = b"thf(t,type,(p: $o)). thf(a,axiom,p). thf(b,axiom,p). thf(g,conjecture,p)."
    texts = ProblemTexts().followed_by([Text(text, {})]).restricted(["b"])
    statements = texts.statements(no_poll)
    assert [each.name for each in statements.formulas().values()] == ["b", "g"]
    assert (list(statements.declarations("p")), statements.named("a")) == ([0], {})


@pytest.mark.parametrize("piece", [b"p & ", b"'p' & ", b"/**/"])
def test_a_long_statement_can_be_stopped(piece):
    polls = iter(range(3))
    with pytest.raises(StopIteration):
        split(b"fof(a, axiom, " + piece * 100_000 + b"p).", lambda: next(polls))


def test_a_text_is_split_only_for_a_proof_and_only_once(monkeypatch):
    texts = []

    def counted(data, poll):
        texts.append(data.decode())
        return split(data, poll)

    monkeypatch.setattr(hammer.checker.reader.statements, "split", counted)
    fact, resent, goal = "fof(a, axiom, $false).", "fof(b, axiom, p).", "fof(g, conjecture, q)."
    library, cache = read_library([fact], "library"), FormulaCache()
    problems = [
        read_parts([resent], "", base=library, cache=cache),
        read_parts([resent], "", base=restrict(library, ["a"]), cache=cache),
        read_text(goal, base=library),
    ]
    assert texts == []
    assert all(verify(x, "fof(s, axiom, $false, file(library, a)).").valid for x in problems)
    assert texts == [fact, resent, goal]
