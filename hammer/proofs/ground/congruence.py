"""Congruence closure that explains itself by lemmas of transitivity and congruence.

Each lemma starts from `A | ~A`, and rewrites one side of it under assumed equations.
"""

from collections.abc import Callable, Hashable, Sequence

from hammer.checker.logic import BOOLEAN, EQUAL, NOT, Expr, parts
from hammer.checker.numbers import COMPARISONS, NUMBER_SORTS
from hammer.checker.steps import Instantiate, Link, Reflexivity, RewriteAssuming, Step
from hammer.proofs.arithmetic import Arithmetic, GroundClause


class Congruence:
    """The classes of terms under some true literals.

    `lemmas` lead from those literals to each of `equations`, and to a conflict if there is one.
    """

    def __init__(self, arithmetic: Arithmetic, literals: Sequence[Expr]) -> None:
        self._arithmetic, self._bank = arithmetic, arithmetic.bank
        self.lemmas: list[GroundClause] = []
        self.equations: list[Expr] = []  # Those that joined two classes.
        self._classes: dict[Expr, list[Expr]] = {}
        self._neighbours: dict[Expr, list[Expr]] = {}
        self._truth = {atom_of(literal): literal.head is not NOT for literal in literals}
        self._applications: list[Expr] = []
        self._disequations = [x for x, true in self._truth.items() if x.head is EQUAL and not true]
        self._enter(list(parts(self._truth)))
        for literal in literals:
            if literal.head is EQUAL:
                self._join(*literal.args)

    def __len__(self) -> int:
        return len(self._classes)

    def _enter(self, expressions: Sequence[Expr]) -> None:
        polynomials, by_polynomial = self._arithmetic.polynomials, dict[Hashable, Expr]()
        for each in expressions:
            sort = each.head.sort
            if each.head is EQUAL or each.head.name in COMPARISONS:
                continue
            if sort != BOOLEAN:
                self._classes[each], self._neighbours[each] = [each], []
            if sort in NUMBER_SORTS:
                polynomial = polynomials.of(each)
                same = by_polynomial.setdefault((sort, frozenset(polynomial.items())), each)
                if same is not each:
                    ring = self._arithmetic.lemma([self._bank.make(EQUAL, same, each)], "ring")
                    self.lemmas.append(ring)
                    self._join(same, each)
            if each.args and (sort not in NUMBER_SORTS or self._arithmetic.is_unknown(each)):
                self._applications.append(each)

    def representative(self, term: Expr) -> Expr:
        return self._classes[term][0]

    def close(self) -> bool:
        """Returns whether the literals contradict each other."""
        while not self._breaks_disequation():
            pairs = self.clashes(self.representative)
            if not pairs:
                return False
            for first, second in pairs:
                is_atom = first.head.sort == BOOLEAN
                if is_atom or self._classes[first] is not self._classes[second]:
                    for left, right in zip(first.args, second.args, strict=True):
                        if left is not right:
                            self._explain(left, right)
                    self.lemmas.append(self.lemma(first, second))
                    if is_atom:
                        return True
                    self._join(first, second)
        return True

    def clashes(self, value: Callable[[Expr], Hashable]) -> list[tuple[Expr, Expr]]:
        """Applications whose arguments have equal values, and whose own values differ."""
        self._bank.poll()
        table: dict[Hashable, Expr] = {}
        found = []
        for term in self._applications:
            other = table.setdefault((term.head, *map(value, term.args)), term)
            if term.head.sort != BOOLEAN:
                found += [(other, term)] if value(other) != value(term) else []
            elif self._truth[other] != self._truth[term]:
                found.append((other, term) if self._truth[other] else (term, other))
        return found

    def lemma(self, first: Expr, second: Expr) -> GroundClause:
        """With equal arguments, two terms are equal, and the first atom implies the second."""
        pairs = enumerate(zip(first.args, second.args, strict=True))
        changes = [(position, old, new) for position, (old, new) in pairs if old is not new]
        assumed = [self._differ(old, new) for _, old, new in changes]
        if first.head.sort == BOOLEAN:
            links: list[Link] = [RewriteAssuming(new, 0, (at,)) for at, _, new in changes]
            literals = [second, self._bank.make(NOT, first), *assumed]
            return self._rewritten(first, links, literals, "congruence")
        links = [*(RewriteAssuming(new, 0, (1, at)) for at, _, new in changes), Reflexivity()]
        literals = [self._bank.make(EQUAL, first, second), *assumed]
        return self._rewritten(self._bank.make(EQUAL, first, first), links, literals, "congruence")

    def _breaks_disequation(self) -> bool:
        broken = [
            atom.args
            for atom in self._disequations
            if self._classes[atom.args[0]] is self._classes[atom.args[1]]
        ]
        for left, right in broken:
            self._explain(left, right)
        return bool(broken)

    def _join(self, left: Expr, right: Expr) -> None:
        smaller, larger = sorted((self._classes[left], self._classes[right]), key=len)
        self._neighbours[left].append(right)
        self._neighbours[right].append(left)
        if smaller is not larger:
            self.equations.append(self._bank.make(EQUAL, left, right))
            larger += smaller
            self._classes.update(dict.fromkeys(smaller, larger))

    def _explain(self, start: Expr, end: Expr) -> None:
        """Adds the lemma that derives `start = end` from the equations on a shortest path."""
        towards_end, queue = {end: end}, [end]
        for term in queue:
            if start in towards_end:
                break
            for other in self._neighbours[term]:
                if other not in towards_end:
                    towards_end[other] = term
                    queue.append(other)
        path = [start]
        while path[-1] is not end:
            path.append(towards_end[path[-1]])
        if len(path) != 2:
            make = self._bank.make
            links: list[Link] = [RewriteAssuming(term, 0, (1,)) for term in path[1:]]
            links.append(Reflexivity())
            literals = [make(EQUAL, start, end), *map(self._differ, path, path[1:])]
            reflexive = make(EQUAL, start, start)
            self.lemmas.append(self._rewritten(reflexive, links, literals, "transitivity"))

    def _differ(self, left: Expr, right: Expr) -> Expr:
        return self._bank.make(NOT, self._bank.make(EQUAL, left, right))

    def _rewritten(
        self, atom: Expr, links: Sequence[Link], literals: Sequence[Expr], rule: str
    ) -> GroundClause:
        arithmetic = self._arithmetic

        def derive() -> Step:
            cases = arithmetic.lemma([atom, arithmetic.bank.make(NOT, atom)], "excluded_middle")
            start = Instantiate(cases.derive(), {})
            return arithmetic.builder.chain(literals, rule, [start, *links])

        return GroundClause(literals, derive)


def atom_of(literal: Expr) -> Expr:
    return literal.args[0] if literal.head is NOT else literal
