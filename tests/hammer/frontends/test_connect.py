"""`hammer connect` itself: what it writes, what it refuses, and what it tells the user."""

import os
import shutil

import pytest

from hammer.frontends.connection import Trial

NO_PROGRAMS = {"PATH": "/nowhere"}


@pytest.mark.parametrize(
    ("front_end", "program", "step"),
    [
        ("coq", "coqc", "export PATH="),
        ("why3", "why3", "--extra-config"),
        ("isabelle", "isabelle", "components -u"),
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
