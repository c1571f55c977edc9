"""Proofs for people: a numbered listing, and a picture in Graphviz's DOT language."""

import textwrap
from collections.abc import Iterator, Sequence

from hammer.base.result import ProofStep
from hammer.proofs.coq_names import is_from_coq, with_coq_names

_LABEL_WIDTH = 60
_LONGEST_LABEL = 600  # Characters of a formula. Graphviz cannot lay out much larger boxes.
_GOAL_ROLES = ("conjecture", "question", "negated_conjecture")


def listing(steps: Sequence[ProofStep]) -> str:
    """One line for each step: its number, its formula, and where that comes from."""
    numbered = list(_numbered(steps))
    width = len(str(len(numbered)))
    lines = []
    for number, step, parents in numbered:
        origin = f"{_origin(step)} {', '.join(map(str, parents))}".rstrip()
        lines.append(f"{number:>{width}}. {step.formula}  [{origin}]\n")
    return "".join(lines)


def picture(steps: Sequence[ProofStep]) -> str:
    """Arrows lead from parents to conclusions, and the numbers are the listing's."""
    lines = ["digraph proof {", '  node [shape=box, fontname="monospace", style=filled];']
    for number, step, parents in _numbered(steps):
        rows = [*_rows(f"{number}. {_origin(step)}"), *_rows(step.formula)]
        label = "".join(_escape(row) + "\\l" for row in rows)
        lines.append(f'  n{number} [label="{label}", fillcolor="{_colour(step)}"];')
        lines += [f"  n{parent} -> n{number};" for parent in parents]
    return "\n".join([*lines, "}\n"])


def _numbered(steps: Sequence[ProofStep]) -> Iterator[tuple[int, ProofStep, list[int]]]:
    if any(step.rule == "dictionary" for step in steps):
        from hammer.proofs.read_back import in_users_notation

        steps = in_users_notation(steps)
    elif is_from_coq(steps):
        steps = with_coq_names(steps)
    numbers: dict[str, int] = {}
    for step in steps:
        if step.role != "type":
            numbers[step.name] = len(numbers) + 1
            yield numbers[step.name], step, [numbers[parent] for parent in step.parents]


def _origin(step: ProofStep) -> str:
    if step.premise:
        return f"{step.role.replace('_', ' ')} {step.premise}"
    return step.rule.replace("_", " ")


def _rows(text: str) -> list[str]:
    shown = text if len(text) <= _LONGEST_LABEL else text[:_LONGEST_LABEL] + "..."
    return textwrap.wrap(shown, _LABEL_WIDTH, break_on_hyphens=False)


def _escape(text: str) -> str:
    """Graphviz reads backslash escapes and HTML entities in a label."""
    return text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")


def _colour(step: ProofStep) -> str:
    if step.role in _GOAL_ROLES:
        return "gold"
    if step.premise:
        return "lightblue"
    return "lightpink" if step.formula == "$false" else "white"
