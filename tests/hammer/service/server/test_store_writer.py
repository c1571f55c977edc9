import contextlib
import sqlite3
from functools import partial

from hammer.base.result import Result, Status
from hammer.reading import read_text
from hammer.reading.library_changes import Change
from hammer.search.request import Request
from hammer.service.server import backlog, store_writer
from hammer.service.server.libraries import Library
from hammer.service.server.metrics import Metrics
from hammer.service.workers.messages import ProveJob
from hammer.store.proofs import read_store


def test_the_daemon_stores_each_proved_problem_whole_and_once(serve, easy, tmp_path):
    *premises, conjecture = easy.splitlines()
    (tmp_path / "easy.ax").write_text(easy)
    daemon = serve("--store", tmp_path / "proofs.db", "--include-root", tmp_path)
    client = daemon.client
    client.register_library("lib", premises[:1])
    client.extend_library("lib", [*premises[1:], "fof(wrong, axiom, $false)."])
    client.edit_library("lib", premises[1:2], remove=["wrong"])
    client.prove(easy, name="'); DROP TABLE proofs; --")
    client.prove(easy, name="again")
    client.prove(conjecture, name="unproved")
    client.prove("include('easy.ax', [goal, is_man, all_mortal]).", name="included")
    client.prove(conjecture=conjecture, library="lib", name="all")
    chosen = ["all_mortal", "is_man"]
    client.prove(conjecture=conjecture, library="lib", library_premises=chosen, name="chosen")
    daemon.await_metric('stored_proofs_total{outcome="added"}', 4)

    proofs = list(read_store(tmp_path / "proofs.db"))
    sizes = {proof.name: len(read_text(proof.problem)) for proof in proofs}
    assert sizes == {"'); DROP TABLE proofs; --": 4, "included": 3, "all": 4, "chosen": 3}
    assert all(client.check(proof.problem, proof.proof).valid for proof in proofs)


def test_a_model_trained_from_the_store_is_taken_up_without_a_restart(
    serve, run_hammer, checkout, tmp_path
):
    store = tmp_path / "proofs.db"
    daemon = serve("--store", store, "--models", tmp_path, "--default-model", "mine")
    names = ("group", "memory", "reverse", "sets", "socrates")  # The first-order examples.
    problems = [(checkout / f"examples/{name}.p").read_text() for name in names]
    for problem in problems:
        assert daemon.client.prove(problem).model != "mine"
    daemon.await_metric('stored_proofs_total{outcome="added"}', len(problems))

    flags = ("--out", tmp_path / "mine", "--holdout", 0, "--loops", 1, "--strategy", "mzr02")
    run = run_hammer("train", store, *flags)
    assert run.returncode == 0, run.stderr
    assert "mine" in daemon.client.listing().models
    assert daemon.client.prove(problems[0]).model == "mine"
    assert daemon.client.prove(problems[0], model="mine", guidance="solo").model == "mine"
    assert daemon.client.prove(problems[0], guidance="none").model == ""


def test_proofs_outlast_a_lock_up_to_a_bound_in_bytes(tmp_path, monkeypatch, eventually):
    path, refusals, connect = tmp_path / "proofs.db", [], sqlite3.connect
    monkeypatch.setattr(backlog, "BACKLOG_BYTES", 350_000)
    monkeypatch.setattr("sqlite3.connect", partial(connect, timeout=0.01))
    large, other = (Library.of("lib", (Change(("%" * n,)),), (1,)) for n in (400_000, 100_000))

    def submit(name, library=large):
        job = ProveJob(name, f"%{name * 100_000}", "", (), None, "", Request())
        writer.submit(job, library, Result(Status.THEOREM), None)

    with contextlib.closing(store_writer.StoreWriter(path, Metrics())) as writer:
        writer._store._database.set_trace_callback(refusals.append)
        with contextlib.closing(connect(path)) as holder:
            holder.execute("BEGIN EXCLUSIVE")
            submit("a", other)
            for name in "bcde":
                submit(name)
            eventually(lambda: len(refusals) > 2)
        eventually(lambda: not writer.waiting_bytes())
        submit("f")
    assert [proof.name for proof in read_store(path)] == list("abcf")


def test_a_writer_that_is_behind_does_not_compress(tmp_path, eventually):
    path, size = tmp_path / "proofs.db", 2 << 20

    def submit(name):
        job = ProveJob(name, f"%{name * size}", "", (), None, "", Request())
        writer.submit(job, None, Result(Status.THEOREM), None)

    with contextlib.closing(store_writer.StoreWriter(path, Metrics())) as writer:
        submit("a")
        eventually(lambda: not writer.waiting_bytes())
        assert path.stat().st_size < size / 10
        with contextlib.closing(sqlite3.connect(path)) as holder:
            holder.execute("BEGIN EXCLUSIVE")
            submit("b")
            submit("c")
    assert path.stat().st_size > size
    assert [proof.problem for proof in read_store(path)] == [f"%{name * size}" for name in "abc"]
