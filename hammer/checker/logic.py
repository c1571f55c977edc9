"""Sorted terms and formulas, interned so that equality is identity.

A formula is an expression of sort $o. A `Bank` builds only well-sorted expressions, and each only
once, so work is proportional to the shared size. Nothing here recurses: terms may be very deep.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

BOOLEAN = "$o"
INDIVIDUAL = "$i"


class Invalid(Exception):
    """An expression or a step breaks a rule."""


class Symbol:
    """Names of symbols and sorts are spelled as in TPTP, with quotes only where needed."""

    __slots__ = ("argument_sorts", "name", "sort")

    def __init__(self, name: str, argument_sorts: tuple[str, ...] = (), sort: str = BOOLEAN):
        self.name, self.argument_sorts, self.sort = name, argument_sorts, sort


TRUE, FALSE, EQUAL, DISTINCT = map(Symbol, ("$true", "$false", "=", "$distinct"))
NOT, AND, OR, IMPLIES, IFF, FORALL, EXISTS = map(Symbol, ("~", "&", "|", "=>", "<=>", "!", "?"))
QUANTIFIERS = frozenset({FORALL, EXISTS})
CONNECTIVES = frozenset({NOT, AND, OR, IMPLIES, IFF})
LOGICAL = frozenset({TRUE, FALSE, EQUAL, DISTINCT}) | CONNECTIVES | QUANTIFIERS


class Expr:
    """A quantifier binds one variable: its arguments are that variable and the body."""

    __slots__ = ("args", "free", "head", "is_variable", "size")

    def __init__(self, head: Symbol, args: tuple["Expr", ...], free: int, size: int) -> None:
        self.head, self.args = head, args
        self.free = free  # One bit for each free variable.
        self.size = size  # As a tree.
        self.is_variable = free != 0 and not args


Substitution = Mapping[Expr, Expr]
Path = Sequence[int]


class Bank:
    """Owns the expressions of one proof. `poll` is called now and then, and may raise."""

    def __init__(self, poll: Callable[[], None] = lambda: None) -> None:
        self.poll = poll
        self._symbols: dict[tuple[str, tuple[str, ...], str], Symbol] = {}
        self._expressions: dict[tuple[Symbol, tuple[Expr, ...]], Expr] = {}
        self._variables: dict[tuple[str, str], Expr] = {}
        self._by_bit: list[Expr] = []
        self._namesakes: dict[str, int] = {}

    def symbol(self, name: str, argument_sorts: Sequence[str], sort: str) -> Symbol:
        key = (name, tuple(argument_sorts), sort)
        if key not in self._symbols:
            if BOOLEAN in argument_sorts:
                raise Invalid(f"{name} takes a formula as an argument")
            self._symbols[key] = Symbol(*key)
        return self._symbols[key]

    def variable(self, name: str, sort: str) -> Expr:
        if (name, sort) not in self._variables:
            if sort == BOOLEAN:
                raise Invalid(f"the variable {name} stands for a formula")
            variable = Expr(Symbol(name, (), sort), (), 1 << len(self._by_bit), 1)
            self._variables[name, sort] = self._expressions[variable.head, ()] = variable
            self._by_bit.append(variable)
            self._namesakes[name] = self._namesakes.get(name, 0) | variable.free
        return self._variables[name, sort]

    def make(self, head: Symbol, *args: Expr) -> Expr:
        found = self._expressions.get((head, args))
        if found is not None:
            return found
        free, size, sorts = 0, 1, []
        for argument in args:
            free |= argument.free
            size += argument.size
            sorts.append(argument.head.sort)
        if not (_fits(head, args, sorts) if head in LOGICAL else head.argument_sorts == (*sorts,)):
            raise Invalid(f"{head.name} does not take arguments of sorts ({', '.join(sorts)})")
        if head in QUANTIFIERS:
            free &= ~args[0].free
        made = self._expressions[head, args] = Expr(head, args, free, size)
        if not len(self._expressions) & 1023:
            self.poll()
        return made

    def join(self, head: Symbol, parts: Sequence[Expr]) -> Expr:
        """The conjunction or disjunction of any number of formulas."""
        if not parts:
            return self.make(TRUE if head is AND else FALSE)
        return parts[0] if len(parts) == 1 else self.make(head, *parts)

    def quantify(self, quantifier: Symbol, variables: Sequence[Expr], body: Expr) -> Expr:
        for variable in reversed(variables):
            body = self.make(quantifier, variable, body)
        return body

    def free_variables(self, expression: Expr) -> list[Expr]:
        found, bits = [], expression.free
        while bits:
            found.append(self._by_bit[bits.bit_length() - 1])
            bits ^= found[-1].free
        return found[::-1]

    def substitute(self, expression: Expr, substitution: Substitution) -> Expr:
        return self.substitute_all((expression,), substitution)[0]

    def substitute_all(self, roots: Sequence[Expr], substitution: Substitution) -> list[Expr]:
        """Replaces free variables all at once, renaming any binder that would capture."""
        if not substitution:
            return list(roots)
        domain = 0
        for variable, term in substitution.items():
            if not variable.is_variable or variable.head.sort != term.head.sort:
                raise Invalid(f"{variable.head.name} is bound to a term of sort {term.head.sort}")
            domain |= variable.free
        results = dict(substitution)
        # An entry is an expression, the scope it is in, and its binder's inner scope once entered.
        stack: list[tuple[Expr, _Scope, _Scope | None]]
        stack = [(root, (substitution, domain, results), None) for root in roots]
        while stack:
            node, scope, inner = stack.pop()
            _, bits, done = scope
            if inner is not None:
                images = inner[2]
                done[node] = self.make(node.head, *[images.get(a, a) for a in node.args])
            elif node.free & bits and node not in done:
                inner = self._enter(node, scope) if node.head in QUANTIFIERS else scope
                stack.append((node, scope, inner))
                for argument in node.args:
                    if argument.args and argument.free:
                        stack.append((argument, inner, None))
        return [results.get(root, root) for root in roots]

    def _enter(self, binder: Expr, scope: "_Scope") -> "_Scope":
        self.poll()
        bound = binder.args[0]
        inner = {
            variable: term for variable, term in scope[0].items() if variable.free & binder.free
        }
        domain, taken, name = 0, binder.free, bound.head.name
        for variable, term in inner.items():
            domain |= variable.free
            taken |= term.free
        while self._namesakes.get(name, 0) & taken:
            name += "_"
        if name != bound.head.name:
            inner[bound] = self.variable(name, bound.head.sort)
            domain |= bound.free
        return inner, domain, dict(inner)

    def replace(self, root: Expr, path: Path, change: Callable[[Expr], Expr]) -> Expr:
        """Applies `change` to the part that the path of argument positions leads to."""
        above = []
        for position in path:
            if not (root.head in QUANTIFIERS) <= position < len(root.args):
                raise Invalid(f"there is no position {list(path)}")
            above.append((root, position))
            root = root.args[position]
        root = change(root)
        for node, position in reversed(above):
            root = self.make(node.head, *node.args[:position], root, *node.args[position + 1 :])
        return root


# A substitution, the bits of its variables, and the results so far.
_Scope = tuple[Substitution, int, dict[Expr, Expr]]


def _fits(head: Symbol, args: tuple[Expr, ...], sorts: list[str]) -> bool:
    if head in QUANTIFIERS:
        return len(args) == 2 and args[0].is_variable and sorts[1] == BOOLEAN
    if head is EQUAL or head is DISTINCT:
        counted = head is DISTINCT or len(args) == 2
        return counted and len(set(sorts)) == 1 and sorts[0] != BOOLEAN
    if head is AND or head is OR:
        return sorts.count(BOOLEAN) == len(args) >= 2
    return sorts == [BOOLEAN] * (1 if head is NOT else 2 if head in CONNECTIVES else 0)


def strip(quantifier: Symbol, formula: Expr) -> tuple[list[Expr], Expr]:
    """The variables of the leading quantifiers of one kind, and what is under them."""
    variables = []
    while formula.head is quantifier:
        variable, formula = formula.args
        variables.append(variable)
    return variables, formula


def parts(roots: Iterable[Expr], seen: set[Expr] | None = None) -> Iterator[Expr]:
    """Each expression within the roots once, leaving out those in `seen`, which grows."""
    seen = set() if seen is None else seen
    stack = list(roots)
    while stack:
        node = stack.pop()
        if node not in seen:
            seen.add(node)
            stack.extend(node.args)
            yield node
