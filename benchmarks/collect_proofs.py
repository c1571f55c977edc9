"""Proves problems, checks each proof again from its text, and reports the time of checking.

It saves each proof as DIR/N.s, beside a link DIR/N.p to its problem, for the other proof scripts.
With --peers, it also holds each verdict against those of other provers.
"""

import argparse
import csv
import functools
import re
import statistics
import sys
import time
from pathlib import Path
from typing import NamedTuple

from hammer.base.result import Status
from hammer.base.threads import on_large_stack
from hammer.bench.solvers import DISPROVED, PROVED
from hammer.errors import HammerError, InputError
from hammer.proofs.verify import verify
from hammer.reading import read_file
from hammer.runs.problems import find_problems, sample
from hammer.search.prove import prove
from hammer.search.request import Request


class Timing(NamedTuple):
    size: int  # Characters.
    clausify: float  # Seconds to translate and clausify, over all slices.
    certify: float  # Seconds to elaborate, assemble, check and print.
    verify: float  # Seconds to read the text and check it.


def untranslated_proofs(folder: Path) -> list[Path]:
    """Leaves out the saved proofs that have higher-order steps, which a first-order E refuses."""
    saved = sorted(folder.glob("*.s"))
    kept = [path for path in saved if not re.search(rb"(?m)^thf\(", path.read_bytes())]
    if not kept:
        sys.exit(f"{folder} has no proof of a problem that needs no translation")
    if len(kept) < len(saved):
        print(f"{len(saved) - len(kept)} proofs of translated problems are left out")
    return kept


def collect(path: Path, request: Request, saved: Path) -> tuple[Status, Timing | None]:
    problem = on_large_stack(lambda: read_file(path))
    result = prove(problem, request)
    if not result.proved:
        return result.status, None
    saved.write_text(result.proof, encoding="utf-8")
    saved.with_suffix(".p").unlink(missing_ok=True)
    saved.with_suffix(".p").symlink_to(path)
    start = time.monotonic()
    verdict = on_large_stack(lambda: verify(problem, result.proof))
    verifying, spent = time.monotonic() - start, result.statistics
    if not verdict.valid:
        raise HammerError(f"the text in {saved} is invalid: {verdict.message}")
    return result.status, Timing(
        len(result.proof), spent.clausify_seconds, spent.check_seconds, verifying
    )


@functools.cache
def statuses_in(table: Path) -> dict[str, str]:
    with table.open(encoding="utf-8", newline="") as file:
        return {row["problem"]: row["status"] for row in csv.DictReader(file, delimiter="\t")}


def peer_verdicts(path: Path, peers: Path) -> dict[str, bool]:
    """For each table that decides the problem, whether it has it as proved."""
    tables = sorted(peers.glob(f"{path.parent.name}.*.tsv"))
    statuses = {table.stem: statuses_in(table).get(path.name) for table in tables}
    return {name: x in PROVED for name, x in statuses.items() if x in PROVED + DISPROVED}


def report(label: str, timings: list[Timing]) -> None:
    size, clausifying, certifying, verifying = map(statistics.median, zip(*timings, strict=True))
    print(
        f"{label}: median {size / 1e3:.1f} KB; to translate and clausify "
        f"{clausifying * 1e3:.1f} ms; to make, check and print {certifying * 1e3:.1f} ms "
        f"({certifying / size * 1e6:.2f} ms/KB); to check the text {verifying * 1e3:.1f} ms "
        f"({verifying / size * 1e6:.2f} ms/KB)"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", nargs="+", type=Path)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    parser.add_argument("--sample", type=int, default=sys.maxsize, metavar="N")
    parser.add_argument(
        "--peers",
        type=Path,
        metavar="DIR",
        help="tables SET.PROVER.tsv with the columns problem and status; SET is a problem's folder",
    )
    parser.add_argument("--time-limit", type=float, default=1)
    parser.add_argument("--strategy")
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    request = Request(time_limit=arguments.time_limit, strategy=arguments.strategy)
    paths = sample(find_problems(arguments.problems), arguments.sample)
    timings, rejected, compared, contradicted = [], 0, 0, 0
    for number, path in enumerate(paths):
        try:
            status, timing = collect(path, request, arguments.out / f"{number}.s")
        except InputError as error:
            print(f"skipped: {error}")
            continue
        except HammerError as error:
            rejected += 1
            print(f"{path}: {error}")
            continue
        if timing:
            timings.append(timing)
        if arguments.peers and (status.proved or status.disproved):
            verdicts = peer_verdicts(path, arguments.peers)
            compared += bool(verdicts)
            if against := [name for name, proved in verdicts.items() if proved != status.proved]:
                contradicted += 1
                print(f"{path}: {status} contradicts {', '.join(against)}")
    print(f"{len(paths)} problems, {len(timings)} proofs, {rejected} rejected")
    if arguments.peers:
        print(f"{compared} verdicts compared with a peer's, {contradicted} contradicted")
    timings.sort()
    if len(timings) >= 4:
        report("all", timings)
        for quarter in range(4):
            part = timings[quarter * len(timings) // 4 : (quarter + 1) * len(timings) // 4]
            report(f"quarter {quarter + 1} by size", part)
        report("largest", timings[-1:])
    return 1 if rejected or contradicted else 0


if __name__ == "__main__":
    sys.exit(main())
