"""The witnesses that a proof gives for an existential conjecture.

A refutation uses some instances of the negated conjecture, so the conjecture holds for one of them
(Green, 1969). They are found by carrying the quantified variables through the substitutions of the
proof. The checker vouches for the proof, and not for this reading of it.
"""

from collections.abc import Iterable, Mapping, Sequence

from hammer.checker import steps as kinds
from hammer.checker.logic import EXISTS, FORALL, INDIVIDUAL, QUANTIFIERS, Bank, Expr, parts, strip
from hammer.checker.steps import Step
from hammer.proofs.notation import Notation
from hammer.proofs.splitting import Witnesses, find_witnesses

# An answer with more alternatives, or with larger terms, helps nobody.
MOST_ALTERNATIVES = 32
LARGEST_TERM = 10_000

_Terms = tuple[Expr, ...]


class _NoAnswer(Exception):
    pass


def find_answers(bank: Bank, steps: Sequence[Step]) -> tuple[str, ...]:
    """At most one answer, in SZS form: `[[a,b]|_]`, or `[([a]|[b])|_]` if one of two holds."""
    try:
        found = _instances(bank, steps, _goal_clauses(bank, steps))
        for witnesses in find_witnesses(bank, steps):
            found = _without_witnesses(bank, steps, found, witnesses)
    except _NoAnswer:
        return ()
    notation = Notation(bank, typed=False)
    tuples = [f"[{','.join(map(notation.text, terms))}]" for terms in found]
    return (f"[{tuples[0]}|_]" if len(tuples) == 1 else f"[({'|'.join(tuples)})|_]",)


def _goal_clauses(bank: Bank, steps: Sequence[Step]) -> dict[Step, _Terms]:
    """The clauses of the negated conjecture, each with its terms for the quantified variables."""
    negation = next((step for step in steps if isinstance(step.reason, kinds.Negation)), None)
    variables = strip(EXISTS, negation.formula.args[0])[0] if negation else []
    if not variables:
        raise _NoAnswer
    forms, clauses = {negation}, {}
    for step in steps:
        match step.reason:
            case kinds.Miniscope(parent, _) if parent in forms:
                forms.add(step)
            case kinds.Clausify(parent, choices) if parent in forms:
                axioms = [x.parent.formula for x in choices if isinstance(x, kinds.Use)]
                used = parts(strip(FORALL, axiom)[1] for axiom in axioms)
                if any(x.head in QUANTIFIERS and x.args[0] in variables for x in used):
                    raise _NoAnswer  # A definition hides the quantifier.
                bound = {x.variable: x.term for x in choices if isinstance(x, kinds.Bind)}
                clauses[step] = tuple(bound.get(x) or _anything(bank, x) for x in variables)
    return clauses


def _instances(bank: Bank, steps: Sequence[Step], seeds: Mapping[Step, _Terms]) -> list[_Terms]:
    """What the terms of the seed clauses have become at the last step."""
    carried: dict[Step, list[_Terms]] = {}
    for step in steps:
        bank.poll()
        found = [seeds[step]] if step in seeds else []
        for link in step.reason.links if isinstance(step.reason, kinds.Chain) else ():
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
    replaced = []
    seeds = dict.fromkeys(assumptions, variables)
    for instance in _instances(bank, steps, seeds):
        images = dict(zip(constants, instance, strict=True))
        for part in sorted(within, key=lambda part: part.size):
            if part.args:
                images[part] = bank.make(part.head, *[images.get(x, x) for x in part.args])
        replaced += [tuple(images.get(term, term) for term in terms) for terms in found]
    return _limited(replaced)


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
