"""A proof being assembled. Nothing here is trusted: the checker sees only the finished steps."""

from collections.abc import Sequence

from hammer.checker.formulas import move_quantifier
from hammer.checker.logic import (
    AND,
    EQUAL,
    EXISTS,
    FORALL,
    IFF,
    IMPLIES,
    INDIVIDUAL,
    NOT,
    OR,
    Bank,
    Expr,
    Path,
    Symbol,
)
from hammer.checker.steps import (
    Chain,
    Choice,
    Clausify,
    Definition,
    DistinctObjects,
    Input,
    Link,
    Miniscope,
    Negation,
    Reason,
    Skolem,
    Step,
)
from hammer.proofs.premises import ProblemPremises


class ProofBuilder:
    """Steps keep the order of their making, so introduce a symbol before other axioms use it."""

    def __init__(self, bank: Bank, premises: ProblemPremises) -> None:
        self.bank, self.premises = bank, premises
        self.steps: list[Step] = []
        self._inputs: dict[int, Step] = {}
        self._negation: Step | None = None
        self._sort_numbers: dict[str, int] = {}

    def add(self, formula: Expr, reason: Reason) -> Step:
        self.bank.poll()
        self.steps.append(Step(f"s{len(self.steps) + 1}", formula, reason))
        return self.steps[-1]

    def variable(self, number: int, sort: str) -> Expr:
        """A clause's variable. Those of one number and different sorts print differently."""
        if sort == INDIVIDUAL:
            return self.bank.variable(f"X{number}", sort)
        if sort[0] == "$":  # A sort of numbers.
            return self.bank.variable(f"X{number}_{sort[1:]}", sort)
        suffix = self._sort_numbers.setdefault(sort, len(self._sort_numbers))
        return self.bank.variable(f"X{number}_{suffix}", sort)

    def input(self, index: int) -> Step:
        if index not in self._inputs:
            name, role, file, formula = self.premises[index]
            self._inputs[index] = self.add(formula, Input(name, role, file))
        return self._inputs[index]

    def negated_conjecture(self) -> Step:
        if self._negation is None:
            goals = tuple(map(self.input, self.premises.goals()))
            conjunction = self.bank.join(AND, [goal.formula for goal in goals])
            self._negation = self.add(self.bank.make(NOT, conjunction), Negation(goals))
        return self._negation

    def miniscope(self, parent: Step, moves: Sequence[Path]) -> Step:
        formula = parent.formula
        for path in moves:
            formula = move_quantifier(self.bank, formula, path)
        return self.add(formula, Miniscope(parent, tuple(moves))) if moves else parent

    def define(self, symbol: Symbol, arguments: Sequence[Expr], body: Expr) -> Step:
        bank = self.bank
        equivalence = bank.make(IFF, bank.make(symbol, *arguments), body)
        return self.add(bank.quantify(FORALL, arguments, equivalence), Definition(symbol))

    def skolemize(
        self, symbols: Sequence[Symbol], arguments: Sequence[Expr], quantified: Expr
    ) -> tuple[Step, Expr]:
        """The axiom for as many leading quantifiers as there are symbols, and its other side."""
        bank, body, witnesses = self.bank, quantified, {}
        for symbol in symbols:
            variable, body = body.args
            witnesses[variable] = bank.make(symbol, *arguments)
        witnessed = bank.substitute(body, witnesses)
        sides = (quantified, witnessed) if quantified.head is EXISTS else (witnessed, quantified)
        axiom = bank.quantify(FORALL, arguments, bank.make(IMPLIES, *sides))
        return self.add(axiom, Skolem(tuple(symbols))), witnessed

    def distinct_objects(self, first: Expr, second: Expr) -> Step:
        equation = self.bank.make(EQUAL, first, second)
        return self.add(self.bank.make(NOT, equation), DistinctObjects())

    def clausify(self, literals: Sequence[Expr], parent: Step, choices: Sequence[Choice]) -> Step:
        return self.add(self.bank.join(OR, literals), Clausify(parent, tuple(choices)))

    def chain(self, literals: Sequence[Expr], rule: str, links: Sequence[Link]) -> Step:
        return self.add(self.bank.join(OR, literals), Chain(rule, tuple(links)))
