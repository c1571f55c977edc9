"""Writes terms and formulas in TPTP's notation, within a limit on the size of all that is written.

Shared terms can expand exponentially. Their size as trees is known beforehand, so such a term is
refused before any of it is written.
"""

from typing import TYPE_CHECKING

from hammer.checker.logic import (
    CONNECTIVES,
    EQUAL,
    INDIVIDUAL,
    NOT,
    QUANTIFIERS,
    Bank,
    Expr,
    Symbol,
    strip,
)

if TYPE_CHECKING:
    from hammer.checker.numbers import Number

TEXT_LIMIT = 64 << 20
# Texts of expressions up to this size are kept. To keep all would take quadratic memory.
_SMALL = 64
_MOST_DECIMALS = 30


class ProofTooLarge(Exception):
    def __init__(self, cause: str = f"its text would be over {TEXT_LIMIT >> 20} MB") -> None:
        super().__init__(f"a proof was found, but {cause}")


def digits(number: "Number") -> str:
    """As `-7` or `7/2`. Python's `str` refuses an integer of some thousand digits."""
    from decimal import Decimal  # Most proofs have no numbers.

    return f"{Decimal(number.numerator):f}/{Decimal(number.denominator):f}".removesuffix("/1")


def numeral(number: "Number", sort: str, higher_order: bool) -> str:
    """A term of the sort with this value. A real is a decimal, or else a converted fraction."""
    if sort == "$int":
        return digits(number)
    fraction = f"{digits(number.numerator)}/{digits(number.denominator)}"
    if sort == "$rat":
        return fraction
    scaled = abs(number) * 10**_MOST_DECIMALS
    if scaled.denominator != 1:
        return f"($to_real @ {fraction})" if higher_order else f"$to_real({fraction})"
    whole, rest = divmod(scaled.numerator, 10**_MOST_DECIMALS)
    decimals = f"{rest:0{_MOST_DECIMALS}}".rstrip("0") or "0"
    return f"{'-' if number < 0 else ''}{digits(whole)}.{decimals}"


class Notation:
    def __init__(self, bank: Bank, typed: bool) -> None:
        self._bank, self._typed = bank, typed
        self._texts: dict[Expr, str] = {}
        self._room = TEXT_LIMIT
        self.symbols: dict[Symbol, None] = {}  # Those written, but for connectives and variables.
        self.sorts: dict[str, None] = {}  # Those of the variables written.

    def text(self, expression: Expr) -> str:
        if expression.size <= _SMALL:
            text = self._small(expression)
            self._spend(len(text))
            return text
        if expression.size > self._room:
            raise ProofTooLarge
        written: list[str] = []
        stack: list[Expr | str] = [expression]
        while stack:
            piece = stack.pop()
            if isinstance(piece, Expr):
                if piece.size > _SMALL:
                    self._bank.poll()
                    stack += reversed(self._pieces(piece))
                    continue
                piece = self._small(piece)
            self._spend(len(piece))
            written.append(piece)
        return "".join(written)

    def hint(self, term: Expr) -> str:
        """A term outside any formula, where nothing else gives a lone variable its sort."""
        if term.is_variable and term.head.sort != INDIVIDUAL:
            self.sorts[term.head.sort] = None
            sort = term.head.sort  # A defined word cannot stand bare in an annotation.
            return f"$fot({term.head.name}):{f'$fot({sort})' if sort[0] == '$' else sort}"
        return f"$fot({self.text(term)})"

    def _spend(self, characters: int) -> None:
        self._room -= characters
        if self._room < 0:
            raise ProofTooLarge

    def _small(self, expression: Expr) -> str:
        text = self._texts.get(expression)
        if text is None:
            text = self._texts[expression] = "".join(
                [x if isinstance(x, str) else self._small(x) for x in self._pieces(expression)]
            )
        return text

    def _pieces(self, expression: Expr) -> list[Expr | str]:
        head, args = expression.head, expression.args
        pieces: list[Expr | str] = []
        if head is EQUAL:
            return [args[0], " = ", args[1]]
        if head is NOT and args[0].head is EQUAL:
            return [args[0].args[0], " != ", args[0].args[1]]
        if head is NOT:
            return ["~ " if args[0].head is NOT else "~", *_operand(args[0])]
        if head in QUANTIFIERS:
            variables, body = strip(head, expression)
            return [f"{head.name} [{','.join(map(self._binding, variables))}] : ", *_operand(body)]
        if head in CONNECTIVES:
            for part in args:
                pieces += (f" {head.name} ", *((part,) if _is_equation(part) else _operand(part)))
            return pieces[1:]
        if not expression.is_variable and head.name[0] != "$":
            self.symbols[head] = None
        if not args:
            return [head.name]
        for argument in args:
            pieces += (",", argument)
        pieces[0] = head.name + "("
        pieces.append(")")
        return pieces

    def _binding(self, variable: Expr) -> str:
        self.sorts[variable.head.sort] = None
        return f"{variable.head.name}:{variable.head.sort}" if self._typed else variable.head.name


def _is_equation(formula: Expr) -> bool:
    return formula.head is EQUAL or (formula.head is NOT and formula.args[0].head is EQUAL)


def _operand(formula: Expr) -> tuple[Expr | str, ...]:
    """Quantified formulas get brackets too: people and some provers misread their scope."""
    head = formula.head
    bare = not _is_equation(formula) and (
        head is NOT or (head not in CONNECTIVES and head not in QUANTIFIERS)
    )
    return (formula,) if bare else ("(", formula, ")")
