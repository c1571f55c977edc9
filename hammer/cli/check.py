"""`hammer check PROBLEM PROOF`: exits with 0 if the printed proof is valid, and 1 if it is not."""

import argparse
import sys
from pathlib import Path

from hammer.checker.proof import BadStep
from hammer.proofs.verify import check_printed, summary
from hammer.reading import read_file
from hammer.reading.source import SIZE_LIMIT, Source


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("problem", type=Path, metavar="PROBLEM", help="a TPTP file")
    parser.add_argument(
        "proof", metavar="PROOF", help="a file with the output of `hammer prove`, or - to read it"
    )


def run(arguments: argparse.Namespace) -> int:
    problem = read_file(arguments.problem)
    if arguments.proof == "-":
        source = Source.of("stdin", sys.stdin.buffer.read(SIZE_LIMIT + 1))
    else:
        source = Source.load(Path(arguments.proof))
    try:
        checked = check_printed(problem, source)
    except BadStep as error:
        print(f"% The proof is invalid: {error}")
        return 1
    print(f"% The proof is valid: {summary(checked)}")
    if checked.status == "Theorem" and not checked.uses_conjecture:
        print("% It does not use the conjecture: the premises are contradictory.")
    return 0
