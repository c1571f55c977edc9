"""What all commands share: help, exit codes, and a manual that has their flags."""

import os
import re
import subprocess

import pytest

from hammer.cli import check
from hammer.cli.main import COMMANDS, main
from hammer.errors import HammerError, InputError


@pytest.mark.parametrize("command", COMMANDS)
def test_the_manual_has_every_flag(command, checkout, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    usage = capsys.readouterr().out.partition("\n\n")[0]
    manual = "".join(
        page.read_text(encoding="utf-8") for page in checkout.glob("docs/reference/*.md")
    )
    assert f"hammer {command}" in usage
    assert set(re.findall(r"--[\w-]+", usage)) <= set(re.findall(r"--[\w-]+", manual))


@pytest.mark.parametrize(
    "words",
    [
        "",
        "disprove",
        "prove",
        "prove a.p --time-limit 0",
        "prove a.p --time-limit inf",
        "prove a.p --cores 1.5",
        "prove a.p --json --format dot",
        "tune a.p --out b --holdout 1",
    ],
)
def test_bad_usage_is_exit_code_two(words, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(words.split())
    assert "usage: hammer" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("error", "code", "message"),
    [
        (InputError("yours"), 2, "hammer: yours\n"),
        (PermissionError(13, "Denied", "out"), 2, "hammer: [Errno 13] Denied: 'out'\n"),
        (HammerError("ours"), 3, "hammer: ours\n"),
        (KeyError("bug"), 3, "hammer: internal error\nTraceback"),
        (KeyboardInterrupt(), 130, ""),
    ],
)
def test_no_failure_reads_as_not_proved(monkeypatch, capsys, error, code, message):
    def fail(_):
        raise error

    monkeypatch.setattr(check, "run", fail)
    assert main(["check", "problem", "proof"]) == code
    assert capsys.readouterr().err.startswith(message)


def test_a_closed_pipe_ends_it_quietly(hammer_path, checkout):
    reading, writing = os.pipe()
    os.close(reading)
    command = [hammer_path, "prove", checkout / "examples/sets.p"]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, timeout=120)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")
