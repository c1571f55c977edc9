"""Derives the clauses that a round of unfolding made, by rewriting with the definitions."""

from collections.abc import Callable

from hammer import _prover
from hammer.checker.clauses import literals_of
from hammer.checker.logic import NOT, Expr
from hammer.checker.steps import Instantiate, Link, Rewrite, RewriteNext, Step
from hammer.proofs.builder import ProofBuilder

# In a larger atom, a whole path and substitution for each step would make the proof quadratic.
_LARGEST_SPELLED_OUT = 200


class Unfolding:
    """`earlier` gives the step for a clause of the set before the round."""

    def __init__(
        self, builder: ProofBuilder, record: _prover.Unfolding, earlier: Callable[[int], Step]
    ) -> None:
        self._builder, self._earlier, self.origins = builder, earlier, record.origins
        self._definitions: dict[str, tuple[int, int]] = {}
        self.has_definitions = bool(record.definitions)
        for clause, side in record.definitions:
            ((_, heads),) = record.before.literals(clause)
            head = heads[1]
            if side:  # The head comes last, followed only by its variables.
                head = next(each for each in reversed(heads) if each >= 0)
            self._definitions[record.before.symbol(head)[0]] = clause, side

    def step(self, index: int) -> Step:
        parent = self._earlier(self.origins[index])
        links: list[Link] = [Instantiate(parent, {})]
        literals = []
        for position, literal in enumerate(literals_of(parent.formula)):
            negative = literal.head is NOT
            atom = self._unfold(literal.args[0] if negative else literal, position, links)
            literals.append(self._builder.bank.make(NOT, atom) if negative else atom)
        return self._builder.chain(literals, "unfolding", links) if links[1:] else parent

    def _unfold(self, atom: Expr, literal: int, links: list[Link]) -> Expr:
        """Arguments go first, so the paths of the terms above them stay as they are."""
        bank = self._builder.bank
        frames: list[tuple[Expr, list[Expr]]] = [(atom, [])]
        last_depth = shared = 0  # Of the last rewrite's path, and of the part that still holds.
        while True:
            bank.poll()
            term, arguments = frames[-1]
            if len(arguments) < len(term.args):
                frames.append((term.args[len(arguments)], []))
                continue
            frames.pop()
            image = bank.make(term.head, *arguments) if arguments else term
            if not frames:
                return image
            if not term.is_variable and term.head.name in self._definitions:
                clause, side = self._definitions[term.head.name]
                definition = self._earlier(clause)
                sides = definition.formula.args
                values = dict(zip(sides[side].args, arguments, strict=True))
                if atom.size <= _LARGEST_SPELLED_OUT:
                    path = tuple(len(done) for _, done in frames)
                    links.append(Rewrite(definition, values, 0, bool(side), literal, path))
                else:
                    up, path = last_depth - shared, tuple(len(done) for _, done in frames[shared:])
                    links.append(RewriteNext(definition, 0, bool(side), literal, up, path))
                last_depth = shared = len(frames)
                image = bank.substitute(sides[1 - side], values)
            frames[-1][1].append(image)
            shared = min(shared, len(frames) - 1)
