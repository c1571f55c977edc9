"""Prints steps as TSTP, one on each line. docs/reference/proof-format.md describes the text."""

from collections.abc import Iterable, Sequence
from typing import assert_never

from hammer.base.result import ProofStep
from hammer.checker import steps as kinds
from hammer.checker.logic import FORALL, Bank, Expr, Path, Substitution, Symbol
from hammer.checker.steps import Step
from hammer.proofs.notation import Notation
from hammer.reading.names import quote


def print_proof(
    bank: Bank, steps: Iterable[Step], typed: bool
) -> tuple[str, tuple[ProofStep, ...]]:
    """The text, and the same line by line. Raises `ProofTooLarge` rather than print a part."""
    printer = _Printer(bank, typed)
    lines = [printer.line(step) for step in steps]
    if typed:
        lines[:0] = printer.declarations()
    return "".join([text for text, _ in lines]), tuple(record for _, record in lines)


def role_of(reason: kinds.Reason) -> str:
    if isinstance(reason, kinds.Input):
        return reason.role
    if isinstance(reason, kinds.Negation):
        return "negated_conjecture"
    return "definition" if isinstance(reason, kinds.Definition) else "plain"


def status_of(reason: kinds.Reason) -> str:
    """How an inference relates to its parents, in the SZS ontology."""
    return "cth" if isinstance(reason, kinds.Negation) else "thm"


class _Printer:
    def __init__(self, bank: Bank, typed: bool) -> None:
        self._bank, self._typed = bank, typed
        self._notation = Notation(bank, typed)

    def line(self, step: Step) -> tuple[str, ProofStep]:
        self._bank.poll()
        formula, reason = step.formula, step.reason
        language = "cnf" if isinstance(reason, kinds.Chain | kinds.Clausify) else "fof"
        if self._typed:
            language = "tff"
            formula = self._bank.quantify(FORALL, self._bank.free_variables(formula), formula)
        text, role = self._notation.text(formula), role_of(reason)
        parents = tuple(parent.name for parent in kinds.parents(step))
        rule, source, hints = self._justification(reason)
        source = source or f"inference({rule},[status({status_of(reason)})],[{','.join(parents)}])"
        useful = f", [{','.join(hints)}]" if hints else ""
        line = f"{language}({step.name}, {role}, {text}, {source}{useful}).\n"
        premise = reason.name if isinstance(reason, kinds.Input) else ""
        return line, ProofStep(step.name, role, text, rule, parents, premise)

    def declarations(self) -> list[tuple[str, ProofStep]]:
        """Of the sorts and symbols in the lines so far."""
        symbols = [x for x in self._notation.symbols if x.name[0].islower() or x.name[0] == "'"]
        sorts = dict(self._notation.sorts)
        for symbol in symbols:
            sorts |= dict.fromkeys((*symbol.argument_sorts, symbol.sort))
        texts = [f"{sort}: $tType" for sort in sorts if sort[0] != "$"]
        texts += [f"{symbol.name}: {_type(symbol)}" for symbol in symbols]
        return [
            (f"tff(t{i}, type, {text}).\n", ProofStep(f"t{i}", "type", text, "declaration", ()))
            for i, text in enumerate(texts, 1)
        ]

    def _justification(self, reason: kinds.Reason) -> tuple[str, str, list[str]]:
        """The rule, the source if it is no inference, and the hints."""
        match reason:
            case kinds.Chain(rule, links):
                return rule, "", [self._link(link) for link in links]
            case kinds.Clausify(_, choices):
                return "clausify", "", [self._choice(choice) for choice in choices]
            case kinds.Input(name, _, file):
                return "input", f"file({quote(file)},{name})", []
            case kinds.Miniscope(_, moves):
                return "miniscope", "", [f"move({_path(move)})" for move in moves]
            case kinds.Skolem(symbols):
                return "axiom_of_choice", _introduced("axiom_of_choice", "skolem", symbols), []
            case kinds.Definition(symbol):
                return "definition", _introduced("definition", "definition", (symbol,)), []
            case kinds.Negation():
                return "negate_conjecture", "", []
            case kinds.DistinctObjects():
                return "distinct_objects", "introduced(tautology,[distinct_objects],[])", []
            case _:
                assert_never(reason)

    def _link(self, link: kinds.Link) -> str:
        if isinstance(link, kinds.Reflexivity):
            return "reflexivity"
        if isinstance(link, kinds.RewriteAssuming):
            term = self._notation.hint(link.term)
            return f"rewrite_assuming({term},{link.literal},{_path(link.path)})"
        instance = self._instance(link.parent, link.substitution)
        if isinstance(link, kinds.Instantiate):
            return f"instantiate({instance})"
        if isinstance(link, kinds.Resolve):
            return f"resolve({instance},{link.pivot})"
        direction = "rtl" if link.right_to_left else "ltr"
        return f"rewrite({instance},{link.equation},{direction},{link.literal},{_path(link.path)})"

    def _choice(self, choice: kinds.Choice) -> str:
        if isinstance(choice, kinds.Bind):
            return self._bind(choice.variable, choice.term)
        if isinstance(choice, kinds.Branch):
            return f"branch({choice.part})"
        if isinstance(choice, kinds.Pair):
            return f"pair({choice.first},{choice.second})"
        return f"use({self._instance(choice.parent, choice.substitution)})"

    def _instance(self, parent: Step, substitution: Substitution) -> str:
        return f"{parent.name},[{','.join([self._bind(*pair) for pair in substitution.items()])}]"

    def _bind(self, variable: Expr, term: Expr) -> str:
        return f"bind({self._notation.hint(variable)},{self._notation.hint(term)})"


def _path(path: Path) -> str:
    return f"[{','.join(map(str, path))}]"


def _introduced(how: str, kind: str, symbols: Sequence[Symbol]) -> str:
    return f"introduced({how},[new_symbols({kind},[{','.join(x.name for x in symbols)}])],[])"


def _type(symbol: Symbol) -> str:
    product = " * ".join(symbol.argument_sorts)
    if len(symbol.argument_sorts) > 1:
        product = f"({product})"
    return f"{product} > {symbol.sort}" if product else symbol.sort
