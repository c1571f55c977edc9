"""Holds the proofs of `--format gdv` to GDV's rules, and has E prove each first-order step.

    python benchmarks/gdv_rules.py PROBLEMS [--sample N] [--time-limit 1]

GDV itself calls its provers over the web, so this stands in for it. The rules were read off its
source. The run is short, so it keeps no journal. The tests use `verify` too.
"""

import argparse
import itertools
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hammer.cli.arguments import add_problem_arguments, problems_of
from hammer.reading import self_contained

STEP_SECONDS = 30
_TOKEN = re.compile(r"""(?s)%[^\n]*|/\*.*?\*/|('(?:\\.|[^'])*'|"(?:\\.|[^"])*"|[$\w]+|\S)""")
_CLAIM = r"inference\(\w+,\[status\((\w+)\)(.*)\],\[([\w,]+)\]\)"


class Unverified(Exception):
    """GDV would refuse the proof, or would take a step on trust."""


class Statement(NamedTuple):
    language: str
    name: str
    role: str
    tokens: Sequence[str]  # Of the formula.
    source: str

    @property
    def formula(self) -> str:
        """Closed, as GDV closes a clause."""
        text = "".join(self.tokens)
        free = sorted({token for token in self.tokens if token[0].isupper()})
        return f"![{','.join(free)}]:({text})" if self.language == "cnf" and free else f"({text})"


def statements(text: str) -> Iterator[Statement]:
    language, depth = "", 0
    fields: list[list[str]] = []
    for token in filter(None, _TOKEN.findall(text)):
        depth -= token in (")", "]")
        if depth == 0 and token == ".":
            name, role, formula, source, *_ = *fields, []
            yield Statement(language, name[0].strip("'"), role[0], formula, "".join(source))
        elif depth == 0 and token.isalpha():
            language, fields = token, [[]]
        elif depth == 1 and token == ",":
            fields.append([])
        elif depth:
            fields[-1].append(token)
        depth += token in ("(", "[")


def verify(problem: str, proof: str, with_e: bool = True) -> int:
    """Returns the number of steps that need a prover. Without E, it holds only the other rules."""
    inputs, steps = list(statements(problem)), list(statements(proof))
    _require(len({step.name for step in steps}) == len(steps), "a name is used twice")
    _require(steps[-1].tokens == ["$false"], "the root is not $false")
    types = [step for step in steps if step.role == "type"]
    known = {token for each in inputs for token in each.tokens}
    earlier: dict[str, Statement] = {}
    obligations = []
    for step in (step for step in steps if step.role != "type"):
        if (premises := _premises(step, inputs, earlier, known)) is not None:
            obligations.append((premises, step))
        earlier[step.name] = step
        known.update(step.tokens)
    for premises, step in obligations if with_e else ():
        _require(_follows(types, premises, step), f"E does not prove {step.name}")
    return len(obligations)


def _premises(
    step: Statement, inputs: Sequence[Statement], earlier: dict[str, Statement], known: set[str]
) -> list[str] | None:
    """What the step must follow from, or None if its form is enough."""
    if leaf := re.fullmatch(r"file\('[^']*',(.*)\)", step.source):
        copy = step._replace(name=leaf[1].strip("'"))[:4]
        _require(copy in (each[:4] for each in inputs), f"{step.name} is no copy of an input")
        return None
    if step.source.startswith("introduced(tautology,"):
        return []
    if new := re.fullmatch(r"introduced\(definition,\[new_symbols\(\w+,\[(\w+)\]\).*", step.source):
        variables, body = _prefix(step.tokens)
        head = new[1] + (f"({','.join(name for _, name in variables)})" if variables else "")
        defines = "".join(body).startswith(f"{head}<=>") and body.count(new[1]) == 1
        _require(defines and step.role == "definition", f"{step.name} is no definition")
        _require(new[1] not in known, f"{new[1]} is not new")
        return None
    claim = re.fullmatch(_CLAIM, step.source)
    if claim is None:
        raise Unverified(f"{step.name} would be taken on trust")
    names = claim[3].split(",")
    _require(earlier.keys() >= set(names), f"{step.name} comes before a parent")
    parents = [earlier[name] for name in names]
    if claim[1] == "cth":
        roles = [step.role, *(parent.role for parent in parents)]
        _require(roles == ["negated_conjecture", "conjecture"], f"{step.name} is no negation")
        return [f"~({parents[0].formula})"]
    _require(all(x.role != "conjecture" for x in parents), f"{step.name} assumes the conjecture")
    if claim[1] == "esa":
        _require(len(parents) == 1, f"{step.name} has several parents")
        _redo_skolemization(parents[0], step, claim[2], known)
        return None
    return [parent.formula for parent in parents]


def _redo_skolemization(parent: Statement, step: Statement, details: str, known: set[str]) -> None:
    found = re.fullmatch(r",new_symbols\(skolem,\[(\w+)\]\),skolemize\((\w+),(.*)\)", details)
    if found is None or found[1] in known:
        raise Unverified(f"{step.name} does not bring in one new symbol")
    symbol, variable, term = found.groups()
    variables, body = _prefix(parent.tokens)
    _require(("?", variable) in variables, f"{parent.name} does not begin with {variable}")
    outer = [name for _, name in variables[: variables.index(("?", variable))]]
    variables.remove(("?", variable))
    expected = "".join(term if token == variable else token for token in body)
    new_variables, new_body = _prefix(step.tokens)
    right = (new_variables, "".join(new_body)) == (variables, expected)
    depends = term == symbol + (f"({','.join(outer)})" if outer else "")
    _require(right and depends, f"{step.name} is not the Skolemization of {parent.name}")


def _prefix(tokens: Sequence[str]) -> tuple[list[tuple[str, str]], Sequence[str]]:
    """The leading quantifiers, each with its variable, and the rest."""
    variables = []
    while (tokens := _unbracketed(tokens))[0] in ("!", "?"):
        end = tokens.index("]")
        variables += [(tokens[0], name) for name in tokens[1:end] if name[0].isupper()]
        tokens = tokens[end + 2 :]
    return variables, tokens


def _unbracketed(tokens: Sequence[str]) -> Sequence[str]:
    depths = itertools.accumulate((token == "(") - (token == ")") for token in tokens[:-1])
    return _unbracketed(tokens[1:-1]) if tokens[0] == "(" and all(depths) else tokens


def _follows(types: Sequence[Statement], premises: Sequence[str], step: Statement) -> bool:
    language = "tff" if types or step.language == "tff" else "fof"
    lines = [f"tff({each.name}, type, {''.join(each.tokens)})." for each in types]
    lines += [f"{language}(p{n}, axiom, {formula})." for n, formula in enumerate(premises)]
    lines.append(f"{language}(step, conjecture, {step.formula}).")
    # Numerals in `fof` and `cnf` are plain constants, which E must be told.
    flags = ["--auto", "-s", "--free-numbers", "--tstp-format", f"--cpu-limit={STEP_SECONDS}"]
    ran = subprocess.run(["eprover", *flags], input="\n".join(lines).encode(), capture_output=True)
    return b"# Proof found!" in ran.stdout


def _require(condition: object, fault: str) -> None:
    if not condition:
        raise Unverified(fault)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add_problem_arguments(parser)
    parser.add_argument("--time-limit", default="1")
    arguments = parser.parse_args()
    command = [sys.executable, "-m", "hammer", "prove", "--format=gdv"]
    proofs = verified = steps = 0
    for problem in problems_of(arguments):
        flags = [f"--time-limit={arguments.time_limit}", str(problem)]
        ran = subprocess.run([*command, *flags], capture_output=True, encoding="utf-8")
        if ran.returncode == 1:
            continue
        proofs += 1
        try:
            _require(ran.returncode == 0, ran.stderr)
            first_order = "inference(hammer," not in ran.stdout  # E can read no other.
            steps += first_order * verify(self_contained(problem), ran.stdout, first_order)
            verified += 1
        except Unverified as error:
            print(f"{problem}: {error}", flush=True)
    print(f"verified: {verified} of {proofs} proofs, in which E proved {steps} steps")
    return 0 if 0 < verified == proofs else 1


if __name__ == "__main__":
    sys.exit(main())
