"""Shows a checked model to people: where the goal fails, the domains, and the small tables."""

from collections.abc import Iterator, Sequence
from itertools import product

from hammer.checker.models.evaluation import Table, Value, uncurried
from hammer.checker.models.problem import PLAIN_NUMERAL, Formula
from hammer.checker.models.verdict import CheckedModel
from hammer.checker.numbers import NUMBER_SORTS
from hammer.checker.reader.tokens import is_number
from hammer.checker.typed.signature import KIND
from hammer.checker.typed.syntax import BINDERS, Tree
from hammer.checker.typed.terms import FUNCTION, TUPLE, Term, Type
from hammer.countermodels.printing import takes_numbers, type_text
from hammer.countermodels.structure import Structure

LARGEST_GRID = 144  # Entries of a table with two arguments.
LONGEST_LIST = 32  # Lines for any other table.


def model_listing(model: CheckedModel, structure: Structure) -> str:
    """The checker has functions of numbers only as definitions, so these come from `structure`."""
    blocks = _Listing(model).blocks(structure)
    return "\n".join("".join(f"{line}\n" for line in block) for block in blocks)


class _Listing:
    def __init__(self, model: CheckedModel) -> None:
        self._model, self._interpretation = model, model.interpretation
        self._names = model.problem.names
        self._higher_order = model.problem.statements.any_in("thf")
        # Without them, an element could be taken for one of the problem's numerals or objects.
        self._keeps_quotes = any(name[0] in (PLAIN_NUMERAL, '"') for name in self._names)

    def blocks(self, structure: Structure) -> Iterator[Sequence[str]]:
        if goal := self._model.failed:
            values = ", ".join(self._counterexample(goal))
            yield [f"The conjecture {goal.statement.name} fails{values and ' at '}{values}."]
        if domains := list(self._domain_lines()):
            yield domains
        tables = self._interpretation.tables
        own = [x for x in tables if x.head[0] in self._names and not self._is_element(x)]
        if constants := [x for x in own if x.type.name != FUNCTION]:
            yield [f"{self._name(x)} = {self._value(x.type, tables[x][()])}" for x in constants]
        yield from (self._table(x) for x in own if x.type.name == FUNCTION)
        yield from (
            self._cases(x, table) for x, table in structure.tables.items() if takes_numbers(x)
        )

    def _counterexample(self, goal: Formula) -> Iterator[str]:
        """Values for the outermost universal variables, at which the rest is false."""
        interpretation, term = self._interpretation, self._interpretation.unfolded(goal.term)
        chosen: list[Value] = []
        for name in _outer_variables(goal.tree):
            if term.kind != "forall":
                return
            type_, term = term.head, term.args[0]
            for value in interpretation.domains.tried(type_):
                if not interpretation.evaluator.value(term, [*chosen, value]):
                    chosen.append(value)
                    yield f"{name} = {self._value(type_, value)}"
                    break

    def _domain_lines(self) -> Iterator[str]:
        problem = self._model.problem
        for type_, names in self._interpretation.elements.items():
            if (
                type_.name == "$i"
                or type_ in problem.goal_types
                or problem.statements.declarations(type_.name)
            ):
                elements = ", ".join(self._value(type_, at) for at in range(len(names)))
                yield f"{type_text(type_, self._higher_order)} = {{{elements}}}"

    def _is_element(self, constant: Term) -> bool:
        return constant.head[0] in self._interpretation.elements.get(constant.type, ())

    def _name(self, constant: Term) -> str:
        name, types = constant.head
        plain = name.removeprefix(PLAIN_NUMERAL)
        name = plain if is_number(plain) else name
        if not types:
            return str(name)
        return f"{name}<{', '.join(type_text(each, self._higher_order) for each in types)}>"

    def _table(self, constant: Term) -> list[str]:
        name, table = self._name(constant), self._interpretation.tables[constant]
        types, result = uncurried(constant.type)
        ranges = [self._interpretation.domains.values(each) for each in types]
        if len(types) == 2 and len(table) <= LARGEST_GRID:
            rows = [[name, *(self._value(types[1], y) for y in ranges[1])]]
            for x in ranges[0]:
                cells = (self._value(result, table[x, y]) for y in ranges[1])
                rows.append([self._value(types[0], x), *cells])
            return _grid(rows)
        if len(table) > LONGEST_LIST:
            return [f"{name} has {len(table):,} entries, which the TPTP form lists."]
        return [
            f"{name}({', '.join(map(self._value, types, key))}) = {self._value(result, table[key])}"
            for key in product(*ranges)
        ]

    def _cases(self, constant: Term, table: Table) -> list[str]:
        name, usual = self._name(constant), next(iter(table.values()))
        arguments, result = uncurried(constant.type)
        *types, result = map(self._own_type, (*arguments, result))
        lines = [
            f"{name}({', '.join(map(self._value, types, key))}) = {self._value(result, value)}"
            for key, value in table.items()
            if value != usual
        ]
        where = "everywhere else" if lines else "everywhere"
        return [*lines, f"{name} is {self._value(result, usual)} {where}."]

    def _own_type(self, type_: Type) -> Type:
        return self._model.problem.terms.type(type_.name, *map(self._own_type, type_.args))

    def _value(self, type_: Type, value: Value) -> str:
        if type_.name in NUMBER_SORTS:
            return str(value)
        if type_.name == "$o":
            return "true" if value else "false"
        if type_.name == TUPLE:
            return f"[{', '.join(map(self._value, type_.args, value))}]"
        if type_.name != FUNCTION:
            name = self._interpretation.elements[type_][value]
            return name if self._keeps_quotes else name.strip('"')
        domain, result = type_.args
        arguments = [self._value(domain, x) for x in self._interpretation.domains.values(domain)]
        pairs = zip(arguments, value, strict=True)
        if result.name == "$o":
            return f"{{{', '.join(x for x, holds in pairs if holds)}}}"
        return f"({', '.join(f'{x} -> {self._value(result, y)}' for x, y in pairs)})"


def _grid(rows: Sequence[Sequence[str]]) -> list[str]:
    """The first row and the first column are headings."""
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = [
        f"{label:<{first}} | {' '.join(map(str.ljust, cells, widths))}".rstrip()
        for label, *cells in rows
    ]
    return [lines[0], f"{'-' * first}-+{'-' * (sum(widths) + len(widths))}", *lines[1:]]


def _outer_variables(formula: Tree) -> list[str]:
    """The free variables in the order of their first use, and then those of the first `!`s."""
    names: dict[str, None] = {}
    stack: list[tuple[Tree, frozenset[str]]] = [(formula, frozenset())]
    while stack:
        tree, bound = stack.pop()
        if tree.kind == "variable" and tree.text not in bound:
            names[tree.text] = None
        elif tree.kind in BINDERS:
            bound |= {binding.text for binding in tree.children[:-1]}
        elif tree.kind == ":=":  # The parameters of a local definition.
            bound |= {each.text for each in tree.children[0].children}
        stack += [(child, bound) for child in reversed(tree.children)]
    outer = list(names)
    while formula.kind in ("!", "!>"):
        *bindings, formula = formula.children
        outer += [binding.text for binding in bindings if binding.children[0] != KIND]
    return outer
