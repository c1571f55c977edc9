"""The formulas as the engine read them, for assembling a proof. The checker reads its own."""

from collections.abc import Sequence
from typing import NamedTuple

from hammer import _prover
from hammer.checker import logic
from hammer.checker.logic import Bank, Expr

_HEADS = {
    "equality": logic.EQUAL,
    "distinct": logic.DISTINCT,
    "truth": logic.TRUE,
    "falsity": logic.FALSE,
    "negation": logic.NOT,
    "conjunction": logic.AND,
    "disjunction": logic.OR,
    "implication": logic.IMPLIES,
    "equivalence": logic.IFF,
}
_QUANTIFIERS = {"forall": logic.FORALL, "exists": logic.EXISTS}


def polling_bank(control: _prover.Control) -> Bank:
    """A bank whose work raises `Interrupted` once the control stops."""

    def poll() -> None:
        if control.stopped:
            raise _prover.Interrupted

    return Bank(poll)


def written_name(name: str) -> str:
    """The engine tells a numeral's or an operation's type after its name, as in `$sum $int`."""
    return name.rpartition(" ")[0] if name.endswith((" $int", " $rat", " $real")) else name


class Premise(NamedTuple):
    name: str
    role: str
    file: str
    formula: Expr  # Closed.


class ProblemPremises:
    """Formulas are built on demand, as a proof needs few of a large problem's."""

    def __init__(self, problem: _prover.Problem, bank: Bank) -> None:
        self._problem, self._bank = problem, bank
        self._built: dict[int, Premise] = {}

    def __getitem__(self, index: int) -> Premise:
        if index not in self._built:
            name, role, _, file, _ = self._problem.formula(index)
            self._built[index] = Premise(name, role, file, self._formula(index))
        return self._built[index]

    def named(self, name: str) -> Sequence[int]:
        return self._problem.find(name)

    def goals(self) -> Sequence[int]:
        return self._problem.conjectures()

    def mentions(self, symbol_name: str) -> bool:
        return self._problem.symbol_type(symbol_name) is not None

    def _formula(self, index: int) -> Expr:
        bank = self._bank
        rows, (root,), types = self._problem.export([index])
        symbols = {name: bank.symbol(written_name(name), *type_) for name, type_ in types.items()}
        built: list[Expr] = []
        for kind, name, sort, children in rows:
            args = [built[child] for child in children]
            if kind == "variable":
                built.append(bank.variable(name, sort))
            elif kind in _QUANTIFIERS:
                built.append(bank.quantify(_QUANTIFIERS[kind], args[:-1], args[-1]))
            else:
                built.append(bank.make(symbols[name] if name else _HEADS[kind], *args))
        return built[root]
