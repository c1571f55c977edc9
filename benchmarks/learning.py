"""Measures what `hammer serve --learn` gains, and that it does no harm. Use a quiet machine.

`replay TRAIN DEV` sends one folder to a daemon with an empty state, and lets it learn until its
training ends or the time is up. It then sends the other folder, which it has never seen. A daemon
that does not learn gets that folder too. Remembered proofs are switched off in both.

`few TRAIN` stops sending at the 15th proof. `shuffled TRAIN` shuffles the labels of the examples.
Neither may lead to a model. `latency TRAIN` times easy requests that interrupt the learner.
"""

import argparse
import asyncio
import os
import statistics
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from service_daemon import TRIVIAL, Bench, outcome, running

from hammer.base.result import Result
from hammer.errors import InputError
from hammer.reading import self_contained
from hammer.runs.problems import find_problems, sample
from hammer.service.server.learning import QUIET_SECONDS
from hammer.v1 import hammer_pb2 as pb

FEW_PROOFS = 15
LATENCY_TURNS, LATENCY_CALLS = 3, 30
# Python runs a module of this name at the start of each process, and so in the learner's.
SHUFFLER = """\
import sys
if "hammer.learning" in sys.orig_argv:
    from shuffled_labels import shuffled_survey
    from hammer.training.clauses import dataset
    dataset._survey = shuffled_survey
"""


async def send(bench: Bench, paths: Iterable[Path], arguments: argparse.Namespace) -> list[Result]:
    """Keeps each worker busy with one problem. Returns the results that are proofs."""
    waiting, proofs = iter(paths), []

    async def one_at_a_time() -> None:
        for path in waiting:
            try:
                text = self_contained(path)
                result = await bench.client.prove(text, time_limit=arguments.limit, afresh=True)
            except InputError:
                continue
            assert not result.remembered
            proofs.extend([result] * result.proved)

    await asyncio.gather(*(one_at_a_time() for _ in range(arguments.workers)))
    return proofs


async def learn_until(
    bench: Bench, done: Callable[[pb.StatusResponse], bool], minutes: float
) -> pb.StatusResponse:
    started, last = time.monotonic(), None
    while True:
        status, elapsed = await bench.client.status(), (time.monotonic() - started) / 60
        if (news := (status.learning, status.last_training.verdict)) != last:
            verdict = f"\n        {news[1]}" if news[1] != (last or ("", ""))[1] else ""
            print(f"  {elapsed:5.1f} min, {status.state.proofs} proofs: {news[0]}{verdict}")
            last = news
        if done(status) or elapsed + 1 / 60 >= minutes:
            return status
        await asyncio.sleep(1)


def has_trained(status: pb.StatusResponse) -> bool:
    return status.HasField("last_training") and status.learning.startswith(("retrying", "waiting"))


def daemon_flags(state: Path, arguments: argparse.Namespace, learn: bool) -> list[str]:
    return ["--state", str(state), "--workers", str(arguments.workers), *["--learn"] * learn]


def training_problems(arguments: argparse.Namespace) -> Sequence[Path]:
    problems = find_problems([arguments.train])
    return sample(problems, arguments.sample or len(problems))


async def replay(arguments: argparse.Namespace, state: Path) -> None:
    folders = [arguments.dev, *arguments.others]
    async with running(*daemon_flags(state, arguments, True), seconds=None) as bench:
        problems = training_problems(arguments)
        print(f"{len(await send(bench, problems, arguments))} of {len(problems)} proved at first")
        await learn_until(bench, has_trained, arguments.minutes)
        # While requests come it does not learn, so the time above is all that it has had.
        after = [await send(bench, find_problems([each]), arguments) for each in folders]
    async with running(*daemon_flags(state.with_name("plain"), arguments, False)) as bench:
        before = [await send(bench, find_problems([each]), arguments) for each in folders]
    for folder, old, new in zip(folders, before, after, strict=True):
        own = sum(result.strategy.startswith("learned-") for result in new)
        gain = f"{len(new) / len(old) - 1:+.1%}" if old else "none before"
        print(f"{folder.name}: {len(old)} without --learn, {len(new)} with it ({gain}),")
        print(f"  of which {own} by learned slices")


async def refused(bench: Bench, arguments: argparse.Namespace) -> None:
    status = await learn_until(bench, lambda x: x.HasField("last_training"), arguments.minutes)
    assert status.HasField("last_training"), "there was no verdict in time"
    assert not status.learned_models, "a model was adopted"
    print("no model was adopted")


async def few(arguments: argparse.Namespace, state: Path) -> None:
    async with running(*daemon_flags(state, arguments, True), seconds=None) as bench:
        problems: Iterator[Path] = iter(training_problems(arguments))
        proofs = 0
        while proofs < FEW_PROOFS:
            proofs += len(await send(bench, [next(problems)], arguments))
        await refused(bench, arguments)


async def shuffled(arguments: argparse.Namespace, state: Path) -> None:
    state.with_name("sitecustomize.py").write_text(SHUFFLER)
    os.environ["PYTHONPATH"] = f"{state.parent}{os.pathsep}{Path(__file__).resolve().parent}"
    async with running(*daemon_flags(state, arguments, True), seconds=None) as bench:
        await send(bench, training_problems(arguments), arguments)
        await refused(bench, arguments)


async def latency(arguments: argparse.Namespace, state: Path) -> None:
    async with running(*daemon_flags(state, arguments, False), seconds=None) as bench:
        await send(bench, training_problems(arguments), arguments)
    times: dict[bool, list[float]] = {False: [], True: []}
    for learn in (False, True) * LATENCY_TURNS:
        async with running(*daemon_flags(state, arguments, learn)) as bench:
            if learn:
                await learn_until(bench, lambda x: x.learning.startswith("tuning"), 5)
            for _ in range(LATENCY_CALLS):
                await asyncio.sleep(QUIET_SECONDS + 0.2)  # So that the learner runs again.
                times[learn].append((await outcome(bench.client.prove(TRIVIAL)))[1])
            assert not (await bench.client.status()).learning.startswith("waiting")
    plain, learning = (statistics.median(times[each]) * 1000 for each in (False, True))
    print(f"median of {len(times[True])} easy requests: {plain:.2f} ms without --learn,")
    print(f"  {learning:.2f} ms while it learns ({learning / plain - 1:+.1%})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    for part in (replay, few, shuffled, latency):
        command = commands.add_parser(part.__name__)
        command.set_defaults(part=part)
        command.add_argument("train", type=Path)
        command.add_argument("--sample", type=int, help="send only so many of them")
        command.add_argument("--limit", type=float, default=1, help="seconds for each problem")
        command.add_argument("--minutes", type=float, default=20, help="to learn for")
        command.add_argument("--workers", type=int, default=2)
        command.add_argument("--state", type=Path, help="keep it here; the folder must be new")
        if part is replay:
            command.add_argument("dev", type=Path)
            command.add_argument("--others", nargs="*", type=Path, default=[], help="libraries")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = arguments.state or Path(temporary, "daemons")
        folder.mkdir(parents=True)
        asyncio.run(arguments.part(arguments, folder / "state"))


if __name__ == "__main__":
    main()
