"""Reads an interpretation in TPTP's format. docs/reference/interpretations.md gives each form.

Whatever domains and total tables come out of this are a structure, so no slip here can give a false
verdict. But every part of the text must be true in that structure, or the text is refused.
"""

from collections.abc import Iterator, Sequence
from math import prod

from hammer.checker.logic import Invalid
from hammer.checker.models.evaluation import (
    Domains,
    Evaluator,
    Table,
    Value,
    is_built_in,
    spine,
    uncurried,
)
from hammer.checker.models.problem import UNTYPED, Formulas, is_object, parse_line
from hammer.checker.reader.statements import Statement
from hammer.checker.typed.elaboration import Elaboration
from hammer.checker.typed.syntax import Tree
from hammer.checker.typed.terms import FUNCTION, TUPLE, Term, Type

ROLE = "interpretation"


class Interpretation:
    """Raises `Invalid` unless the lines give non-empty domains and total tables."""

    def __init__(self, problem: Formulas, lines: Sequence[Statement]) -> None:
        self._problem, self._terms = problem, problem.terms
        self.domains = Domains({})
        self.elements: dict[Type, list[str]] = {}  # Their names.
        self.tables: dict[Term, Table] = {}
        self.definitions: dict[Term, Term] = {}
        self.evaluator = Evaluator(self._terms, self.domains, self.tables)
        self._untyped = all(line.language in UNTYPED for line in lines)
        parts = [part for line in lines for part in self._parts(line)]
        claims = [part for part in parts if part.kind == "!"]
        for read in (self._read_domain, self._read_promotion):
            for claim in claims:
                read(claim)
        others = [part for part in parts if not self._read_entry(part)]
        self._require_total()
        self._require_distinct_objects()
        if not all(self.holds(self._reading().formula(part)) for part in others):
            raise Invalid("it contradicts its own domains or definitions")

    def holds(self, formula: Term) -> bool:
        return self.evaluator.confirms(self.unfolded(formula))

    def unfolded(self, term: Term) -> Term:
        return self._terms.replace(term, self.definitions) if self.definitions else term

    def _reading(self) -> Elaboration:
        """Untyped text has no declarations, so its symbols are read as the problem's own."""
        signature = self._problem.reader.signature
        return Elaboration(self._terms, signature, self._untyped, iter(()), _ignore, _ignore)

    def _parts(self, line: Statement) -> Iterator[Tree]:
        trees = parse_line(line, self._terms.poll)
        stack = trees[:1]
        for hint in (hint for hints in trees[2:] for hint in hints.children):
            for witness in hint.children if hint.text == "witnesses" else ():
                self._read_witness(witness)
        if line.role == "type" and stack:
            self._problem.reader.signature.declare(stack.pop())
        elif line.role != ROLE:
            raise Invalid(f"the role of {line.name} is neither type nor {ROLE}")
        while stack:
            if (part := stack.pop()).kind == "&":
                stack += reversed(part.children)
            else:
                yield part

    def _read_witness(self, hint: Tree) -> None:
        term = self._reading().term(hint.children[0] if hint.children else hint)
        if term.type.name not in self.domains.witnesses:
            raise Invalid("a witness is not a number")
        self.domains.witnesses[term.type.name].append(self.evaluator.value(term))

    def _read_domain(self, claim: Tree) -> None:
        """Takes `![X: T]: (X = a | X = b)`."""
        binding, body = claim.children[0], claim.children[-1]
        cases = body.children if body.kind == "|" else (body,)
        variable = Tree("variable", binding.text)
        if all(case.kind == "=" and case.children[0] == variable for case in cases):
            elements = [self._reading().term(case.children[1]) for case in cases]
            self._add_domain(self._reading().type(binding.children[0]), elements)
            for position, element in enumerate(elements):
                self._enter(element, (), position)

    def _read_promotion(self, claim: Tree) -> None:
        """Takes `![X: T]: ?[D: Domain]: X = promote(D)`."""
        match claim.children:
            case (_, Tree("?", _, (_, Tree("=", _, (_, Tree(kind, name, (first, *_))))))):
                promote = self._reading().term(first if kind == "@" else Tree(kind, name))
                sources, target = uncurried(promote.type)
                if len(sources) != 1 or sources[0] not in self.elements:
                    raise Invalid("a type's elements come from no listed domain")
                self._add_domain(target, [promote])
                self.elements[target] = self.elements[sources[0]]
                self.domains.sizes[target] = self.domains.sizes[sources[0]]
                for position in self.domains.values(target):
                    self._enter(promote, (position,), position)

    def _add_domain(self, type_: Type, constants: Sequence[Term]) -> None:
        if any(each.kind != "constant" for each in constants):
            raise Invalid("a domain is not given by constants")
        if type_.name in (FUNCTION, TUPLE) or type_.name.startswith("$") != (type_.name == "$i"):
            raise Invalid("a built-in type other than $i is given a domain")
        if type_ in self.elements or any(uncurried(x.type)[1] is not type_ for x in constants):
            raise Invalid(f"the type {type_.name} has two domains, or elements of another type")
        self.elements[type_] = [each.head[0] for each in constants]
        self.domains.sizes[type_] = len(constants)

    def _read_entry(self, part: Tree) -> bool:
        """Takes an entry of a table or a definition. Returns True only for an entry."""
        if defined := definition(part, self._reading()):
            constant, meaning = defined
            if constant in self.tables or not self._is_free(constant):
                raise Invalid(f"{constant.head[0]} cannot be defined")
            # If the meaning still has a defined constant, evaluation finds no table for that.
            self.definitions[constant] = self.unfolded(meaning)
        if defined or part.kind in ("!", "!=") or part.text in ("$distinct", "$true"):
            return False
        if part.kind == "=":
            left, right = map(self._reading().term, part.children)
        else:
            left, right = self._reading().formula(part), self._terms.true
            if left.kind == "not":
                left, right = left.args[0], self._terms.false
        head, arguments = spine(left)
        if head.kind != "constant" or left.type is not right.type:
            raise Invalid("a part is no entry of a table, and no definition")
        *key, value = (self.evaluator.value(term) for term in (*arguments, right))
        self._enter(head, tuple(key), value)
        return True

    def _is_free(self, constant: Term) -> bool:
        return not (constant in self.definitions or is_built_in(constant))

    def _enter(self, constant: Term, key: tuple[Value, ...], value: Value) -> None:
        if not self._is_free(constant) or len(key) != len(uncurried(constant.type)[0]):
            raise Invalid(f"{constant.head[0]} cannot have this entry")
        if self.tables.setdefault(constant, {}).setdefault(key, value) != value:
            raise Invalid(f"{constant.head[0]} has two values at the same arguments")

    def _require_total(self) -> None:
        for constant, table in self.tables.items():
            if len(table) != prod(map(self.domains.count, uncurried(constant.type)[0])):
                raise Invalid(f"the table of {constant.head[0]} lacks an entry")

    def _require_distinct_objects(self) -> None:
        objects = {x.head[0]: x for x in self.tables if is_object(x.head[0])}
        if missing := set(filter(is_object, self._problem.names)) - objects.keys():
            raise Invalid(f"the distinct object {min(missing)} has no value")
        values = {(name[0], x.type, self.tables[x].get(())) for name, x in objects.items()}
        if len(values) < len(objects):
            raise Invalid("two distinct objects, or two numerals, have the same value")


def definition(formula: Tree, reading: Elaboration) -> tuple[Term, Term] | None:
    """Reads `f = function` or `![Xs]: f(Xs) = body` as a constant and the term that it equals."""
    *bindings, equation = formula.children if formula.kind == "!" else (formula,)
    if equation.kind not in ("=", "<=>"):
        return None
    left, right = equation.children
    head, *arguments = (
        left.children if left.kind == "@" else (left._replace(children=()), *left.children)
    )
    variables = [Tree("variable", binding.text) for binding in bindings]
    if head.kind != "name" or head.text[0] == "$" or arguments != variables:
        return None
    constant = reading.term(head)
    if constant.type.name != FUNCTION:
        return None
    meaning = reading.term(Tree("^", "", (*bindings, right)) if bindings else right)
    return (constant, meaning) if meaning.type is constant.type else None


def _ignore(_: Type) -> None:
    pass
