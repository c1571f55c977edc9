"""Finds the instances of the input clauses on which a derivation rests.

Substitutions are composed from the last step back to the inputs. Where that would take too long,
or a step does not say what a variable stands for, the instance is left more general.
"""

from collections.abc import Iterator, Mapping
from typing import TypeAlias

from hammer import _prover

Term: TypeAlias = tuple[int, ...]  # Its heads in preorder.
Instance: TypeAlias = tuple[int, dict[int, Term]]  # A clause, and terms for some of its variables.
# Each variable's number and sort, with its term.
_Values: TypeAlias = tuple[tuple[tuple[int, int], Term], ...]

ANY: Term = (-1,)
_LARGEST_TERM = 150
_MOST_INSTANCES = 40  # Of one step.


def used_instances(derivation: _prover.Derivation, control: _prover.Control) -> list[Instance]:
    wanted: list[dict[_Values, None]] = [{} for _ in derivation.steps]  # Sets that keep an order.
    for root in derivation.roots:
        wanted[root][()] = None
    instances: list[Instance] = []
    for index, (rule, _, detail) in reversed(list(enumerate(derivation.steps))):
        if control.stopped:
            raise _prover.Interrupted
        found = wanted[index]
        for values in [()] if () in found or len(found) > _MOST_INSTANCES else found:
            if rule == "input":
                instances.append((detail, {number: term for (number, _), term in values}))
            elif rule == "split":
                wanted[detail[0]][()] = None
            elif isinstance(detail, list):
                for link in detail:
                    if link[0] in ("instantiate", "resolve", "rewrite"):
                        wanted[link[1]][tuple(_composed(derivation, link[2], dict(values)))] = None
                    elif link[0] == "rewrite_next":
                        wanted[link[1]][()] = None
    return instances


def _composed(
    derivation: _prover.Derivation,
    substitution: Mapping[int, int],
    values: Mapping[tuple[int, int], Term],
) -> Iterator[tuple[tuple[int, int], Term]]:
    rows, added = derivation.terms, derivation.added_symbols
    for number, root in substitution.items():
        heads: list[int] = []
        stack = [root]
        while stack and len(heads) <= _LARGEST_TERM:
            sort, head, arguments = rows[stack.pop()]
            if head < 0 or head in added:
                heads += values.get((~head, sort), ANY)
            else:
                heads.append(head)
                stack += reversed(arguments)
        if len(heads) <= _LARGEST_TERM and heads[0] >= 0:
            yield (number, rows[root][0]), tuple(heads)
