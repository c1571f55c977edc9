"""What all commands share: help, exit codes, and a manual that has their flags."""

import os
import re
import shlex
import subprocess
import tomllib

import pytest

from hammer.cli import check
from hammer.cli.main import COMMANDS, SHELLS, build_parsers, main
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


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_ends_with_an_example_that_parses(command):
    parsers = build_parsers(COMMANDS)
    heading, example = parsers[command].format_help().splitlines()[-2:]
    assert heading == "example:"
    assert example.startswith(f"  hammer {command}")
    parsers[""].parse_args(shlex.split(example)[1:])


@pytest.mark.parametrize("command", COMMANDS)
def test_help_gives_the_unit_of_every_limit(command):
    parser = build_parsers([command])[command]
    units = {"S": r"\d s\b", "MB": r"\d MB\b", "WORK": "units of work"}
    for action in parser._actions:
        if action.metavar in units:
            assert re.search(units[action.metavar], action.help % vars(action)), action.dest


def test_the_version_is_the_projects(checkout, capsys):
    project = tomllib.loads((checkout / "pyproject.toml").read_text())["project"]
    assert main(["--version"]) == 0
    assert capsys.readouterr().out == f"hammer {project['version']}\n"


@pytest.mark.parametrize("shell", SHELLS)
def test_each_shells_completion_knows_the_flags(shell, capsys):
    assert main(["--completion", shell]) == 0
    assert "drain-time" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("pr", "prove"),
        ("prove --time", "--time-limit"),
        ("prove --guidance s", "solo"),
        ("prove go", "goal.p"),
        ("prove goal.p go", "goal.p"),
        ("check goal.p go", "goal.p"),
    ],
)
def test_bash_completes(typed, offered, tmp_path, capsys):
    (tmp_path / "goal.p").touch()
    main(["--completion", "bash"])
    script = f"""{capsys.readouterr().out}
        COMP_WORDS=(hammer {typed}) COMP_CWORD={len(typed.split())}
        _shtab_hammer; echo "${{COMPREPLY[@]}}"
    """
    done = subprocess.run(["bash"], input=script, cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.split() == [offered]


@pytest.mark.parametrize(
    "words",
    [
        "",
        "disprove",
        "prove",
        "prove a.p --nonesuch",
        "--completion cmd",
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
