"""Mutated problems against three oracles: Lark's parser, reading with no cache, and printing.

For a problem beyond first-order logic, the checker's own reading takes the place of printing.

For a longer hunt: `python tests/hammer/reading/test_fuzzing.py CPU_SECONDS [SEED]`.
"""

import collections
import functools
import random
import re
import runpy
import sys
import time
from pathlib import Path

import pytest
from lark import Lark, Token, UnexpectedInput

from hammer import _prover
from hammer.errors import InputError, TptpSyntaxError
from hammer.reading import FormulaCache, read_text
from hammer.reading.source import Source

CHECKOUT = Path(__file__).parents[3]
disagreement = runpy.run_path(CHECKOUT / "benchmarks/checker_reader.py")["disagreement"]
SEEDS = [
    re.sub(r"(?m)^%.*\n", "", path.read_text(encoding="utf-8"))
    for path in sorted((Path(__file__).parents[2] / "cases").glob("*.p"))
] + [
    "tff(a,axiom,$let(f: $i > $i, f(X) := X, p(f(c)))). tff(b,axiom-local,[.] <.> p).",
    "tff(s,logic,$modal == [$domains == $constant]). tff(b,axiom,{$box(#a)} @ (p)).",
    "tff(l,type,list: $tType > $tType). tff(t,type,t: [$i,$o] > list(A)). tpi(a,b,^[X]:X).",
    "tff(s,type,s: $tType). tff(f,type,f: (s * $i) > s). tcf(a,plain,![X:s]: f(X,Y) = X).",
    "cnf(a,plain,p(-1,2/3,1.5e-3) | ~ (q),i(r,[$fof(![X]:p),$cnf(a=b),$tff(a:b),$thf(x)]),[]).",
    "fof(a,axiom,![X,X_1]: ?[X]: (p(X,X_1) & ![X_2,X]: p(X,Y)) | ?[Y]: p(Y,X)).",
]
PIECE = re.compile(r"\$?\w+|'[^']*'|\"[^\"]*\"|<=>|<~>|=>|!=|\s+|.")
SIGNS = [*"'\"\\%\n\r\t\0é\ufeff\ufffd\udc80$_{}-+/*", "/*", "*/", ").", "$distinct", "$o", "$i"]
POOL = [piece for seed in SEEDS for piece in PIECE.findall(seed)]
INFIX = {
    "equality": "=",
    "conjunction": "&",
    "disjunction": "|",
    "implication": "=>",
    "equivalence": "<=>",
}
WORDS = {"truth": "$true", "falsity": "$false", "distinct": "$distinct"}


def shape(piece):
    return re.sub(r"^[a-z'\"$].*", "a", re.sub(r"^[A-Z].*", "A", re.sub(r"^[<=&|].*", "&", piece)))


ALIKE = collections.defaultdict(list)
for _piece in POOL:
    ALIKE[shape(_piece)].append(_piece)


def mutated(draw):
    text = "".join(draw.choices(SEEDS, k=draw.choice([1, 1, 2])))
    pieces = PIECE.findall(text.replace("fof(", "tff(") if draw.random() < 0.3 else text)
    for _ in range(draw.choice([1, 1, 2, 4])):
        at, other = draw.randrange(len(pieces)), draw.randrange(len(pieces))
        changes = [
            [draw.choice(ALIKE.get(shape(pieces[at]), POOL))],
            [draw.choice([p for p in pieces if shape(p) == shape(pieces[at])])],
            [""],
            [draw.choice(POOL), pieces[at]],
            [draw.choice(SIGNS), pieces[at]],
            pieces[other : other + draw.randint(1, 8)],
        ]
        pieces[at : at + 1] = draw.choices(changes, [4, 6, 1, 1, 1, 1])[0]
    return "".join(pieces)


@functools.cache
def lark_parser():
    grammar = (CHECKOUT / "parsers/tptp.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", maybe_placeholders=False)


def postorder(tree):
    if isinstance(tree, Token):
        return [(tree.type, str(tree))]
    below = [item for child in tree.children for item in postorder(child)]
    return [*below, (tree.data, len(tree.children))]


def assert_parsers_agree(data):
    try:
        expected = postorder(lark_parser().parse(data.decode()))[:-1]
    except UnexpectedInput:
        expected = None
    try:
        found = _prover.syntax_items(data)
    except _prover.ReadingError:
        found = None
    assert found == expected
    return found is not None


def printed(problem):
    """In FOF where there are no sorts, since only there are numerals constants."""
    rows, roots, types = problem.export(range(len(problem)))
    typed = len(problem.sorts()) > 1
    lines = [f"tff(s,type,{sort}: $tType)." for sort in problem.sorts()[1:]]
    for name, (arguments, sort) in types.items():
        if re.match(r"[a-z']", name):
            domain = f"({' * '.join(arguments)}) > " if arguments else ""
            lines.append(f"tff(t,type,{name}: {domain}{sort}).")
    texts = []
    for kind, name, _, children in rows:
        parts = [texts[child] for child in children]
        if kind in INFIX:
            texts.append("(" + f" {INFIX[kind]} ".join(parts) + ")")
        elif kind in ("forall", "exists"):
            bound = [f"{rows[v][1]}:{rows[v][2]}" if typed else rows[v][1] for v in children[:-1]]
            bound = ",".join(bound).replace(":$i", "")
            texts.append(f"{'!' if kind == 'forall' else '?'}[{bound}]: {parts[-1]}")
        elif kind == "negation":
            texts.append(f"~ {parts[0]}")
        else:
            texts.append(WORDS.get(kind, name) + (f"({','.join(parts)})" if parts else ""))
    for index, root in enumerate(roots):
        name, role, language, _, _ = problem.formula(index)
        lines.append(f"{'tff' if language == 'tff' else 'fof'}({name},{role},{texts[root]}).")
    return "\n".join(lines)


def meaning(problem):
    return problem.names(), problem.roles(), problem.export(range(len(problem)))


def assert_closed_and_unshadowed(rows, row, bound=frozenset()):
    kind, name, sort, children = rows[row]
    if kind == "variable":
        assert (name, sort) in bound
    if kind in ("forall", "exists"):
        for variable in children[:-1]:
            assert rows[variable][1] not in dict(bound)
            bound |= {rows[variable][1:3]}
    for child in children:
        assert_closed_and_unshadowed(rows, child, bound)


def outcome(text, cache=None):
    try:
        problem = read_text(text, cache=cache)
    except InputError as error:
        assert error.location is not None
        return error.status, str(error).encode()
    places = [problem.formula(index) for index in range(len(problem))]
    return "read", meaning(problem), places, problem.spans(), problem.figures(), problem.signature()


def examine(text, cache):
    """Returns the status."""
    parses = assert_parsers_agree(Source.of("text", text).data)
    result = outcome(text)
    status = result[0]
    assert parses or status != "read"
    assert not parses or status != TptpSyntaxError.status
    if status != TptpSyntaxError.status:
        assert outcome(text, cache) == result
    if status == "read" and (problem := read_text(text)).needs_translation:
        assert disagreement(problem) is None, text
    elif status == "read":
        rows, roots, _ = problem.export(range(len(problem)))
        for root in roots:
            assert_closed_and_unshadowed(rows, root)
        assert meaning(read_text(printed(problem))) == meaning(problem)
    return status


def test_unchanged_seeds_pass_every_oracle():
    cache = FormulaCache()
    statuses = [examine(text, cache) for text in SEEDS * 2]
    assert statuses.count("read") > 80
    assert cache.statistics()["hits"] > 100


def test_mutated_seeds_pass_every_oracle():
    draw, cache = random.Random(0), FormulaCache(100_000)
    statuses = collections.Counter(examine(mutated(draw), cache) for _ in range(1200))
    assert len(statuses) == 4
    assert min(statuses.values()) > 10  # Few constructs are left that are inappropriate.


def test_a_syntax_error_offers_the_signs_that_the_grammar_allows():
    unsupported = {"tpi", "==", "<<", "{", "?*"}
    starts = ["", "fof(a,axiom,p", "tff(a,axiom,p", "tff(a,type,p: s", "cnf(a,axiom,"]
    for start in [*starts, "tff(a,axiom,(", "thf(a,axiom,p", "thf(a,axiom,", "include('a',"]:
        parser = lark_parser().parse_interactive(start)
        parser.exhaust_lexer()
        patterns = [lark_parser().get_terminal(x).pattern for x in parser.accepts() - {"$END"}]
        with pytest.raises(TptpSyntaxError) as caught:
            read_text(start + " }")
        offered = set(re.findall(r"'(.+?)'", caught.value.message)) - {"}"}
        allowed = {each.value for each in patterns if each.type == "str"} - unsupported
        assert offered == allowed


@pytest.mark.parametrize("name", ["bushy-dev", "hol4-tff-dev", "why3-dev"])
def test_real_problems_pass_every_oracle(problem_set, name):
    for path in sorted(problem_set(name).glob("*.p"))[:5]:
        text = re.sub(r"(?m)^include.*", "", path.read_text(encoding="utf-8"))
        axioms = re.findall(r"include\('(.*)'\)", path.read_text(encoding="utf-8"))
        included = "".join((path.parent / file).read_text(encoding="utf-8") for file in axioms)
        assert examine(included + text, FormulaCache()) == "read"


def hunt(seconds, seed=1):
    draw, cache = random.Random(seed), FormulaCache(1 << 20)
    statuses = collections.Counter()
    while time.process_time() < seconds and statuses["FAILED"] < 10:
        text = mutated(draw)
        try:
            statuses[examine(text, cache)] += 1
        except Exception as error:
            statuses["FAILED"] += 1
            print(repr(error)[:200], ascii(text), sep="\n", end="\n\n")
    print(dict(statuses))
    return statuses["FAILED"]


if __name__ == "__main__":
    sys.exit(hunt(*map(int, sys.argv[1:])))
