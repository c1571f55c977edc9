import os
import sys

import pytest

from hammer.cli.main import main
from hammer.errors import InputError
from hammer.runs.open_pool import open_pool
from hammer.runs.pool import Failure

pytestmark = pytest.mark.slow


def test_a_job_that_raises_or_kills_its_worker_costs_only_itself():
    jobs = ["1", "1 / 0", "__import__('os')._exit(7)", "2", "3"]
    with open_pool(2) as pool:
        answers = dict(pool.run(eval, jobs))
    assert [answers[job] for job in jobs] == [
        1,
        Failure("ZeroDivisionError: division by zero"),
        Failure("its worker died with exit code 7"),
        2,
        3,
    ]


def test_workers_stay_warm_and_end_with_the_pool():
    with open_pool(1) as pool:
        (worker,) = {pid for _, pid in pool.run(eval, ["__import__('os').getpid()"] * 3)}
    with pytest.raises(ProcessLookupError):
        os.kill(worker, 0)


@pytest.mark.parametrize("address", ["", "local"])
def test_no_cluster_is_ever_started(address, monkeypatch):
    monkeypatch.setitem(sys.modules, "hammer.runs.ray_pool", None)  # Not by this test either.
    with pytest.raises(InputError, match="running cluster"):
        open_pool(1, address)


def test_ray_ships_the_files_and_survives_a_killed_worker(ray_cluster, tmp_path, capsys):
    problems, marker = tmp_path / "problems", tmp_path / "killed"
    problems.mkdir()
    (problems / "facts.ax").write_text("fof(a, axiom, p).")
    (problems / "one.p").write_text("include('facts.ax').\nfof(g, conjecture, p).")
    (problems / "bad.p").write_text("fof(")
    (tmp_path / "mine.toml").write_text('format = 1\nqueues = [{ weight = "fifo" }]')
    # Its parent is the Ray worker that this test's own cluster started.
    (tmp_path / "killer.py").write_text(
        "import os, pathlib, sys\n"
        f"marker = pathlib.Path({str(marker)!r})\n"
        "if not marker.exists():\n"
        "    marker.write_text(sys.argv[1])\n"
        "    os.kill(os.getppid(), 9)\n"
        "print('SZS status Theorem')\n"
    )
    words = ["bench", str(problems), "--ray", ray_cluster.address, "--warm", "--time-limit", "60"]
    words += ["--config", f"ours=--strategy {tmp_path}/mine.toml"]
    assert main([*words, "--prover", f"killer={sys.executable} {tmp_path}/killer.py"]) == 0
    table = [line.split() for line in capsys.readouterr().out.splitlines()[-2:]]  # Ray prints too.
    assert [(row[0], row[1], row[-1]) for row in table] == [
        ("ours", "1", "1"),
        ("killer", "1", "1"),
    ]
    assert not marker.read_text().startswith(str(tmp_path))
