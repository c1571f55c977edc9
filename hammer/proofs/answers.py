"""The witnesses that a proof gives for an existential conjecture.

A refutation uses some instances of the negated conjecture, so the conjecture holds for one of them
(Green, 1969). They are found by carrying the quantified variables through the substitutions of the
proof. The checker vouches for the proof, and not for this reading of it.
"""

import contextlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from hammer.checker import steps as kinds
from hammer.checker.formulas import extract_clause
from hammer.checker.logic import (
    EQUAL,
    EXISTS,
    FORALL,
    INDIVIDUAL,
    NOT,
    QUANTIFIERS,
    Bank,
    Expr,
    Invalid,
    parts,
    strip,
)
from hammer.checker.steps import Step
from hammer.proofs.answer_values import Evaluator, replaced
from hammer.proofs.notation import Notation
from hammer.proofs.splitting import Witnesses, find_witnesses

# An answer with more alternatives, or with larger terms, helps nobody.
MOST_ALTERNATIVES = 32
LARGEST_TERM = 10_000
UNKNOWN = "[_]"  # It keeps the place of a question among others that have answers.

_Terms = tuple[Expr, ...]
_Choices = Sequence[kinds.Choice]


class _Extraction(NamedTuple):
    """A clause of the negated conjecture."""

    step: Step
    goals: Sequence[Expr]  # After miniscoping.
    choices: Sequence[_Choices | None]  # Those made in each goal, if they can be told apart.


class _NoAnswer(Exception):
    pass


def find_answers(
    bank: Bank, steps: Sequence[Step], evaluator: Evaluator | None = None
) -> tuple[str, ...]:
    """An answer for each goal that starts with `?`, or none at all if the proof gives none.

    They are in SZS form: `[[a,b]|_]`, or `[([a]|[b])|_]` if one of two holds.
    """
    negation = next((step for step in steps if isinstance(step.reason, kinds.Negation)), None)
    reason = negation.reason if negation else None
    goals = reason.conjectures if isinstance(reason, kinds.Negation) else ()
    if not negation or not any(goal.formula.head is EXISTS for goal in goals):
        return ()
    notation, answers = Notation(bank, typed=False), []
    asked = [strip(EXISTS, goal.formula)[0] for goal in goals]
    for goal, found in zip(goals, instances_used(bank, steps, negation, asked), strict=True):
        is_question = isinstance(goal.reason, kinds.Input) and goal.reason.role == "question"
        if evaluator and is_question:
            found = [_values(goal.formula, terms, evaluator) for terms in found]
        if goal.formula.head is EXISTS:
            answers.append(answer_text(map(notation.text, terms) for terms in found))
    return () if set(answers) == {UNKNOWN} else tuple(answers)


def instances_used(
    bank: Bank, steps: Sequence[Step], negation: Step, asked: Sequence[Sequence[Expr]]
) -> Iterator[list[_Terms]]:
    """For each goal, the alternatives for the variables that it asks for. There may be none."""
    extractions = list(_extractions(bank, steps, negation, len(asked)))
    splits = find_witnesses(bank, steps)
    for number, variables in enumerate(asked):
        try:
            shares = _shares(steps, extractions, number) if variables else {}
            seeds = {step: _terms(bank, variables, each) for step, each in shares.items()}
            found = _instances(bank, steps, seeds)
            for witnesses in splits:
                found = _without_witnesses(bank, steps, found, witnesses)
        except _NoAnswer:
            found = []
        yield found


def answer_text(alternatives: Iterable[Iterable[str]]) -> str:
    tuples = list(dict.fromkeys(f"[{','.join(terms)}]" for terms in alternatives))
    if not tuples:
        return UNKNOWN
    return f"[{tuples[0]}|_]" if len(tuples) == 1 else f"[({'|'.join(tuples)})|_]"


def _values(question: Expr, terms: _Terms, evaluator: Evaluator) -> _Terms:
    """Evaluates each witness that only repeats the other side of an equation in the question."""
    variables, body = strip(EXISTS, question)
    witnesses = dict(zip(variables, terms, strict=True))
    values = dict(witnesses)
    for sides in (part.args for part in parts([body]) if part.head is EQUAL):
        for variable, other in (sides, sides[::-1]):
            # The search may have rewritten the arguments.
            if variable in witnesses and witnesses[variable].head is other.head:
                value = evaluator.value(witnesses[variable])
                values[variable] = value if value.size <= LARGEST_TERM else witnesses[variable]
    return tuple(values.values())


def _extractions(
    bank: Bank, steps: Sequence[Step], negation: Step, count: int
) -> Iterator[_Extraction]:
    forms = {negation}
    for step in steps:
        match step.reason:
            case kinds.Miniscope(parent, _) if parent in forms:
                forms.add(step)
            case kinds.Clausify(parent, choices) if parent in forms and count == 1:
                yield _Extraction(step, parent.formula.args, [choices])
            case kinds.Clausify(parent, choices) if parent in forms:
                goals = parent.formula.args[0].args
                yield _Extraction(step, goals, _divided(bank, goals, choices))
            case kinds.Chain() if not forms.isdisjoint(kinds.parents(step)):
                yield _Extraction(step, (), [None] * count)  # No choice says what is bound.


def _shares(
    steps: Sequence[Step], extractions: Iterable[_Extraction], goal: int
) -> dict[Step, _Choices | None]:
    """The clauses that deny the goal, with their choices in it. A definition may stand for it."""
    shares, definitions = {}, set()
    for step, goals, choices in extractions:
        match choices[goal]:
            case [kinds.Use(Step(_, formula, kinds.Definition()) as used)] if (
                formula.args[1] is goals[goal]
            ):
                definitions.add(used)
            case share:
                shares[step] = share
    for step in steps:
        match step.reason:
            case kinds.Clausify(parent, (kinds.Branch(1), *rest)) if parent in definitions:
                shares[step] = rest
    return shares


def _divided(bank: Bank, goals: Sequence[Expr], choices: _Choices) -> list[_Choices | None]:
    """Goals may share variables' names, so a choice belongs to the goal whose clause uses it up."""

    def share_of(goal: Expr) -> _Choices | None:
        for count in range(len(choices), -1, -1):
            with contextlib.suppress(Invalid):
                extract_clause(bank, bank.make(NOT, goal), choices[:count])
                return choices[:count]
        return None

    shares = []
    for goal in goals:
        shares.append(share := share_of(goal))
        choices = choices[len(share or ()) :]
    # Otherwise a definition stands for all the goals together.
    return shares if not choices and None not in shares else [None] * len(goals)


def _terms(bank: Bank, variables: Sequence[Expr], choices: _Choices | None) -> _Terms:
    """What a clause has in place of the goal's quantified variables."""
    if choices is None:
        raise _NoAnswer
    axioms = [x.parent.formula for x in choices if isinstance(x, kinds.Use)]
    used = parts(strip(FORALL, axiom)[1] for axiom in axioms)
    if any(x.head in QUANTIFIERS and x.args[0] in variables for x in used):
        raise _NoAnswer  # A definition hides the quantifier.
    bound = {x.variable: x.term for x in choices if isinstance(x, kinds.Bind)}
    return tuple(bound.get(x) or _anything(bank, x) for x in variables)


def _instances(bank: Bank, steps: Sequence[Step], seeds: Mapping[Step, _Terms]) -> list[_Terms]:
    """What the terms of the seed clauses have become at the last step."""
    carried: dict[Step, list[_Terms]] = {}
    for step in steps:
        bank.poll()
        found = [seeds[step]] if step in seeds else []
        for link in step.reason.links if isinstance(step.reason, kinds.Chain) else ():
            if isinstance(link, kinds.RewriteNext) and carried[link.parent]:
                raise _NoAnswer  # The link does not say which instance it uses.
            if isinstance(link, kinds.Instantiate | kinds.Resolve | kinds.Rewrite):
                for terms in carried[link.parent]:
                    found.append(tuple(bank.substitute_all(terms, link.substitution)))
        carried[step] = _limited(_release(bank, terms, step.formula) for terms in found)
    if not carried[steps[-1]]:
        raise _NoAnswer
    return carried[steps[-1]]


def _without_witnesses(
    bank: Bank, steps: Sequence[Step], found: list[_Terms], witnesses: Witnesses
) -> list[_Terms]:
    """A split's witnesses stand for whichever of the component's used instances fails."""
    variables, constants, assumptions = witnesses
    within = list(parts(term for terms in found for term in terms))
    if set(constants).isdisjoint(within):
        return found
    results = []
    seeds = dict.fromkeys(assumptions, variables)
    for instance in _instances(bank, steps, seeds):
        images = replaced(bank, within, dict(zip(constants, instance, strict=True)))
        results += [tuple(images[term] for term in terms) for terms in found]
    return _limited(results)


def _release(bank: Bank, terms: _Terms, clause: Expr) -> _Terms:
    """A variable that has left the clause can be anything, whatever its name means later."""
    loose = [x for term in terms for x in bank.free_variables(term) if not x.free & clause.free]
    return tuple(bank.substitute_all(terms, {x: _anything(bank, x) for x in loose}))


def _anything(bank: Bank, variable: Expr) -> Expr:
    sort = variable.head.sort
    suffix = "" if sort == INDIVIDUAL else "_" + "".join(filter(str.isalnum, ascii(sort)))
    return bank.variable("Any" + suffix, sort)


def _limited(alternatives: Iterable[_Terms]) -> list[_Terms]:
    distinct = list(dict.fromkeys(alternatives))
    sizes = (term.size for terms in distinct for term in terms)
    if len(distinct) > MOST_ALTERNATIVES or max(sizes, default=0) > LARGEST_TERM:
        raise _NoAnswer
    return distinct
