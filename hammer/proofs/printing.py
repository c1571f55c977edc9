"""Prints steps as TSTP, one on each line. docs/reference/proof-format.md describes the text."""

from collections.abc import Iterable, Mapping, Sequence
from typing import assert_never

from hammer.base.result import ProofStep
from hammer.checker import steps as kinds
from hammer.checker.logic import FORALL, Bank, Expr, Path, Substitution, Symbol
from hammer.checker.reader.tokens import is_word
from hammer.checker.steps import Step
from hammer.proofs.notation import Notation, digits
from hammer.reading.names import quote_file

Line = tuple[str, ProofStep]  # Its text, and its parts.


def print_proof(
    bank: Bank, steps: Iterable[Step], typed: bool
) -> tuple[str, tuple[ProofStep, ...]]:
    """The text, and the same line by line. Raises `ProofTooLarge` rather than print a part."""
    printer = Printer(bank, typed)
    lines = [printer.line(step) for step in steps]
    return joined([*printer.declarations({}), *lines] if typed else lines)


def joined(lines: Sequence[Line]) -> tuple[str, tuple[ProofStep, ...]]:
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


class Printer:
    def __init__(self, bank: Bank, typed: bool, hints: bool = True) -> None:
        self._bank, self._typed, self._hints = bank, typed, hints
        self._notation = Notation(bank, typed)

    def text(self, expression: Expr) -> str:
        return self._notation.text(expression)

    def line(self, step: Step) -> Line:
        self._bank.poll()
        formula, reason = step.formula, step.reason
        language = (
            "cnf" if isinstance(reason, kinds.Chain | kinds.Clausify | kinds.Lemma) else "fof"
        )
        if self._typed:
            language = "tff"
            formula = self._bank.quantify(FORALL, self._bank.free_variables(formula), formula)
        text, role = self._notation.text(formula), role_of(reason)
        parents = tuple(parent.name for parent in kinds.parents(step))
        if isinstance(reason, kinds.Restatement) and reason.typed_step:
            parents = (reason.typed_step,)
        rule, source, hints = self._justification(reason)
        source = source or f"inference({rule},[status({status_of(reason)})],[{','.join(parents)}])"
        useful = f", [{','.join(hints)}]" if hints and self._hints else ""
        line = f"{language}({step.name}, {role}, {text}, {source}{useful}).\n"
        premise = reason.name if isinstance(reason, kinds.Input) else ""
        return line, ProofStep(step.name, role, text, rule, parents, premise)

    def declarations(self, dictionary: Mapping[str, str]) -> list[Line]:
        """Of the sorts and symbols in the lines so far, with what a translation says they mean."""
        symbols = [symbol for symbol in self._notation.symbols if is_word(symbol.name)]
        sorts = dict(self._notation.sorts)
        for symbol in symbols:
            sorts |= dict.fromkeys((*symbol.argument_sorts, symbol.sort))
        declared = [(sort, "$tType") for sort in sorts if sort[0] != "$"]
        declared += [(symbol.name, _type(symbol)) for symbol in symbols]
        lines = []
        for number, (name, type_) in enumerate(declared, 1):
            record, entry = (
                ProofStep(f"t{number}", "type", f"{name}: {type_}", "declaration", ()),
                "",
            )
            if meaning := dictionary.get(name):
                record = ProofStep(record.name, "type", f"{name} := {meaning}", "dictionary", ())
                entry = f", introduced(definition,[],[]), [stands_for($thf({meaning}))]"
            lines.append((f"tff({record.name}, type, {name}: {type_}{entry}).\n", record))
        return lines

    def _justification(self, reason: kinds.Reason) -> tuple[str, str, list[str]]:
        """The rule, the source if it is no inference, and the hints."""
        match reason:
            case kinds.Chain(rule, links):
                return rule, "", [self._link(link) for link in links]
            case kinds.Clausify(_, choices):
                return "clausify", "", [self._choice(choice) for choice in choices]
            case kinds.Input(name, _, file):
                return "input", f"file({quote_file(file)},{name})", []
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
            case kinds.Lemma(rule, factors):
                how = f"farkas([{','.join(map(digits, factors))}])" if rule == "farkas" else rule
                return rule, f"introduced(tautology,[{how}],[])", []
            case kinds.Restatement(typed_step):
                return (
                    "translate",
                    "" if typed_step else "introduced(tautology,[dictionary],[])",
                    [],
                )
            case _:
                assert_never(reason)

    def _link(self, link: kinds.Link) -> str:
        if isinstance(link, kinds.Reflexivity):
            return "reflexivity"
        if isinstance(link, kinds.RewriteAssuming):
            term = self._notation.hint(link.term)
            return f"rewrite_assuming({term},{link.literal},{_path(link.path)})"
        if isinstance(link, kinds.RewriteNext):
            how = f"{link.parent.name},{link.equation},{'rtl' if link.right_to_left else 'ltr'}"
            return f"rewrite_next({how},{link.literal},{link.up},{_path(link.path)})"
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
        return f"bind({self._notation.text(variable)},{self._notation.hint(term)})"


def _path(path: Path) -> str:
    return f"[{','.join(map(str, path))}]"


def _introduced(how: str, kind: str, symbols: Sequence[Symbol]) -> str:
    return f"introduced({how},[new_symbols({kind},[{','.join(x.name for x in symbols)}])],[])"


def _type(symbol: Symbol) -> str:
    product = " * ".join(symbol.argument_sorts)
    if len(symbol.argument_sorts) > 1:
        product = f"({product})"
    return f"{product} > {symbol.sort}" if product else symbol.sort
