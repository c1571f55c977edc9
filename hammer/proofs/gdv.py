"""Rewrites a checked proof for GDV, the TPTP World's verifier of derivations.

GDV has another prover redo each step, so it needs no hints. It wants each leaf exactly as the
problem has it, and it takes an axiom of choice only on trust. So each of our Skolem axioms, such as
`(?[X]: p(X)) => p(c)`, is derived instead: `?[W]: ((?[X]: p(X)) => p(W))` is a tautology, and
Skolemizing it gives the axiom.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from hammer import _prover
from hammer.base.result import ProofStep, Result
from hammer.checker import steps as kinds
from hammer.checker.logic import EXISTS, FORALL, IMPLIES, Bank, Expr, parts, strip
from hammer.checker.reader.problem import GOAL_ROLES
from hammer.checker.reader.statements import Statement, split
from hammer.checker.reader.tokens import spelling
from hammer.checker.steps import Step
from hammer.proofs.parsing import read_steps
from hammer.proofs.premises import ProblemPremises
from hammer.proofs.printing import Printer
from hammer.proofs.translated import formula_text
from hammer.proofs.trees import Vocabulary, statements
from hammer.reading import Problem
from hammer.reading.names import quote_file
from hammer.reading.source import Source

_ONE_GOAL = "GDV will refuse this proof: it takes only one conjecture, and no question."
_ONE_STEP = (
    "GDV cannot follow a translation to first-order logic, so this proof has one step from the "
    "formulas that are used. --format tstp shows all the steps."
)


def for_gdv(problem: Problem, result: Result) -> Result:
    """Replaces the text of the proof, and adds a warning for what GDV cannot be given."""
    warnings = list(result.warnings)
    goals = [step.role for step in result.steps if step.premise and step.role in GOAL_ROLES]
    if goals not in ([], ["conjecture"]):
        warnings.append(_ONE_GOAL)
    if problem.needs_translation:
        warnings.append(_ONE_STEP)
        lines = _one_step(problem, result)
    else:
        lines = _FirstOrder(problem).lines(result.proof)
    return replace(result, proof="".join(lines), warnings=tuple(warnings))


class _FirstOrder:
    def __init__(self, problem: Problem) -> None:
        self._problem, self._bank = problem, Bank()
        self._premises = ProblemPremises(problem, self._bank)
        self._typed = len(problem.sorts()) > 1
        self._printer = Printer(self._bank, self._typed, hints=False)

    def lines(self, proof: str) -> list[str]:
        trees = statements(Source.of("proof", proof), _prover.Control(math.inf))
        lines = []
        for step in read_steps(trees, Vocabulary(self._bank, self._problem)):
            line, _ = self._printer.line(step)  # The printer learns which symbols to declare.
            if isinstance(step.reason, kinds.Input):
                lines.append(self._leaf(step, step.reason))
            elif isinstance(step.reason, kinds.Skolem):
                lines += self._skolemization(step, step.reason)
            else:
                lines.append(line)
        declarations = self._printer.declarations({}) if self._typed else []
        return [*(line for line, _ in declarations), *lines]

    def _leaf(self, step: Step, source: kinds.Input) -> str:
        namesakes = self._problem.texts.statements(self._bank.poll).named(source.name).values()
        statement = next(
            statement
            for statement, index in zip(namesakes, self._premises.named(source.name), strict=True)
            if (self._premises[index].formula, statement.role) == (step.formula, source.role)
        )
        formula = formula_text(statement, self._bank.poll)
        origin = f"file({quote_file(source.file)},{source.name})"
        return f"{statement.language}({step.name}, {source.role}, {formula}, {origin}).\n"

    def _skolemization(self, step: Step, reason: kinds.Skolem) -> Iterator[str]:
        """The tautology, and then a step for each symbol. The last step is the axiom itself."""
        bank, symbols = self._bank, reason.symbols
        arguments, implication = strip(FORALL, step.formula)
        taken = {part.head.name for part in parts([step.formula])}
        names = (name for number in count(1) if (name := f"W{number}") not in taken)
        witnesses = [bank.variable(next(names), symbol.sort) for symbol in symbols]
        body = self._with_witnesses(implication, witnesses, reason)
        name, source = f"{step.name}_0", "introduced(tautology,[],[])"
        for done, (witness, symbol) in enumerate(zip(witnesses, symbols, strict=True)):
            formula = bank.quantify(
                FORALL, arguments, bank.quantify(EXISTS, witnesses[done:], body)
            )
            yield self._line(name, formula, source)
            term = bank.make(symbol, *arguments)
            body = bank.substitute(body, {witness: term})
            details = (
                f"status(esa),new_symbols(skolem,[{symbol.name}]),"
                f"skolemize({witness.head.name},{self._printer.text(term)})"
            )
            name, source = f"{step.name}_{done + 1}", f"inference(skolemize,[{details}],[{name}])"
        yield self._line(step.name, bank.quantify(FORALL, arguments, body), source)

    def _with_witnesses(
        self, implication: Expr, witnesses: Sequence[Expr], reason: kinds.Skolem
    ) -> Expr:
        """The implication, with the variables in the place of the Skolem terms."""
        left, right = implication.args
        # The quantified side is the one without the new symbols.
        on_left = left.head is EXISTS and not any(x.head in reason.symbols for x in parts([left]))
        body, instance = left if on_left else right, {}
        for witness in witnesses:
            variable, body = body.args
            instance[variable] = witness
        body = self._bank.substitute(body, instance)
        return self._bank.make(IMPLIES, *((left, body) if on_left else (body, right)))

    def _line(self, name: str, formula: Expr, source: str) -> str:
        language = "tff" if self._typed else "fof"
        return f"{language}({name}, plain, {self._printer.text(formula)}, {source}).\n"


def _one_step(problem: Problem, result: Result) -> list[str]:
    """A translated proof already has its leaves as the problem has them."""
    lines = zip(result.steps, split(result.proof.encode(), _no_poll), strict=True)
    leaves = {step: statement for step, statement in lines if step.premise}
    texts = [each.data[each.start : each.end].decode() + "\n" for each in leaves.values()]
    languages = {statement.language for statement in leaves.values()}
    language = "thf" if "thf" in languages else "tff"
    parents = [step.name for step in leaves if step.role not in GOAL_ROLES]
    if goals := [step for step in leaves if step.role in GOAL_ROLES]:
        texts.append(_negation(language, goals))
        parents.append("negation")
    source = f"inference(hammer,[status(thm)],[{','.join(parents)}])"
    declarations = _declarations(problem, list(leaves.values()))
    return [*declarations, *texts, f"{language}(refutation, plain, $false, {source}).\n"]


def _negation(language: str, goals: Sequence[ProofStep]) -> str:
    formula = " & ".join(f"({goal.formula})" for goal in goals)
    source = f"inference(negate_conjecture,[status(cth)],[{','.join(x.name for x in goals)}])"
    return f"{language}(negation, negated_conjecture, ~({formula}), {source}).\n"


def _declarations(problem: Problem, leaves: Sequence[Statement]) -> list[str]:
    """The problem's own, of the symbols in the leaves and of the types in those."""
    index = problem.texts.statements(_no_poll)
    needed: dict[int, Statement] = {}
    pending = list(leaves)
    while pending:
        for word in set(pending.pop().tokens(_no_poll)):
            found = index.declarations(spelling(word))
            pending += [each for position, each in found.items() if position not in needed]
            needed |= found
    return [
        f"{each.language}(t{number}, type, {formula_text(each, _no_poll)}).\n"
        for number, (_, each) in enumerate(sorted(needed.items()), 1)
    ]


def _no_poll() -> None:
    pass
