"""The formulas of a problem that a proof relies on, parsed from its texts when they are cited.

A refutation of some premises refutes them all, so the others are never parsed. For the same reason
a new symbol need only be absent from the conjectures and from the formulas that are cited, whether
before or after its introduction.
"""

from collections.abc import Sequence

from hammer.checker import steps as kinds
from hammer.checker.logic import AND, EQUAL, INDIVIDUAL, NOT, Bank, Expr, Invalid
from hammer.checker.reader.first_order import Signature, read_formula
from hammer.checker.reader.problem import GOAL_ROLES, ProblemTexts
from hammer.checker.reader.statements import Statement


class Premises:
    """Every method raises `Invalid` if it meets text that it cannot read."""

    def __init__(self, bank: Bank, texts: ProblemTexts) -> None:
        self._bank = bank
        self._statements = texts.statements(bank.poll)
        self._signature = Signature(bank, self._statements)
        self._formulas: dict[int, Expr] = {}
        self._introduced: set[str] = set()
        self._with_objects: dict[int, Statement] | None = None
        self.goals = [self.formula(*each) for each in self._statements.goals().items()]

    def require(self, formula: Expr, reason: kinds.Given) -> None:
        """Raises unless the problem gives the formula, for this reason."""
        bank, goals = self._bank, self.goals
        match reason:
            case kinds.Input(name, role, _):
                if not self.has(name, role, formula):
                    raise Invalid(f"the problem has no such {role} named {name}")
            case kinds.Negation(conjectures):
                if not goals or [cited.formula for cited in conjectures] != goals:
                    raise Invalid(
                        "its parents are not all the conjectures of the problem, in order"
                    )
                if formula is not bank.make(NOT, bank.join(AND, goals)):
                    raise Invalid("it is not the negation of the conjecture")
            case kinds.DistinctObjects():
                self._require_distinct(formula)
            case _:
                raise Invalid("it translates, but the proof has no typed steps")

    def sources(self, reasons: Sequence[kinds.Reason]) -> tuple[tuple[str, ...], bool]:
        """The premises that the reasons cite, and whether they use the conjecture."""
        inputs = (x for x in reasons if isinstance(x, kinds.Input) and x.role not in GOAL_ROLES)
        names = dict.fromkeys(reason.name for reason in inputs)
        return tuple(names), any(isinstance(reason, kinds.Negation) for reason in reasons)

    def _require_distinct(self, formula: Expr) -> None:
        if formula.head is not NOT or formula.args[0].head is not EQUAL:
            raise Invalid("it is not a disequation")
        sides = formula.args[0].args
        for side in sides:
            name = side.head.name
            if name[:1] != '"' or side.head is not self._bank.symbol(name, (), INDIVIDUAL):
                raise Invalid(f"{name} is not a distinct object")
            # An object from elsewhere would rule out the models that have no room for it.
            if not self.has_object(name):
                raise Invalid(f"the problem has no {name}")
        if sides[0] is sides[1]:
            raise Invalid("both sides are the same object")

    def has(self, name: str, role: str, formula: Expr) -> bool:
        return any(
            statement.role == role and self.formula(position, statement) is formula
            for position, statement in self._statements.named(name).items()
        )

    def has_object(self, name: str) -> bool:
        """Whether some formula has this distinct object. That formula then counts as cited."""
        if name in self._signature.used:
            return True
        if self._with_objects is None:
            formulas = self._statements.formulas().items()
            self._with_objects = {at: each for at, each in formulas if _holds(each, '"')}
        for position, statement in self._with_objects.items():
            self._bank.poll()
            if _holds(statement, name):  # It may be in a comment or an annotation.
                self.formula(position, statement)
                if name in self._signature.used:
                    return True
        return False

    def introduce(self, name: str) -> None:
        """Claims a name for a new symbol."""
        if name in self._signature.used or self._signature.declared(name):
            raise Invalid(f"{name} is not fresh: the problem has it")
        self._introduced.add(name)

    def formula(self, position: int, statement: Statement) -> Expr:
        if position not in self._formulas:
            try:
                formula = read_formula(self._bank, self._signature, statement, position)
            except Invalid as error:
                raise Invalid(f"the formula {statement.name} cannot be read: {error}") from None
            if clashes := self._signature.used.keys() & self._introduced:
                raise Invalid(f"{min(clashes)} is not fresh: the formula {statement.name} has it")
            self._formulas[position] = formula
        return self._formulas[position]


def _holds(statement: Statement, text: str) -> bool:
    return statement.data.find(text.encode(), statement.body, statement.end) >= 0
