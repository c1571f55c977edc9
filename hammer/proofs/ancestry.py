"""What a step rests on."""

from collections.abc import Sequence

from hammer.checker.proof import is_conjecture
from hammer.checker.steps import Input, Step, parents


def needed_for(last: Step, steps: Sequence[Step]) -> list[Step]:
    """The step and its ancestors, in the order of `steps`, which has parents first."""
    needed = {last}
    for step in reversed(steps):
        if step in needed:
            needed.update(parents(step))
    return [step for step in steps if step in needed]


def premise_names(steps: Sequence[Step]) -> tuple[str, ...]:
    """The names of the input formulas, each once, without the conjectures."""
    reasons = (step.reason for step in steps if not is_conjecture(step))
    return tuple(dict.fromkeys(reason.name for reason in reasons if isinstance(reason, Input)))


def uses_conjecture(steps: Sequence[Step]) -> bool:
    return any(map(is_conjecture, steps))
