"""What setting up any front-end takes: programs and files that are safe to write, and trials."""

import os
import shlex
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from hammer.errors import InputError, UsageError
from hammer.frontends.calls import Dialect
from hammer.frontends.proving import Choices

# In each file that we write, so that we never replace someone else's. The number is the format's.
MARK = "Written by hammer connect"
STAMP = f"{MARK}, format 1. Run that again to replace this file."

TRIAL_SECONDS = 20
_TRIAL_PATIENCE_SECONDS = 120
_TRIAL_PROBLEM = """\
fof(fact_0_mortal, axiom, ![X]: (man(X) => mortal(X))).
fof(fact_1_man, axiom, man(socrates)).
fof(conj_0, conjecture, mortal(socrates)).
"""


class Trial(NamedTuple):
    """A command that is run beside a small input, whose name it gets as its last argument."""

    title: str
    command: Sequence[str | Path]
    expected: str
    file_name: str = "trial.p"
    text: str = _TRIAL_PROBLEM
    environment: Mapping[str, str] = {}

    def failure(self) -> str | None:
        """Runs the trial. Returns None if it shows a proof, and otherwise what it printed."""
        import subprocess
        import tempfile

        with tempfile.TemporaryDirectory() as folder:
            Path(folder, self.file_name).write_text(self.text, encoding="utf-8")
            try:
                ran = subprocess.run(
                    [*self.command, self.file_name],
                    cwd=folder,
                    env={**os.environ, "TMPDIR": folder, **self.environment},
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    encoding="utf-8",
                    errors="replace",
                    timeout=_TRIAL_PATIENCE_SECONDS,
                )
            except (OSError, subprocess.TimeoutExpired) as error:
                return str(error)
        if ran.returncode == 0 and self.expected in ran.stdout:
            return None
        return ran.stdout.strip() or f"exit code {ran.returncode}"


class Connection:
    """The files and trials that set up a front-end. Nothing is on disk before `write`."""

    def __init__(self, files: Mapping[Path, str], next_step: str) -> None:
        self.files, self.next_step = dict(files), next_step
        self.trials: list[Trial] = []
        self.links: dict[Path, Path] = {}
        self.missing: list[str] = []
        self.unwanted: list[Path] = []  # They are removed if an earlier run wrote them.

    def write(self) -> None:
        for path in self.files:
            if os.path.lexists(path) and not _is_ours(path):
                raise InputError(f"{path} is someone else's file: choose another folder")
        for path, text in self.files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(os.fsencode(text))
            if text.startswith("#!"):
                path.chmod(0o755)
        for path in filter(_is_ours, self.unwanted):
            path.unlink()
        for path, target in self.links.items():
            if not path.exists():
                path.unlink(missing_ok=True)  # Its target may have moved.
                path.symlink_to(target)


def which(program: str, path: str | None = None) -> str | None:
    import shutil

    return shutil.which(program, path=path)


def _is_ours(path: Path) -> bool:
    return path.is_file() and not path.is_symlink() and MARK.encode() in path.read_bytes()


class FrontEnd(NamedTuple):
    """A slot is the name of a program that the front-end runs. Hammer takes its place."""

    slots: Mapping[str, Dialect]
    # Describes all but the programs, for a folder and the slots that are taken.
    describe: Callable[[Path, Sequence[str]], Connection]
    on_request: Sequence[str] = ()  # The slots that are not taken by default.

    def chosen_slots(self, also: Sequence[str] = (), only: Sequence[str] = ()) -> list[str]:
        if unknown := [name for name in (*also, *only) if name not in self.slots]:
            raise UsageError(f"no slot {unknown[0]!r}; allowed: {', '.join(self.slots)}")
        usual = only or [name for name in self.slots if name not in self.on_request]
        return [name for name in self.slots if name in (*usual, *also)]

    def connection(
        self, folder: Path, slots: Sequence[str] = (), choices: Choices | None = None
    ) -> Connection:
        slots = slots or self.chosen_slots()
        connection = self.describe(folder, slots)
        programs, trials = {}, []
        for name in slots:
            dialect = self.slots[name]
            programs[folder / name] = _launcher(dialect, choices or Choices())
            command = [str(folder / name), f"{dialect.time_flag}={TRIAL_SECONDS}"]
            trials.append(Trial(name, command, f"{dialect.comment} SZS status Theorem"))
        connection.files = programs | connection.files
        connection.trials[:0] = trials
        connection.unwanted += [folder / name for name in self.slots if name not in slots]
        return connection


def _launcher(dialect: Dialect, choices: Choices) -> str:
    """Returns a script that needs nothing from PATH or from the current folder."""
    words = [sys.executable, "-P", "-m", "hammer.frontends", *choices.words(), dialect.name]
    return f"""\
#!/bin/sh
# {STAMP}
# Each thread would otherwise reserve 64 MB of an address space that the caller may have limited.
export MALLOC_ARENA_MAX=1
exec {shlex.join(words)} "$@"
"""
