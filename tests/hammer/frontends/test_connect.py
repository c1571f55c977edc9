"""`hammer connect` itself: what it writes, what it refuses, and what it tells the user."""

import os
import shutil
import subprocess
import sys

import pytest

from hammer.base import request_options
from hammer.frontends import calls
from hammer.frontends.connection import Trial

NO_PROGRAMS = {"PATH": "/nowhere"}


@pytest.mark.parametrize(
    ("front_end", "program", "step"),
    [
        ("coq", "coqc", "export PATH="),
        ("why3", "why3", "--extra-config"),
        ("isabelle", "isabelle", "components -u"),
        ("lean", "lean", "customPath"),
    ],
)
def test_it_names_the_next_step_and_what_is_missing(run_hammer, tmp_path, front_end, program, step):
    ran = run_hammer("connect", front_end, "new/place", cwd=tmp_path, env=os.environ | NO_PROGRAMS)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert any(
        step in line and f"{tmp_path.resolve()}/new/place" in line
        for line in ran.stdout.splitlines()
    )
    assert f"Missing: {program} is not on PATH" in ran.stdout
    assert ran.stdout.endswith(": proved\n")


def test_it_replaces_its_own_files(run_hammer, connected, tmp_path):
    folder = shutil.copytree(connected("why3"), tmp_path / "moved")
    assert run_hammer("connect", "why3", folder).returncode == 0
    assert f"{folder.resolve()}/hammer.drv" in (folder / "hammer.conf").read_text()


def test_it_never_replaces_a_real_prover(run_hammer, tmp_path):
    (tmp_path / "vampire").write_bytes(b"\x7fELF\xff")
    ran = run_hammer("connect", "coq", tmp_path)
    assert ran.returncode == 2
    assert "vampire is someone else's file" in ran.stderr
    assert {f.name: f.read_bytes() for f in tmp_path.iterdir()} == {"vampire": b"\x7fELF\xff"}


@pytest.mark.parametrize(
    ("front_end", "name", "cause"),
    [("coq", "a:b", "PATH"), ("why3", "a\nb", "cannot name"), ("isabelle", "file", "file")],
)
def test_an_unusable_folder_is_refused(run_hammer, tmp_path, front_end, name, cause):
    (tmp_path / "file").touch()
    ran = run_hammer("connect", front_end, tmp_path / name)
    assert ran.returncode == 2
    assert cause in ran.stderr
    assert "Traceback" not in ran.stderr


def test_a_failed_trial_shows_the_front_ends_own_words():
    trial = Trial("coqc", ["sh", "-c", "echo Cannot find Hammer >&2; exit 1"], "Replace the")
    assert trial.failure() == "Cannot find Hammer"


def test_a_connector_ignores_modules_in_the_users_folder(connected, call, tmp_path):
    (tmp_path / "argparse.py").write_text("raise SystemExit('the wrong module')")
    ran = call(connected("why3") / "hammer-why3", [], "fof(g, conjecture, p | ~p).")
    assert ran.stdout.startswith("% SZS status Theorem\n")


def test_choosing_other_slots_removes_our_earlier_programs(run_hammer, tmp_path):
    def programs(*flags):
        ran = run_hammer("connect", "coq", tmp_path, *flags, env=os.environ | NO_PROGRAMS)
        assert ran.returncode == 0, ran.stdout + ran.stderr
        return {file.name for file in tmp_path.iterdir() if not file.is_symlink()}

    assert programs() == {"eprover", "vampire"}
    (tmp_path / "vampire").write_text("a real prover")
    assert programs("--only", "cvc4") == {"cvc4", "vampire"}


@pytest.mark.parametrize(
    ("flag", "cause"),
    [
        ("--also=z3", "no slot 'z3'; allowed: iprover, leo3, vampire"),
        ("--strategy=nonesuch", "no strategy 'nonesuch'"),
        ("--model=nonesuch", "nonesuch"),
        ("--cores=0", "cores = 0"),
    ],
)
def test_a_bad_flag_is_refused_before_anything_is_written(run_hammer, tmp_path, flag, cause):
    ran = run_hammer("connect", "isabelle", tmp_path, flag)
    assert (ran.returncode, list(tmp_path.iterdir())) == (2, [])
    assert cause in ran.stderr


def test_a_strategy_file_reaches_the_search(run_hammer, call, tmp_path, place):
    """This one keeps a single premise, and the goal needs two."""
    narrow = 'format = 1\nqueues = [{ weight = "fifo" }]\noptions = { premise_limit = 1 }\n'
    (tmp_path / "it's.toml").write_text(narrow)
    flags = ("--strategy", "it's.toml", "--cores", 1)
    ran = run_hammer("connect", "hol4", "hol4", *flags, cwd=tmp_path)
    assert (ran.returncode, "SZS status GaveUp" in ran.stdout) == (1, True)
    assert f"Answered {place}" in ran.stdout


def test_a_model_reaches_the_daemon(run_hammer, shared_daemon, tmp_path):
    environment = os.environ | {"HAMMER_SOCKET": str(shared_daemon.socket)}
    # On a second core, a slice with fewer premises may win, and the log would name that one.
    flags = ("--strategy", "mzr02", "--model", "mizar", "--cores", 1)
    assert run_hammer("connect", "hol4", tmp_path, *flags, env=environment).returncode == 0
    assert '"strategy": "mzr02", "model": "mizar"' in shared_daemon.log.read_text()


def test_a_call_with_no_time_left_still_says_what_is_wrong(connected, call, place):
    program, flags = connected("hol4") / "eprover", ["--cpu-limit=0.001"]
    assert call(program, flags, "fof(a,axiom,").stdout.startswith("# SZS status SyntaxError\n")
    endless = "fof(a, axiom, p(a) & ![X]: (p(X) => p(f(X)))). fof(g, conjecture, ![X]: p(X))."
    output = call(program, flags, endless).stdout
    assert f"# Answered {place}" in output
    assert "# Reason: " in output


def test_a_call_through_the_daemon_loads_nothing_that_is_slow(shared_daemon, checkout):
    command = [sys.executable, "-P", "-X", "importtime", "-m", "hammer.frontends", "why3"]
    ran = subprocess.run(
        [*command, checkout / "examples/socrates.p"],
        env=os.environ | {"HAMMER_SOCKET": str(shared_daemon.socket)},
        capture_output=True,
        text=True,
    )
    assert ran.stdout == "% SZS status Theorem\n% Answered by the daemon.\n"
    modules = [line.rpartition("|")[2].strip() for line in ran.stderr.splitlines()]
    loaded = set(modules[modules.index("site") :])  # Other packages' .pth files run before that.
    assert "json" in loaded
    assert not loaded & {"grpc", "hammer._prover", "dataclasses", "subprocess", "shutil"}


def test_its_copies_of_the_default_limits_are_right():
    assert calls.DEFAULT_SECONDS == request_options.DEFAULT_TIME_LIMIT
    assert calls.MOST_MEGABYTES == request_options.DEFAULT_MEMORY_LIMIT
