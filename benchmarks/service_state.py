"""The parts of `service.py` that try the state: kills at random moments, and its size on disk."""

import asyncio
import contextlib
import itertools
import random
import sqlite3
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from service_daemon import ENDLESS, TRIVIAL, Bench, running

import hammer
from hammer.errors import ServiceError
from hammer.reading import read_text, self_contained
from hammer.runs.problems import find_problems, sample
from hammer.service.client.clients import AsyncClient
from hammer.store.state import FILE, read_state

KILLS, STATE_MB = 20, 2  # So small that problems are soon pushed out.


def lemma(name: str, draw: random.Random) -> str:
    return f"fof({name}, axiom, p{draw.randbytes(60).hex()})."


@dataclass
class Editor:
    """Changes one library at random, and knows what the daemon has acknowledged."""

    name: str
    draw: random.Random
    history: dict[int, dict[str, str]] = field(default_factory=dict)  # Lemmas, by revision.
    unanswered: dict[str, str] | None = None  # What the change in progress would leave.
    acknowledged: int = 0

    async def change(self, client: AsyncClient) -> None:
        draw, back_to = self.draw, None
        names = (f"l{draw.randrange(300)}" for _ in range(40))
        new = {name: lemma(name, draw) for name in names}
        if not self.history or draw.random() < 0.1:
            self.unanswered = new
            answer = await client.register_library(self.name, list(new.values()))
            self.history.clear()
        else:
            back_to = draw.choice(list(self.history)) if draw.random() < 0.2 else max(self.history)
            remove = [draw.choice(list(self.history[back_to]))]
            rest = {
                name: text for name, text in self.history[back_to].items() if name not in remove
            }
            self.unanswered = rest | new
            answer = await client.edit_library(
                self.name, list(new.values()), remove=remove, back_to=back_to
            )
            self.history = {old: each for old, each in self.history.items() if old <= back_to}
        self.history[answer.revision], self.unanswered = self.unanswered, None
        self.acknowledged += 1

    async def confirm(self, client: AsyncClient) -> None:
        """The library must be as last acknowledged, or as the unanswered change would leave it."""
        found = {each.name: each for each in (await client.listing()).libraries}.get(self.name)
        if found is None:
            assert not self.history, f"{self.name} is lost"
            return
        if found.revision != max(self.history, default=0):
            assert self.unanswered and found.revision > max(self.history, default=0)
            self.history = {found.revision: self.unanswered}
        lemmas = self.history[found.revision]
        assert found.premises == len(lemmas)
        atoms = (text.rpartition(" ")[2].removesuffix(").") for text in lemmas.values())
        goal = f"fof(all, conjecture, {' & '.join(atoms)})."
        result = await client.prove(conjecture=goal, library=self.name, time_limit=60)
        assert set(result.used_premises) == set(lemmas), result.status


async def state_kill(folder: Path) -> None:
    draw = random.Random(0)
    editors = [Editor(f"library {n}", random.Random(n)) for n in range(2)]
    seen: Counter[str] = Counter()

    async def edits(client: AsyncClient, editor: Editor) -> None:
        with contextlib.suppress(ServiceError):
            while True:
                await editor.change(client)

    async def goals(client: AsyncClient) -> None:
        with contextlib.suppress(ServiceError):
            for number in itertools.count():
                premises = "".join(lemma(f"own{n}", draw) for n in range(300))
                library = editors[0].name if editors[0].history else ""
                problem = premises + (TRIVIAL if number % 3 else ENDLESS)
                await client.prove(problem, library=library, given_limit=20)

    for kill in range(KILLS + 1):
        async with running("--state", str(folder), "--max-state", str(STATE_MB)) as bench:
            for editor in editors:
                await editor.confirm(bench.client)  # This new client has no copy to send.
            assert (folder / FILE).stat().st_size <= STATE_MB << 20
            if kill == KILLS:
                break
            load = asyncio.gather(goals(bench.client), *(edits(bench.client, x) for x in editors))
            await asyncio.sleep(draw.uniform(0.1, 0.8))
            journal = folder / f"{FILE}-journal"  # It is there during a transaction.
            while not (journal.exists() or load.done()):
                await asyncio.sleep(0.001)
            await asyncio.sleep(draw.uniform(0, 0.02))
            assert not load.done(), "the load has ended by itself"
            bench.daemon.kill()
            await load
            seen["torn"] += journal.exists()
    with contextlib.closing(sqlite3.connect(folder / FILE)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        [(added,)] = database.execute("SELECT max(id) FROM problems").fetchall()
    for stored in read_state(folder):
        read_text(stored.problem)
        assert not stored.result.proved or hammer.check(stored.problem, stored.result.proof).valid
        seen["proved" if stored.result.proved else "failed"] += 1
    changes = sum(editor.acknowledged for editor in editors)
    print(f"{KILLS} kills, of which {seen['torn']} left a transaction unfinished:")
    print(f"  every library was as acknowledged after each, over {changes} changes")
    print(f"  of {added} problems, {seen['proved']} proved and {seen['failed']} failed ones remain")
    print(f"  in {STATE_MB} MB; all can be read, and all proofs check")


async def state_size(bench: Bench, folder: Path, problems: Path | None) -> None:
    if problems is None:
        print("state_size needs --problems")
        return
    sent = 0
    for path in (files := sample(find_problems([problems]), 100)):
        text = self_contained(path)
        sent += len(text.encode())
        await bench.client.prove(text, given_limit=1)
    bench.daemon.terminate()
    await asyncio.to_thread(bench.daemon.wait)
    size, kept = (folder / FILE).stat().st_size, sum(1 for _ in read_state(folder))
    print(f"{len(files)} problems, {sent / 1e6:.1f} MB: {kept} are kept in {size / 1e6:.1f} MB")
