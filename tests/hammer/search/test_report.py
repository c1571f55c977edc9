from hammer.base.result import Result, Statistics, Status
from hammer.reading import read_text
from hammer.search.report import szs_text


def test_a_proof_is_framed_and_all_else_is_a_comment():
    result = Result(
        Status.THEOREM,
        proof="cnf(s1, plain, $false).\n",
        used_premises=("a", "b"),
        answers=("[[c]|_]",),
        warnings=("mind",),
        strategy="base",
        model="mine",
        statistics=Statistics(generated=7, processed=3, slices=1, seconds=0.25),
        checked=True,
    )
    assert szs_text(result, "x.p").splitlines() == [
        "% SZS status Theorem for x.p",
        "% Warning: mind",
        "% SZS answers Tuple [[c]|_] for x.p",
        "% SZS output start CNFRefutation for x.p",
        "cnf(s1, plain, $false).",
        "% SZS output end CNFRefutation for x.p",
        "% Premises used: a, b",
        "% Checked: yes",
        "% Strategy: base",
        "% Model: mine",
        "% Clauses: 7 generated, 3 processed. Slices: 1. Seconds: 0.250.",
    ]


def test_users_names_cannot_leave_their_comments():
    name = "x\nfof(a, axiom, p).\r\udcff"
    text = szs_text(Result(Status.GAVE_UP, warnings=(name,), strategy=name, model=name), name)
    assert len(read_text(text.encode())) == 0
    assert "SZS output" not in text
