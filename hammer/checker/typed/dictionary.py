"""Reads first-order formulas back as typed ones, through the proof's dictionary.

The dictionary gives each first-order sort a closed type, and each symbol a closed term. Any model
of the typed steps so yields a first-order model, in which a formula holds just if its read-back
form does. One check therefore serves every way of translating.
"""

from collections.abc import Mapping, Sequence

from hammer.checker import logic
from hammer.checker.logic import Expr, Invalid, Symbol
from hammer.checker.numbers import is_interpreted
from hammer.checker.reader.problem import Statements
from hammer.checker.reader.statements import Statement
from hammer.checker.steps import Given, Reason, Restatement
from hammer.checker.typed.derivation import Derivation
from hammer.checker.typed.reader import Reader
from hammer.checker.typed.syntax import Tree, parse_statement
from hammer.checker.typed.terms import Term, Terms, Type
from hammer.checker.typed.trampoline import Recursion, run


class Translation:
    """The typed part of a proof. Its methods raise `Invalid`.

    All its lines are added first, so the dictionary cannot change under a first-order step.
    """

    def __init__(self, bank: logic.Bank, statements: Statements) -> None:
        self._terms = Terms(bank.poll)
        self._reader = Reader(self._terms, statements)
        self._derivation = Derivation(self._terms, statements, self._reader)
        self.goals = self._derivation.goals
        self._entries: dict[str, Tree] = {}
        self._sorts: dict[str, Type] = {"$o": self._terms.boolean}
        self._symbols: dict[str, Term] = {}

    def add(self, line: Statement) -> None:
        """Takes a typed step, a declaration in THF, or a declaration in TFF with its entry."""
        if line.role != "type":
            return self._derivation.add(line)
        declaration, *annotations = parse_statement(line, self._terms.poll)
        if line.language == "thf":
            return self._reader.signature.declare(declaration)
        match annotations[1:]:
            case [Tree("[", _, (Tree("name", "stands_for", (Tree("name", "$thf", (entry,)),)),))]:
                if declaration.text in self._entries or not declaration.text[:1].islower():
                    raise Invalid(f"{declaration.text} has an entry already, or cannot have one")
                self._entries[declaration.text] = entry
        return None

    def introduce(self, name: str) -> None:
        """Claims a name for a first-order Skolem symbol or definition."""
        if name in self._entries:
            raise Invalid(f"{name} is not fresh: the dictionary has it")

    def require(self, formula: Expr, reason: Given) -> None:
        """Raises unless the formula restates a typed step, or holds by the dictionary alone."""
        if not isinstance(reason, Restatement):
            raise Invalid("after typed steps, a first-order formula can only be a translation")
        if formula.free:
            raise Invalid("it has a free variable")
        parent = reason.typed_step
        wanted = self._derivation.formula(parent) if parent else self._terms.true
        if run(self._read_back(formula, 0, {})) is not wanted:
            raise Invalid(f"read back, it is not {parent or 'true'}")

    def sources(self, reasons: Sequence[Reason]) -> tuple[tuple[str, ...], bool]:
        """The premises that the reasons rest on, and whether they use the conjecture."""
        steps = self._derivation.steps
        needed = {reason.typed_step for reason in reasons if isinstance(reason, Restatement)}
        for name, step in reversed(steps.items()):
            if name in needed:
                needed.update(step.parents)
        used = [step for name, step in steps.items() if name in needed]
        inputs = (step.input for step in used if step.input and step.input not in self.goals)
        return (
            tuple(dict.fromkeys(statement.name for statement in inputs)),
            any(step.rule == "negate_conjecture" for step in used),
        )

    def _sort(self, name: str) -> Type:
        """A sort without an entry is the type of that name."""
        if name not in self._sorts:
            entry = self._entries.get(name, Tree("name", name))
            self._sorts[name] = self._reader.of_proof().type(entry)
        return self._sorts[name]

    def _symbol(self, symbol: Symbol) -> Term:
        name = symbol.name
        if is_interpreted(symbol):  # It stands for itself, and cannot have an entry.
            if symbol.argument_sorts:
                return self._reader.signature.operation(name, self._sort(symbol.argument_sorts[0]))
            return self._reader.of_proof().term(Tree("name", name))
        if name not in self._entries:
            raise Invalid(f"the dictionary has no {name}")
        if name not in self._symbols:
            self._symbols[name] = self._reader.of_proof().term(self._entries[name])
        return self._symbols[name]

    def _read_back(self, part: Expr, depth: int, levels: Mapping[Expr, int]) -> Recursion[Term]:
        """`levels` says how many quantifiers lie above each variable's own."""
        terms, head = self._terms, part.head
        terms.poll()
        if part.is_variable:
            return terms.bound(depth - 1 - levels[part], self._sort(head.sort))
        if head in logic.QUANTIFIERS:
            variable, inside = part.args
            body = yield self._read_back(inside, depth + 1, {**levels, variable: depth})
            quantify = terms.forall if head is logic.FORALL else terms.exists
            return quantify(self._sort(variable.head.sort), body)
        args: list[Term] = []
        for argument in part.args:
            args.append((yield self._read_back(argument, depth, levels)))
        if head is logic.TRUE or head is logic.FALSE:
            return terms.true if head is logic.TRUE else terms.false
        if head is logic.NOT:
            return terms.negate(args[0])
        if head is logic.AND or head is logic.OR:
            return terms.join("and" if head is logic.AND else "or", args)
        if head is logic.IMPLIES:
            return terms.implies(*args)
        if head is logic.EQUAL or head is logic.IFF:
            return terms.equal(*args)
        if head is logic.DISTINCT:
            return terms.distinct(args)
        value = terms.apply(self._symbol(head), *args)
        if value.type is not self._sort(head.sort):
            raise Invalid(f"the entry of {head.name} does not have the type of its sort")
        return value
