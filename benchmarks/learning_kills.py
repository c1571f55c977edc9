"""Kills a learning daemon at random moments: python benchmarks/learning_kills.py PROBLEMS

The kills fall in turn while it stores, trains and adopts. After each, it must start with every
library as acknowledged and with a whole model. The daemon is the real one. Its learner is made to
train without rest and to pass every candidate, or there would be few adoptions to interrupt.
"""

import argparse
import asyncio
import contextlib
import itertools
import os
import random
import sqlite3
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import psutil
from service_daemon import TRIVIAL, Bench, running
from service_state import Editor

from hammer.errors import ServiceError
from hammer.guidance.bundle import load_bundle
from hammer.reading import self_contained
from hammer.runs.problems import find_problems, sample
from hammer.search.learned import load_learned
from hammer.store.learned_models import StoredModels
from hammer.store.state import FILE

KILLS, GOALS, LIMIT = 21, 150, 0.1
PHASES = ("storing", "training", "adopting")
# Python runs a module of this name at the start of each process, and so in the learner's.
EAGER_LEARNER = """\
import pathlib, sys
if "hammer.learning" in sys.orig_argv:
    from hammer.learning import candidate, gate, learner, study
    learner.due_retries = lambda *_: []
    learner._is_due = lambda library: len(library) > 50
    gate.Gate.judge = lambda *_: (gate.Verdict(True, "passed"), gate.Comparison(1, 1, 0, 0))
    study.doubt = lambda *_: None
    candidate.RUN_SHARE = 0.05
    gate.Gate.note_copy = lambda *_: None
    def announced(folder, archive_of=study.archive_of):
        archive = archive_of(folder)
        pathlib.Path(__file__).with_name("adopting").touch()
        return archive
    study.archive_of, study.TUNING_SHARE = announced, 0.15
"""


async def confirm_model(bench: Bench, state: Path, acknowledged: int) -> int:
    """Returns the number of the model in use, after checking each of its files."""
    with contextlib.closing(sqlite3.connect(state / FILE)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        models = StoredModels(database)
        [model] = models.in_use()
        assert model.number >= acknowledged, "an adopted model is lost"
        with tempfile.TemporaryDirectory() as folder:
            models.extract(model.number, Path(folder))
            for piece in load_learned(Path(folder)).schedule:
                for name in piece.strategy.models:
                    load_bundle(name).parts()
    assert (await bench.client.prove(TRIVIAL, strategy=model.name, time_limit=60)).proved
    return model.number


async def store(bench: Bench, editor: Editor, texts: Sequence[str]) -> None:
    with contextlib.suppress(ServiceError):
        while True:
            await editor.change(bench.client)
            await bench.client.prove(f"{TRIVIAL} % {editor.acknowledged}")
            await bench.client.prove(editor.draw.choice(texts), time_limit=LIMIT)


def await_file(path: Path) -> None:
    end = time.monotonic() + 300
    while not path.exists():
        assert time.monotonic() < end, f"{path.name} never came"
        time.sleep(0.0001)


async def await_moment(bench: Bench, phase: str, state: Path, draw: random.Random) -> None:
    if phase == "training":
        while not (await bench.client.status()).learning.startswith(("tuning", "training")):
            await asyncio.sleep(0.05)
        await asyncio.sleep(draw.uniform(0, 6))
        return
    if phase == "storing":
        await asyncio.sleep(draw.uniform(0.1, 0.8))
    else:
        state.with_name("adopting").unlink(missing_ok=True)
        await asyncio.to_thread(await_file, state.with_name("adopting"))
    await asyncio.to_thread(await_file, state / f"{FILE}-journal")  # A transaction has begun.
    await asyncio.sleep(draw.choice((0, draw.uniform(0, 0.01))))


async def kills(state: Path, texts: Sequence[str]) -> None:
    flags = "--state", str(state), "--learn"
    async with running(*flags) as bench:
        for text in texts:
            await bench.client.prove(text, time_limit=LIMIT)
        while not (await bench.client.status()).learned_models:
            await asyncio.sleep(0.1)
    draw, editor, torn = random.Random(0), Editor("edited", random.Random(1)), Counter[str]()
    model = 0
    for phase in (*itertools.islice(itertools.cycle(PHASES), KILLS), None):
        async with running(*flags) as bench:
            await editor.confirm(bench.client)
            model = await confirm_model(bench, state, model)
            if phase is None:
                break
            load = asyncio.gather(*[store(bench, editor, texts)] if phase == "storing" else [])
            await await_moment(bench, phase, state, draw)
            bench.daemon.suspend()  # Listing its processes must not delay the moment.
            others = bench.daemon.children(recursive=True)
            bench.daemon.kill()
            await load
            torn[phase] += (state / f"{FILE}-journal").exists()
        _, alive = psutil.wait_procs(others, timeout=10)
        assert all(each.status() == psutil.STATUS_ZOMBIE for each in alive), "a process is left"
    print(f"{KILLS} kills. Those that left a transaction unfinished: {dict(torn)}")
    print(f"  the library was as acknowledged after each, over {editor.acknowledged} changes")
    print(f"  a whole model was in use after each, and the last is number {model}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", type=Path, help="a folder with those of one library")
    texts = list(map(self_contained, sample(find_problems([parser.parse_args().problems]), GOALS)))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "sitecustomize.py").write_text(EAGER_LEARNER)
        os.environ["PYTHONPATH"] = folder
        asyncio.run(kills(Path(folder, "state"), texts))


if __name__ == "__main__":
    main()
