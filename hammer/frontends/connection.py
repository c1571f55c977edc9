"""What setting up any front-end takes: files that are safe to write, and a trial proof."""

import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from hammer.errors import InputError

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


@dataclass(frozen=True)
class Trial:
    """A command that is run beside a small input, whose name it gets as its last argument."""

    title: str
    command: Sequence[str | Path]
    expected: str
    file_name: str = "trial.p"
    text: str = _TRIAL_PROBLEM
    environment: Mapping[str, str] = field(default_factory=dict)

    def failure(self) -> str | None:
        """Runs the trial. Returns None if it shows a proof, and otherwise what it printed."""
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


@dataclass
class Connection:
    """The files and trials that set up a front-end. Nothing is on disk before `write`."""

    files: dict[Path, str]
    next_step: str
    trials: list[Trial]
    links: dict[Path, Path] = field(default_factory=dict)
    missing: list[str] = field(default_factory=list)

    def write(self) -> None:
        for path in self.files:
            if path.is_symlink() or (path.exists() and MARK.encode() not in path.read_bytes()):
                raise InputError(f"{path} is someone else's file: choose another folder")
        for path, text in self.files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(os.fsencode(text))
            if text.startswith("#!"):
                path.chmod(0o755)
        for path, target in self.links.items():
            if not path.exists():
                path.unlink(missing_ok=True)  # Its target may have moved.
                path.symlink_to(target)


def launcher(dialect: str) -> str:
    """Returns a script that needs nothing from PATH or from the current folder."""
    return f"""\
#!/bin/sh
# {STAMP}
# Each thread would otherwise reserve 64 MB of an address space that the caller may have limited.
export MALLOC_ARENA_MAX=1
exec {shlex.quote(sys.executable)} -P -m hammer.frontends {dialect} "$@"
"""
