"""Writes a structure in the format of "The New TPTP Format for Interpretations" (Sutcliffe, Steen
and Fontaine): one formula that gives the domains, then the functions, then the predicates.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import count

from hammer.checker.models.evaluation import Domains, Value, uncurried
from hammer.checker.numbers import NUMBER_SORTS
from hammer.checker.reader.problem import Statements
from hammer.checker.reader.statements import Statement
from hammer.checker.reader.tokens import Poll
from hammer.checker.typed.terms import FUNCTION, TUPLE, Term, Type
from hammer.countermodels.structure import Structure
from hammer.proofs.notation import numeral
from hammer.proofs.translated import formula_text


def print_structure(structure: Structure, statements: Statements, poll: Poll) -> str:
    """`statements` are the problem's."""
    if statements.any_in("thf"):
        return _Typed(structure, statements, "thf", poll).text()
    is_plain = not (structure.definitions or structure.witnesses)
    is_plain &= all(type_.name == "$i" for type_ in structure.sizes)
    if is_plain and all(map(_is_untyped, structure.tables)):
        return _untyped(structure)
    return _Typed(structure, statements, "tff", poll).text()


def type_text(type_: Type, higher_order: bool) -> str:
    parts = [type_text(part, higher_order) for part in type_.args]
    if type_.name == TUPLE:
        return f"[{','.join(parts)}]"
    if type_.name != FUNCTION:
        return _applied(type_.name, parts, higher_order)
    if higher_order:
        return f"({parts[0]} > {parts[1]})"
    arguments, result = uncurried(type_)
    domain = " * ".join(type_text(each, False) for each in arguments)
    return f"{f'({domain})' if arguments[1:] else domain} > {type_text(result, False)}"


def takes_numbers(constant: Term) -> bool:
    return any(each.name in NUMBER_SORTS for each in uncurried(constant.type)[0])


def _applied(head: str, arguments: Sequence[str], higher_order: bool) -> str:
    if not arguments:
        return head
    return (
        f"({' @ '.join((head, *arguments))})" if higher_order else f"{head}({','.join(arguments)})"
    )


def _is_untyped(constant: Term) -> bool:
    arguments, result = uncurried(constant.type)
    is_plain = result.name in ("$i", "$o") and all(each.name == "$i" for each in arguments)
    return is_plain and not constant.head[1]


def _is_predicate(constant: Term) -> bool:
    return uncurried(constant.type)[1].name == "$o"


def _formula(language: str, parts: Sequence[str], annotations: str = "") -> str:
    body = "\n  & ".join(parts) or "$true"
    return f"{language}(model, interpretation,\n  ( {body} ){annotations}).\n"


def _untyped(structure: Structure) -> str:
    """The elements are distinct objects. Those of the problem stand for themselves."""
    own = {table[()]: x.head[0] for x, table in structure.tables.items() if x.head[0][0] == '"'}
    taken = set(own.values())
    spare = (name for number in count() if (name := f'"{number}"') not in taken)
    elements = [
        own.get(at) or next(spare) for at in range(max(structure.sizes.values(), default=1))
    ]
    parts = [f"! [X] : ({' | '.join(f'X = {element}' for element in elements)})"]
    for constant in sorted(structure.tables, key=_is_predicate):
        name, is_predicate = constant.head[0], _is_predicate(constant)
        for key, value in () if name in taken else structure.tables[constant].items():
            left = _applied(name, [elements[each] for each in key], False)
            parts.append(_atom(left, value) if is_predicate else f"{left} = {elements[value]}")
    return _formula("fof", parts)


def _atom(text: str, holds: Value) -> str:
    return text if holds else f"~ {text}"


class _Typed:
    """A type `s` gets a type `d_s` of its elements, and a bijection `d2s` from that."""

    def __init__(
        self, structure: Structure, statements: Statements, language: str, poll: Poll
    ) -> None:
        self._structure, self._statements, self._poll = structure, statements, poll
        self._language, self._higher_order = language, language == "thf"
        self._domains = Domains(structure.sizes)
        self._taken = {constant.head[0] for constant in structure.tables}
        self._declarations = [self._repeated(each) for each in statements.all_declarations()]
        self._elements: dict[Type, list[str]] = {}

    def text(self) -> str:
        sizes, tables, definitions, new_types, witnesses = self._structure
        for type_ in new_types:
            self._declare(type_.name, "$tType")
        for constant in tables:
            name = constant.head[0]
            if name[0] != '"' and not self._statements.declarations(name):
                self._declare(name, self._type(constant.type))
        parts = [part for type_, size in sizes.items() for part in self._domain(type_, size)]
        for constant in sorted(tables, key=_is_predicate):
            parts += [self._cases(constant)] if takes_numbers(constant) else self._entries(constant)
        parts += [f"({definition})" for definition in definitions]
        hints = ",".join(f"$fot({self._value(*witness)})" for witness in witnesses)
        annotations = hints and f",\n  unknown, [witnesses({hints})]"
        return "".join(self._declarations) + _formula(self._language, parts, annotations)

    def _repeated(self, line: Statement) -> str:
        return f"{line.language}({line.name}, type, {formula_text(line, self._poll)}).\n"

    def _declare(self, name: str, type_: str) -> str:
        label = f"model_{len(self._declarations) + 1}"
        self._declarations.append(f"{self._language}({label}, type, {name}: {type_}).\n")
        return name

    def _fresh(self, name: str, type_: str) -> str:
        while name in self._taken or self._statements.declarations(name):
            name += "_"
        self._taken.add(name)
        return self._declare(name, type_)

    def _type(self, type_: Type) -> str:
        return type_text(type_, self._higher_order)

    def _domain(self, type_: Type, size: int) -> Iterator[str]:
        written = self._type(type_)
        stem = "_".join(re.findall("[A-Za-z0-9]+", written))
        stem = stem if stem[:1].islower() else f"e{stem}"
        domain = self._fresh(f"d_{stem}", "$tType")
        promotion = self._fresh(f"d2{stem}", f"{domain} > {written}")
        names = [self._fresh(f"{stem}_{position}", domain) for position in range(size)]

        def promoted(element: str) -> str:
            return _applied(promotion, [element], self._higher_order)

        self._elements[type_] = [promoted(name) for name in names]
        yield f"! [X: {written}] : ? [D: {domain}] : (X = {promoted('D')})"
        yield f"! [D: {domain}] : ({' | '.join(f'(D = {name})' for name in names)})"
        if self._higher_order:
            yield from (f"({x} != {y})" for at, y in enumerate(names) for x in names[:at])
        elif size > 1:
            yield f"$distinct({','.join(names)})"
        same = f"({promoted('D')} = {promoted('E')})"
        yield f"! [D: {domain},E: {domain}] : ({same} => (D = E))"

    def _entries(self, constant: Term) -> Iterator[str]:
        name, type_arguments = constant.head
        types, result = uncurried(constant.type)
        for key, value in self._structure.tables[constant].items():
            self._poll()
            arguments = [*map(self._type, type_arguments), *map(self._value, types, key)]
            left = _applied(name, arguments, self._higher_order)
            is_atom = result.name == "$o"
            yield _atom(left, value) if is_atom else f"({left} = {self._value(result, value)})"

    def _cases(self, constant: Term) -> str:
        """Defines a function of numbers, which has its first entry's value wherever it has none."""
        types, result = uncurried(constant.type)
        table, names = self._structure.tables[constant], [f"X{n}" for n in range(len(types))]
        usual = next(iter(table.values()))
        body = self._value(result, usual)
        for key, value in table.items():
            if value != usual:
                values = map(self._value, types, key)
                test = " & ".join(f"({x} = {y})" for x, y in zip(names, values, strict=True))
                body = f"$ite({test},{self._value(result, value)},{body})"
        bindings = ",".join(f"{x}: {self._type(y)}" for x, y in zip(names, types, strict=True))
        left = _applied(constant.head[0], names, self._higher_order)
        return f"! [{bindings}] : ({left} {'<=>' if result.name == '$o' else '='} {body})"

    def _value(self, type_: Type, value: Value) -> str:
        if type_.name in NUMBER_SORTS:
            return numeral(value, type_.name, self._higher_order)
        if type_.name == "$o":
            return "$true" if value else "$false"
        if type_.name == TUPLE:
            return f"[{','.join(map(self._value, type_.args, value))}]"
        if type_.name != FUNCTION:
            return self._elements[type_][value]
        domain, result = type_.args
        tests = [f"(X = {self._value(domain, each)})" for each in self._domains.values(domain)]
        if result.name == "$o":
            cases = [test for test, holds in zip(tests, value, strict=True) if holds]
            body = f"({' | '.join(cases)})" if cases[1:] else cases[0] if cases else "$false"
        else:
            body = self._value(result, value[-1])
            for test, each in zip(tests, value, strict=True):
                if each != value[-1]:
                    body = f"$ite({test},{self._value(result, each)},{body})"
        return f"(^ [X: {self._type(domain)}] : {body})"
