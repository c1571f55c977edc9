"""`hammer check PROBLEM ANSWER`: exits with 0 if the printed proof or model is valid, or else 1."""

import argparse
import sys
from pathlib import Path

from hammer.checker.proof import BadStep
from hammer.proofs.verify import check_printed, is_interpretation, summary, verify_model
from hammer.reading import read_file
from hammer.reading.source import SIZE_LIMIT, Source


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("problem", type=Path, metavar="PROBLEM", help="a TPTP file")
    parser.add_argument(
        "proof", metavar="ANSWER", help="a file with the output of `hammer prove`, or - to read it"
    )


def run(arguments: argparse.Namespace) -> int:
    problem = read_file(arguments.problem)
    if arguments.proof == "-":
        source = Source.of("stdin", sys.stdin.buffer.read(SIZE_LIMIT + 1))
    else:
        source = Source.load(Path(arguments.proof))
    if is_interpretation(source):
        verdict = verify_model(problem, source)
        print(f"% The model is {'valid' if verdict.valid else 'invalid'}: {verdict.message}")
        return 0 if verdict.valid else 1
    try:
        checked = check_printed(problem, source)
    except BadStep as error:
        print(f"% The proof is invalid: {error}")
        return 1
    print(f"% The proof is valid: {summary(checked)}")
    if checked.status == "Theorem" and not checked.uses_conjecture:
        print("% It does not use the conjecture: the premises are contradictory.")
    return 0
