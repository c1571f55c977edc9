"""A small lazy SMT solver, whose every lemma is a step of the proof."""

from collections.abc import Callable, Hashable, Sequence

from pysat.solvers import Minisat22

from hammer import _prover
from hammer.base.sat import CONFLICTS_PER_POLL
from hammer.checker.clauses import complement, literals_of, mirror
from hammer.checker.logic import EQUAL, NOT, Expr
from hammer.checker.numbers import COMPARISONS, NUMBER_SORTS
from hammer.checker.steps import Instantiate, Link, Resolve, Step
from hammer.proofs.arithmetic import Arithmetic, GroundClause, compares_numbers
from hammer.proofs.ground.branching import Branching
from hammer.proofs.ground.congruence import Congruence, atom_of
from hammer.proofs.ground.simplex import Simplex
from hammer.proofs.propositional import refute

_WORK_PER_TERM = 12
_WORK_PER_CONFLICT = 10


class GroundRefutation:
    """`spend` is told the work done, and may raise."""

    def __init__(
        self, arithmetic: Arithmetic, spend: Callable[[int], None], control: _prover.Control
    ) -> None:
        self._arithmetic, self._bank = arithmetic, arithmetic.bank
        self._spend, self._control = spend, control
        self._simplex = Simplex(arithmetic, spend)
        self._branching = Branching(arithmetic, self._simplex, spend)
        self._numbers: dict[Expr, int] = {}  # An equation and its mirror have one.
        self._literals: dict[int, Expr] = {}
        self._clauses: dict[tuple[int, ...], GroundClause] = {}
        # The given clauses and the case splits. Other lemmas hold in any model of these.
        self._to_satisfy: dict[tuple[int, ...], None] = {}
        self._solver = Minisat22()

    def conclude(self, clauses: Sequence[GroundClause], rest: Sequence[Expr] = ()) -> Step | None:
        """The step that derives $false, or None if the clauses have a model after all.

        The clauses' own steps may have further literals, among `rest`. Then it derives `rest`.
        """
        with self._solver:
            self._require(clauses)
            while (model := self._propositional_model()) is not None:
                if not self._exclude(self._implicant(model)):
                    return None
        return self._resolved(rest)

    def _number(self, literal: Expr) -> int:
        if literal not in self._numbers:
            positive = len(self._literals) // 2 + 1
            for number, each in ((positive, literal), (-positive, complement(self._bank, literal))):
                self._numbers[each] = self._numbers[mirror(self._bank, each)] = number
                self._literals[number] = each
        return self._numbers[literal]

    def _learn(self, clause: GroundClause) -> tuple[int, ...]:
        key = tuple(sorted(set(map(self._number, clause.literals))))
        if key not in self._clauses:
            self._clauses[key] = clause
            self._solver.add_clause(key)
        return key

    def _require(self, clauses: Sequence[GroundClause]) -> bool:
        """Returns whether any is new."""
        before = len(self._to_satisfy)
        self._to_satisfy |= dict.fromkeys(map(self._learn, clauses))
        return len(self._to_satisfy) > before

    def _propositional_model(self) -> set[int] | None:
        while True:
            self._solver.conf_budget(CONFLICTS_PER_POLL)
            if (satisfiable := self._solver.solve_limited()) is not None:
                return set(self._solver.get_model()) if satisfiable else None
            self._spend(_WORK_PER_CONFLICT * CONFLICTS_PER_POLL)

    def _implicant(self, model: set[int]) -> list[Expr]:
        """Few true literals, among which each clause has one."""
        self._spend(len(self._to_satisfy) + len(model) // 4)
        options = [
            [x for x in clause if x in model or -x not in model] for clause in self._to_satisfy
        ]
        chosen: dict[int, None] = {}
        for true in sorted(options, key=len):
            if chosen.keys().isdisjoint(true):
                chosen[next(x for x in true if -x not in chosen)] = None
        return [self._literals[number] for number in chosen]

    def _exclude(self, literals: Sequence[Expr]) -> bool:
        """Adds lemmas against the literals, or a case that they leave open, if there is any."""
        classes = Congruence(self._arithmetic, literals)
        refuted = classes.close()
        self._spend(_WORK_PER_TERM * (len(classes) + len(classes.lemmas)))
        for lemma in classes.lemmas:
            self._learn(lemma)
        if refuted:
            return True
        bounds = [x for x in literals if atom_of(x).head.name in COMPARISONS]
        bounds += filter(compares_numbers, classes.equations)
        if farkas := self._simplex.refute(bounds):
            self._learn(farkas)
            return True

        def value(term: Expr) -> Hashable:
            if term.head.sort in NUMBER_SORTS:
                return self._simplex.value(self._arithmetic.polynomials.of(term))
            return classes.representative(term)

        denied = (x.args[0] for x in literals if x.head is NOT and x.args[0].head is EQUAL)
        met = [x.args for x in denied if value(x.args[0]) == value(x.args[1])]
        if met:
            return self._require([self._arithmetic.axiom("trichotomy", *sides) for sides in met])
        # Branching comes after those splits: it need not end, and they may make it needless.
        if branch := self._branching.split():
            return self._require([branch])
        return self._require([classes.lemma(*pair) for pair in classes.clashes(value)])

    def _resolved(self, rest: Sequence[Expr]) -> Step:
        clauses, steps = list(self._clauses.values()), dict[int, Step]()
        if () in self._clauses:
            return self._clauses[()].derive()

        def step(index: int) -> Step:
            if index not in steps:
                steps[index] = clauses[index].derive()
            return steps[index]

        for index, (clause, start, partners) in refute(list(self._clauses), self._control).items():
            links: list[Link] = [Instantiate(step(start), {})]
            for partner, pivot in partners:
                numbers = [self._numbers[x] for x in literals_of(step(partner).formula)]
                links.append(Resolve(step(partner), {}, numbers.index(pivot)))
            literals = [*(self._literals[number] for number in clause), *rest]
            last = steps[index] = self._arithmetic.builder.chain(literals, "sat_resolution", links)
        return last
