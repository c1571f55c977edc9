import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from hammer.base.result import Result, Status
from hammer.cli import prove as command
from hammer.cli.main import main
from hammer.reading import read_text

EASY = "fof(given, axiom, p & r).\nfof(goal, conjecture, p).\n"
ENDLESS = Path(__file__).parents[2] / "cases/limit_endless_search.p"


@pytest.fixture
def easy(tmp_path):
    (tmp_path / "easy.p").write_text(EASY)
    return str(tmp_path / "easy.p")


def test_standard_input_is_proved_without_heavy_imports(run_hammer):
    done = run_hammer("prove", "-", input=EASY, env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"})
    assert done.returncode == 0
    assert done.stdout.startswith("% SZS status Theorem for stdin\n")
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "hammer._prover" in imported
    assert imported.isdisjoint(
        {"grpc", "numpy", "lark", "xgboost", "tqdm", "google.protobuf", "z3"}
    )


@pytest.mark.parametrize("flags", [[], ["--json"], ["--format=listing"], ["--format=dot"]])
def test_warnings_go_to_standard_error_in_every_format(tmp_path, capsys, flags):
    (tmp_path / "a\nb.p").write_text("fof(a, axiom, p(X)). fof(g, conjecture, ~p(c)).")
    assert main(["prove", str(tmp_path / "a\nb.p"), *flags]) == 1
    printed = capsys.readouterr()
    assert f"% Warning: {tmp_path}/a?b.p:1:17: X is a free variable" in printed.err
    assert "".join(printed).count("does not follow") == 1


def test_a_warning_is_shown_once_if_both_streams_go_to_one_place(hammer_path):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    done = subprocess.run([hammer_path, "prove", "-"], input=b"", check=False, **streams)
    assert done.stdout.count(b"the problem has no formulas") == 1


def test_input_that_never_ends_is_a_timeout(hammer_path):
    command = [hammer_path, "prove", "-", "--time-limit", "0.2"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.wait(60) == 1
        assert process.stdout.read().startswith(b"% SZS status Timeout")


@pytest.mark.parametrize(("start_up", "left"), [(3, 7), (60, 5)])
def test_start_up_counts_against_the_limit(easy, monkeypatch, start_up, left):
    clock, limits = [0], []
    configure = command.configure

    def slow_configure(parser):
        clock[0] += start_up
        configure(parser)

    def prove(source, request, hooks):
        limits.append(request.time_limit)
        return Result(Status.TIMEOUT)

    monkeypatch.setattr("time.monotonic", lambda: clock[0])
    monkeypatch.setattr(command, "configure", slow_configure)
    monkeypatch.setattr("hammer.search.prove.prove", prove)
    assert main(["prove", easy, "--time-limit=10"]) == 1
    assert limits == [left]


def test_output_is_tptp_whatever_the_file_is_called(tmp_path, capsys):
    path = tmp_path / "it's\nfof(x.p"
    path.write_text(EASY)
    assert main(["prove", str(path)]) == 0
    assert "conjecture" in read_text(capsys.readouterr().out).roles()


def test_json_is_the_response(easy, capsys):
    assert main(["prove", easy, "--json", "--strategy", "mzr02"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert (answer["status"], answer["strategy"]) == ("STATUS_THEOREM", "mzr02")
    assert answer["used_premises"] == ["given"]
    assert answer["steps"][-1]["formula"] == "$false"


def test_json_has_the_counts_at_the_given_limit(capsys):
    assert main(["prove", str(ENDLESS), "--json", "--given-limit=40", "--strategy=mzr02"]) == 1
    answer = json.loads(capsys.readouterr().out)
    assert (answer["status"], answer["statistics"]["processed"]) == ("STATUS_RESOURCE_OUT", 40)


def test_a_picture_is_all_that_standard_output_holds(easy, capsys):
    assert main(["prove", easy, "--format", "dot"]) == 0
    assert capsys.readouterr().out.startswith("digraph")


@pytest.mark.parametrize(
    ("flag", "cause"),
    [
        ("--strategy=nothing", "no strategy 'nothing'; shipped: "),
        ("--model=nothing", "no model 'nothing'"),
        ("--watchlist=nothing.p", "nothing.p"),
        ("--cores=99999", "cores = 99999"),
    ],
)
def test_a_bad_flag_is_named(easy, capsys, flag, cause):
    assert main(["prove", easy, flag]) == 2
    assert cause in capsys.readouterr().err


def test_a_missing_file_is_an_input_error_in_json_too(tmp_path, capsys):
    assert main(["prove", str(tmp_path / "none.p"), "--json"]) == 2
    assert json.loads(capsys.readouterr().out)["status"] == "STATUS_INPUT_ERROR"


def test_no_server_is_exit_code_three(easy, tmp_path, run_hammer):
    done = run_hammer("prove", easy, "--server", "unix:none.sock", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (3, "")
    assert "none.sock" in done.stderr and "Traceback" not in done.stderr


def test_auto_without_a_daemon_names_the_socket(easy, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("HAMMER_SOCKET", str(tmp_path / "own.sock"))
    assert main(["prove", easy, "--server", "auto"]) == 3
    assert f"no server answers at unix:{tmp_path}/own.sock" in capsys.readouterr().err


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"easy": EASY, "-open": "fof(g, conjecture, p).", "bad": "fof("}.items():
        Path(f"{name}.p").write_text(text)


@pytest.mark.parametrize(
    ("words", "statuses", "code"),
    [
        ("easy.p --cores auto easy.p", "Theorem Theorem", 0),
        ("-- -open.p easy.p", "CounterSatisfiable Theorem", 1),
        ("bad.p none.p easy.p", "SyntaxError InputError Theorem", 2),
        ("easy.p easy.p --format listing", "Theorem Theorem", 0),
        ("- -", "", 2),
    ],
)
def test_each_file_is_answered_and_the_highest_code_wins(files, capsys, words, statuses, code):
    assert main(["prove", "--time-limit=60", *words.split()]) == code
    assert re.findall(r"SZS status (\w+)", capsys.readouterr().out) == statuses.split()


@pytest.mark.parametrize("flags", [[], ["--json"], ["--format=listing"], ["--format=dot"]])
def test_with_several_files_a_warning_names_its_own_once(files, capsys, flags):
    Path("empty.p").touch()
    Path("free.p").write_text("fof(a, axiom, p(X)). fof(g, conjecture, p(c)).")
    main(["prove", "empty.p", "free.p", *flags])
    errors = capsys.readouterr().err
    assert "% Warning: empty.p: the problem has no formulas" in errors
    assert "% Warning: free.p:1:17: X is a free variable" in errors
    assert ("% Reason: empty.p: there is no conjecture" in errors) == ("format" in "".join(flags))


def test_several_files_give_a_line_of_json_each(files, capsys):
    assert main(["prove", "--json", "bad.p", "easy.p"]) == 2
    answers = map(json.loads, capsys.readouterr().out.splitlines())
    assert [(each["file"], each["status"]) for each in answers] == [
        ("bad.p", "STATUS_SYNTAX_ERROR"),
        ("easy.p", "STATUS_THEOREM"),
    ]


def test_each_file_gets_the_whole_time_limit(easy, monkeypatch):
    clock, limits = [0], []

    def prove(source, request, hooks):
        limits.append(request.time_limit)
        clock[0] += request.time_limit
        return Result(Status.TIMEOUT)

    monkeypatch.setattr("time.monotonic", lambda: clock[0])
    monkeypatch.setattr("hammer.search.prove.prove", prove)
    assert main(["prove", easy, easy, "--time-limit=10"]) == 1
    assert limits == [10, 10]
