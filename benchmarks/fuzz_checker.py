"""Damages the proofs that collect_proofs.py saved. Each must get a verdict or a syntax error."""

import argparse
import random
import re
import sys
import traceback
from collections import Counter
from pathlib import Path

from hammer.errors import TptpSyntaxError
from hammer.proofs.verify import verify
from hammer.reading import read_file

TOKEN = re.compile(r"""'(?:[^'\\]|\\.)*'|"[^"]*"|[$\w]+|<=>|=>|!=|\s+|.""")
STRANGERS = [
    *("$true", "$false", "$distinct", "$o", "$i", "$tType", "$int", "$sum(1,2)", "$fot(a)", "X:a"),
    *("[]", "[[]]", "[a:b]", "-1", "1/2", "1e9", "9" * 5000, '"x"', "'é'", "type", "a:b", "X"),
    *("tff", "fof", "cnf", "thf", "include", "<~>", "<=", ":=", "=", "~", "(a:b)", "\0"),
]
LONGEST_PROOF = 10_000  # Characters. Short proofs give more trials, and have the same steps.


def damage(tokens: list[str], draw: random.Random) -> None:
    """Most changes keep the brackets matched, so that they get past the parser."""
    at = draw.choice([i for i, token in enumerate(tokens) if token not in "(),[] \n"] or [0])
    way = draw.random()
    if way < 0.45:
        alike = [x for x in tokens if x[0].isalnum() == tokens[at][0].isalnum() and x not in "()[]"]
        tokens[at] = draw.choice(alike or tokens)
    elif way < 0.7:
        tokens[at] = draw.choice(STRANGERS)
    elif way < 0.95:
        other = draw.randrange(len(tokens))
        tokens[at : group_end(tokens, at)] = tokens[other : group_end(tokens, other)]
    else:
        del tokens[at + 1 : at + draw.choice([2, 5, len(tokens)])]


def group_end(tokens: list[str], start: int) -> int:
    depth = 0
    for end in range(start + 1, len(tokens)):
        depth += (tokens[end - 1] in "([") - (tokens[end - 1] in ")]")
        if depth <= 0 and tokens[end] in ",)]":
            return end
    return len(tokens)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    cases = [
        (read_file(path.with_suffix(".p").resolve()), TOKEN.findall(path.read_text("utf-8")))
        for path in sorted(arguments.folder.glob("*.s"))
        if path.stat().st_size <= LONGEST_PROOF
    ]
    draw, outcomes = random.Random(arguments.seed), Counter[str]()
    for _ in range(arguments.count):
        problem, original = draw.choice(cases)
        tokens = list(original)
        for _ in range(draw.choice([1, 1, 2])):
            damage(tokens, draw)
        try:
            outcomes["valid" if verify(problem, "".join(tokens)).valid else "invalid"] += 1
        except TptpSyntaxError:
            outcomes["syntax errors"] += 1
        except Exception:
            outcomes["crashes"] += 1
            print("".join(tokens), traceback.format_exc(), sep="\n")
    names = ("invalid", "valid", "syntax errors", "crashes")
    print(f"{arguments.count} texts:", ", ".join(f"{outcomes[name]} {name}" for name in names))
    return 1 if outcomes["crashes"] else 0


if __name__ == "__main__":
    sys.exit(main())
