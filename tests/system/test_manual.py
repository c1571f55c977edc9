"""The manual's examples run, its links lead somewhere, and its tables of options are current.

docs/contributing/manual.md says how a page marks its examples.
"""

import argparse
import contextlib
import doctest
import importlib
import os
import re
import runpy
import shlex
import signal
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import NamedTuple

import pytest

import hammer

CHECKOUT = Path(__file__).resolve().parents[2]
README = CHECKOUT / "README.md"
PAGES = [README, *sorted(p for top in ("docs", "models") for p in (CHECKOUT / top).rglob("*.md"))]
BLOCK = re.compile(
    r"^(?:<!-- (?:not run: (?P<excuse>.+)|file: (?P<file>\S+)) -->\n)?"
    r"```(?P<language>\w*)\n(?P<text>(?s:.*?))^```$",
    re.MULTILINE,
)
# A command goes on while its lines end in a backslash. Its output lasts until the next prompt.
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*\n)((?:(?!\$ ).*\n)*)", re.MULTILINE)
# Without these flags, a daemon or a client would use the addresses of the developer's own daemon.
REAL_ADDRESS = re.compile(
    r"hammer serve(?! --listen unix:\w)|--server (?!unix:\w)|Client\((?!\"unix:\w)|--ray|--metrics"
)
# Between steps, the exit code is put back for an example's `echo $?`.
END_OF_STEP = 'code=$?; printf "\\0%s\\0" $code; (exit $code)\n'


class Step(NamedTuple):
    commands: str
    output: str | None = None  # None is not compared.
    may_fail: bool = False


def read(page):
    return page.read_text(encoding="utf-8")


def prose(text):
    return BLOCK.sub("", text)


def each_page(test):
    return pytest.mark.parametrize("page", PAGES, ids=lambda p: str(p.relative_to(CHECKOUT)))(test)


def steps_of(block):
    language, text = block["language"], block["text"]
    if block["excuse"] or language == "text":
        return []
    if block["file"]:
        return [Step(f"cat > {block['file']} <<'END'\n{text}END\n")]
    if language == "console":
        pairs = COMMAND.findall(text)
        assert text.startswith("$ "), f"this block starts with no command:\n{text}"
        following = [command for command, _ in pairs[1:]] + [""]
        return [
            Step(command, output, may_fail=after == "echo $?\n")
            for (command, output), after in zip(pairs, following, strict=True)
        ]
    scripts = {
        "sh": f"trap 'exit 1' ERR\n{text}trap - ERR\n",
        "pycon": f"cat > doctest.txt <<'END'\n{text}END\npython -m doctest doctest.txt\n",
        "tptp": f"hammer prove - <<'END'\n{text}END\n",
    }
    assert language in scripts, f"this block is neither run nor marked `not run`:\n{text}"
    return [Step(scripts[language])]


def run_in_one_shell(steps):
    """All that the shell prints. Whatever it leaves running is killed."""
    script = "".join(step.commands + END_OF_STEP for step in steps)
    assert not REAL_ADDRESS.search(script), "an example may only use a socket in its own folder"
    path = os.pathsep.join((sysconfig.get_path("scripts"), os.environ["PATH"]))
    # Not pytest's own folder: a socket's path may have only about 100 bytes.
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as output:
        Path(folder, "examples").symlink_to(CHECKOUT / "examples")
        shell = subprocess.Popen(
            ["bash", "-c", script],
            cwd=folder,
            env=os.environ | {"PATH": path},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
        with contextlib.suppress(subprocess.TimeoutExpired):
            shell.wait(300)
        with contextlib.suppress(ProcessLookupError):
            os.killpg(shell.pid, signal.SIGKILL)
        shell.wait()
        output.seek(0)
        return output.read().decode()


def run_examples(text):
    steps = [step for block in BLOCK.finditer(text) for step in steps_of(block)]
    *ended, rest = run_in_one_shell(steps).split("\0")
    results = list(zip(ended[::2], ended[1::2], strict=True))
    for step, (printed, code) in zip(steps, results, strict=False):
        report = f"{step.commands}exited with {code}, and printed:\n{printed}"
        assert code == "0" or step.may_fail, report
        if step.output is not None:
            assert doctest.OutputChecker().check_output(step.output, printed, doctest.ELLIPSIS), (
                f"{report}The manual shows:\n{step.output}"
            )
    assert len(results) == len(steps), f"{steps[len(results)].commands}failed or hung:\n{rest}"


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.+)", prose(read(page)), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", each.lower()).replace(" ", "-") for each in headings}


def links(page):
    """The file and the anchor of each link within the checkout."""
    text = re.sub(r"`[^`]*`", "", prose(read(page)))
    targets = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text)
    return [((page.parent / file).resolve() if file else page, anchor) for file, anchor in targets]


@pytest.mark.slow
@each_page
def test_the_examples_do_what_the_page_says(page):
    run_examples(read(page))


@pytest.mark.parametrize(
    ("page", "complaint"),
    [
        ("```console\n$ echo one\ntwo\n```", "The manual shows"),
        ("```console\n$ echo one\n```", "The manual shows"),
        ("```console\n$ false\n```", "exited with 1"),
        ("```sh\nfalse\ntrue\n```", "failed or hung"),
        ("```pycon\n>>> 1 + 1\n3\n```", "exited with 1"),
        ("```python\npass\n```", "neither run nor marked"),
        ("```sh\ntrue || hammer serve\n```", "its own folder"),
    ],
)
def test_a_wrong_example_is_noticed(page, complaint):
    with pytest.raises(AssertionError, match=complaint):
        run_examples(page)


def test_commands_that_are_not_run_have_valid_flags():
    excused = [b["text"] for page in PAGES for b in BLOCK.finditer(read(page)) if b["excuse"]]
    commands = re.findall(r"(?:^| )hammer (\w+ .*)", "".join(excused).replace("\\\n", ""), re.M)
    assert commands
    for command in commands:
        name, *words = shlex.split(command.removesuffix("&"), comments=True)
        parser = argparse.ArgumentParser(f"hammer {command}", allow_abbrev=False)
        importlib.import_module(f"hammer.cli.{name}").configure(parser)
        parser.parse_args(words)


@each_page
def test_links_lead_to_files_and_headings(page):
    for file, anchor in links(page):
        assert file.exists()
        assert not anchor or anchor in anchors(file)


def test_every_page_can_be_reached_from_the_readme():
    reached = [README]
    for page in reached:
        reached += {file for file, _ in links(page) if file in PAGES} - set(reached)
    assert set(reached) == set(PAGES)


def test_the_files_that_pages_name_exist():
    tops = "|".join(("benchmarks", "docs", "examples", "hammer", "parsers", "prover", "tests"))
    named = {
        name
        for page in PAGES
        for name in re.findall(rf"(?<![\w/~.-])(?:{tops})/[\w/.-]*[\w/]", read(page))
    }
    # The build puts hammer/v1 into the installation.
    missing = {name for name in named if not (CHECKOUT / name).exists()}
    assert {name for name in missing if not name.startswith("hammer/v1/")} == set()


def test_the_pages_that_the_source_names_exist():
    tops = ("benchmarks", "deploy", "hammer", "parsers", "proto", "prover", "tests")
    kinds = {".py", ".cpp", ".hpp", ".proto", ".lark", ".service"}
    files = [f for top in tops for f in (CHECKOUT / top).rglob("*") if f.suffix in kinds]
    named = {name for file in files for name in re.findall(r"docs/[\w/-]+\.md", read(file))}
    assert named
    assert {name for name in named if not (CHECKOUT / name).exists()} == set()


def test_the_python_reference_has_every_public_name():
    reference = read(CHECKOUT / "docs/reference/python.md")
    assert [name for name in hammer.__all__ if f"`{name}`" not in reference] == []


def test_the_tables_of_options_are_generated_and_current():
    generator = runpy.run_path(str(CHECKOUT / "docs/tables.py"))
    manual = "".join(map(read, PAGES))
    assert generator["refreshed"](manual) == manual, "run `python docs/tables.py`"
    titles = re.findall(r"^<!-- generated: (.+) -->$", manual, re.MULTILINE)
    assert sorted(titles) == sorted(generator["tables"]())
