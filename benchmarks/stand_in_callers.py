"""Calls a connector, and reads its answer, by the rules of a front-end that we cannot install.

The rules were read off the sources of Sledgehammer, lean-auto and HolyHammer. Where the real
front-end would silently lose something, these callers raise `Refused`. The tests use them too.
"""

import math
import re
import shlex
import subprocess
from pathlib import Path
from typing import NamedTuple


class Refused(Exception):
    """The front-end would report an error, or would misread the output."""


class Reading(NamedTuple):
    status: str
    used: frozenset[str] | None  # The names of the formulas, if the front-end sees a proof.
    output: str


def _run(command: str, seconds: float, text: bytes = b"") -> str:
    try:
        ran = subprocess.run(
            ["bash", "-c", command], input=text, stdout=subprocess.PIPE, timeout=seconds
        )
    except subprocess.TimeoutExpired:
        raise Refused(f"no answer within {seconds:g} s") from None
    return ran.stdout.decode()


def _split(text: str) -> list[str]:
    """At the commas that are outside all brackets and quotes."""
    parts, depth = [""], 0
    for token in re.findall(r"'[^']*'|.", text):
        depth += (token in "([") - (token in ")]")
        if depth < 0:
            raise Refused(f"unbalanced brackets: {text}")
        if token == "," and not depth:
            parts.append("")
        else:
            parts[-1] += token
    return parts


def _statements(text: str, languages: str) -> list[list[str]]:
    """The arguments of each statement. Comments are dropped first, even inside quotes."""
    bare = re.sub(r"(?s)%[^\n]*|/\*.*?\*/|\s", "", text)
    *statements, rest = bare.split(").")
    heads = [re.fullmatch(rf"(?:{languages})\((.*)", each) for each in statements]
    if rest or not all(heads):
        raise Refused(f"not a list of statements: {text}")
    return [_split(head[1]) for head in heads if head]


# Isabelle

_SLOTS = {
    "iprover": '--clausifier /no/vampire --clausifier_options "--mode clausify" '
    "--time_out_real {seconds:.3f} {file}",
    "leo3": "{file} --atp cvc=/no/cvc --atp e=/no/eprover -p -t {whole} {minimizing}",
    "vampire": "--input_syntax tptp --proof tptp --output_axiom_names on --mode portfolio "
    "--schedule snake_slh {minimizing} -t {whole} --input_file {file}",
}
_MINIMIZING = {
    "leo3": "--nleq --naeq",
    "vampire": "--proof_extra free --forced_options splitting=off:naming=0",
}
_STATUSES = (
    *("CounterSatisfiable", "Satisfiable", "GaveUp", "Unknown", "Incomplete", "Theorem"),
    *("Unsatisfiable", "Timeout", "Inappropriate", "ResourceOut", "MemoryOut", "Forced", "User"),
)
_NAME = r"\w+|'[^'\\]*'"


def sledgehammer(
    component: Path, slot: str, problem: Path, seconds: float, minimizing: bool = False
) -> Reading:
    """The job is interrupted after `seconds`, although most slots are told a rounded number."""
    arguments = _SLOTS[slot].format(
        file=shlex.quote(str(problem)),
        seconds=seconds,
        whole=math.ceil(seconds),
        minimizing=_MINIMIZING.get(slot, "") * minimizing,
    )
    home = f"{slot.upper()}_HOME"
    settings = f'unset {home}; COMPONENT={shlex.quote(str(component))}; . "$COMPONENT/etc/settings"'
    output = _run(f'{settings}; exec 2>&1; exec "${{{home}:?}}/{slot}" {arguments}', seconds)
    return read_as_sledgehammer(slot, output)


def read_as_sledgehammer(slot: str, output: str) -> Reading:
    forms = "Proof|Refutation" + "|CNFRefutation" * (slot != "iprover")
    block = re.search(rf"(?s)% SZS output start ({forms})[^\n]*(.*)% SZS output end \1", output)
    if block is None:
        status = next((each for each in _STATUSES if f"SZS status {each}" in output), None)
        if status in (None, "Theorem", "Unsatisfiable"):
            raise Refused(f"a prover error, or every fact counts as used: {output}")
        return Reading(status, None, output)
    steps = _statements(block[2], "cnf|fof|tff")
    if not steps or steps[-1][2] != "$false":
        raise Refused("the proof does not end in $false")
    if slot == "vampire":
        steps.sort(key=lambda step: int(step[0][1:]) if re.fullmatch(r"f\d+", step[0]) else 0)
    earlier: set[str] = set()
    used = set()
    for name, role, formula, source, *information in steps:
        readable = re.fullmatch(r"\$false|\([\w\s$~&|=<>!?:,()\[\]]*\)", formula)
        if not (re.fullmatch(_NAME, name) and role.isidentifier() and readable) or information[1:]:
            raise Refused(f"the step {name} is unreadable")
        if leaf := re.fullmatch(rf"file\((?:{_NAME}),({_NAME})\)", source):
            used.add(leaf[1].strip("'"))
        elif not (inference := re.fullmatch(r"inference\(\w+,\[.*\],\[([\w,]+)\]\)", source)):
            raise Refused(f"the source of {name} is unreadable")
        elif not earlier.issuperset(inference[1].split(",")):
            raise Refused(f"{name} comes before a parent")
        earlier.add(name)
    return Reading("Theorem", frozenset(used), output)


# Lean

_LEAN_PATIENCE_SECONDS = 30  # Lean itself would wait for ever.


def lean_auto(folder: Path, problem: Path, seconds: int) -> Reading:
    program = shlex.quote(str(folder / "zipperposition"))
    command = f"exec {program} -i=tptp -o=tptp --mode=ho-competitive -t={seconds}"
    return read_as_lean_auto(_run(command, seconds + _LEAN_PATIENCE_SECONDS, problem.read_bytes()))


def read_as_lean_auto(output: str) -> Reading:
    """All of the output is parsed, even after a failure."""
    if bad := re.search(r"""#|"|\\'|\[\s*\]|\b\d""", re.sub(r"%.*", "", output)):
        raise Refused(f"its parser refuses {bad[0]}")
    statements = _statements(output, "cnf|fof|tff|thf")
    if any(len(arguments) not in (3, 4) for arguments in statements):
        raise Refused("a statement has too many arguments")
    if "SZS status Unsatisfiable" not in output:
        return Reading("no proof", None, output)
    roles = ("axiom", "conjecture", "negated_conjecture")
    names = (name for name, role, *_ in statements if role in roles)
    used = frozenset(name for name in names if re.fullmatch(r"fact\d+", name))
    return Reading("Unsatisfiable", used, output)


# HOL4


def old_holyhammer(folder: Path, problem: Path, seconds: int) -> Reading:
    """The one of about 2019. It goes on to keep only the names that begin with `thm_2E`."""
    flags = f"-s --cpu-limit={seconds} --auto-schedule --tptp3-in -R --print-statistics -p"
    command = f"exec ./eprover {flags} --tstp-format {shlex.quote(str(problem.absolute()))}"
    return read_as_old_holyhammer(_run(f"cd {shlex.quote(str(folder))}; {command}", seconds))


def read_as_old_holyhammer(output: str) -> Reading:
    kept = [line for line in output.split("\n") if "file('" in line or "# SZS" in line]
    verdicts = [line.partition("SZS status")[2] for line in kept if "SZS status" in line]
    status = "".join("".join(verdicts).split())
    if status != "Theorem":
        return Reading(status, None, output)
    used = set()
    for line in (line for line in kept if "file('" in line):
        if not (found := re.fullmatch(r"fof\(\w+, \w+, .*, file\('[^']*', (\w+)\)\)\.", line)):
            raise Refused(f"this premise would be lost: {line}")
        used.add(found[1])
    return Reading(status, frozenset(used), output)


def new_holyhammer(folder: Path, problem: Path, seconds: int) -> Reading:
    flags = f"--auto-schedule --tstp-in --tstp-out -s --cpu-limit={seconds} --proof-object=1"
    program, file = (shlex.quote(str(path)) for path in (folder / "eprover", problem))
    output = _run(f"exec {program} {flags} {file}", seconds + 2)
    status = re.search(r"SZS status (\w+)", output)
    if status is None:
        raise Refused(f"no status: {output}")
    names = frozenset(re.findall(r"file\([^,]*,\s*'?([^')]*)'?\)", output))
    return Reading(status[1], names if status[1] == "Theorem" else None, output)
