"""Reading premises in runs must give what reading each by itself gives."""

import random
from collections import Counter

from hammer._prover import Control
from hammer.errors import InputError
from hammer.reading import FormulaCache, premise_list
from hammer.reading.premise_list import read_library, read_parts
from hammer.reading.slips import Slips

GOOD = (
    *("fof(a, axiom, p(c)).", "% é\nfof(b, axiom,\n q(X)).\r\n", "% b\nfof(b, axiom,\n q(X)). "),
    *("fof(c, axiom, r). fof(d, axiom, 'x).').", "fof(e, axiom, s). % ).", "/* ). */", ""),
    *("tff(t, type, t: $tType).", "thf(h, axiom, ![P: $o]: (P | ~P)).", "fof(f, axiom, '%')."),
)
BAD = (
    *(
        "fof(a, axiom, % ).",
        "fof(a, axiom,",
        "p).",
        "/* ).",
        "*/ fof(a, axiom, p).",
        "). ",
        "% \r).",
    ),
    *("fof(a, axiom, 'x).", "fof(a, axiom, (p).", "fof(a, axiom, p(c, c)).", "include('a.ax')."),
    *("fof(g, conjecture, r).", "tff(u, axiom, ![X: t]: X = X).", "fof(a, axiom, p)"),
)


def outcome(library, premises, cache):
    try:
        base = read_library(library, "library")
        problem = read_parts(premises, "fof(goal, conjecture, r).", base=base, cache=cache)
    except InputError as error:
        return type(error).__name__, str(error)
    statements = problem.texts.statements(lambda: None).formulas().values()
    places = [problem.locate(index) for index in range(len(problem))]
    warnings = Slips(problem, Control(60)).warnings(proved=False)
    return "read", problem.names(), list(statements), places, warnings


def test_runs_have_the_formulas_errors_and_warnings_of_their_entries(monkeypatch):
    draw, cache = random.Random(0), FormulaCache()
    weights = [8] * len(GOOD) + [1] * len(BAD)
    requests = [[draw.choices(GOOD + BAD, weights, k=k) for k in (2, 5)] for _ in range(300)]
    requests += [[[], [first, second]] for first in BAD for second in BAD]
    monkeypatch.setattr(premise_list, "_RUN_ENTRIES", 3)
    in_runs = [outcome(*request, cache) for request in requests]
    monkeypatch.setattr(premise_list, "_is_joinable", lambda _: False)
    assert in_runs == [outcome(*request, None) for request in requests]
    kinds = Counter(kind for kind, *_ in in_runs)
    assert min(kinds["read"], kinds["TptpSyntaxError"], kinds["InputError"]) >= 20


def test_usual_premises_start_the_native_reader_once_for_a_thousand():
    premises = [f"% A fact.\nfof(a{n}, axiom, p({n})).\n" for n in range(2000)]
    problem = read_parts(premises, "")
    assert problem.origins.count == 2
    assert problem.locate(1999)[:3] == ("premises[1999]", 2, 1)
