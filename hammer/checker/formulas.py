"""The rules on formulas: moving a quantifier inwards, and extracting one clause."""

from collections.abc import Sequence

from hammer.checker.logic import (
    AND,
    DISTINCT,
    EQUAL,
    EXISTS,
    FALSE,
    FORALL,
    IFF,
    IMPLIES,
    NOT,
    OR,
    QUANTIFIERS,
    TRUE,
    Bank,
    Expr,
    Invalid,
    Path,
    Substitution,
    strip,
)
from hammer.checker.steps import Bind, Branch, Choice, Pair, Use


def move_quantifier(bank: Bank, formula: Expr, path: Path) -> Expr:
    """An equivalent formula, with the quantifier at the path one level further in."""
    return bank.replace(formula, path, lambda quantified: _push(bank, quantified))


def _push(bank: Bank, quantified: Expr) -> Expr:
    if quantified.head not in QUANTIFIERS:
        raise Invalid("a move points at no quantifier")
    quantifier, (variable, body) = quantified.head, quantified.args
    if not body.free & variable.free:
        return body
    if body.head is quantifier:
        return bank.quantify(quantifier, (body.args[0], variable), body.args[1])
    if body.head not in (NOT, AND, OR, IMPLIES):
        raise Invalid(f"a quantifier cannot move across {body.head.name}")
    parts = list(body.args)
    holders = [i for i, part in enumerate(parts) if part.free & variable.free]
    if len(holders) == 1 or (body.head is AND) == (quantifier is FORALL):
        dual = EXISTS if quantifier is FORALL else FORALL
        for i in holders:
            negative = i == 0 and body.head in (NOT, IMPLIES)
            parts[i] = bank.make(dual if negative else quantifier, variable, parts[i])
    elif len(holders) < len(parts):
        group = bank.make(quantifier, variable, bank.make(body.head, *(parts[i] for i in holders)))
        parts = [part for part in parts if not part.free & variable.free]
        parts.insert(holders[0], group)
    else:
        raise Invalid(f"{variable.head.name} occurs in every part, so its quantifier cannot move")
    return bank.make(body.head, *parts)


def extract_clause(bank: Bank, formula: Expr, choices: Sequence[Choice]) -> list[Expr]:
    """The literals of one clause that follows from the formula and the steps that are used."""
    pending = list(reversed(choices))
    literals = []
    crossing: tuple[Expr, Expr, bool] | None = None
    # The disjunction of `literals` and of the signed instances on the stack always follows.
    stack: list[tuple[Expr, bool, Substitution]] = [(formula, True, {})]
    while stack:
        bank.poll()
        node, positive, bindings = stack.pop()
        head, args = node.head, node.args
        choice = pending[-1] if pending else None
        if isinstance(choice, Use):
            left, right, equivalent = crossing = crossing or _sides(bank, choice)
            forwards = positive and not equivalent
            if node is (left if forwards else right):
                stack.append((right if forwards else left, positive, bindings))
                pending.pop()
                crossing = None
                continue
        if head is NOT:
            stack.append((args[0], not positive, bindings))
        elif head in QUANTIFIERS:
            variable, body = args
            if body.free & variable.free:
                if (head is FORALL) != positive:
                    raise Invalid(f"no Skolem axiom is used for {variable.head.name}")
                if not isinstance(choice, Bind) or choice.variable is not variable:
                    raise Invalid(f"no term is given for {variable.head.name}")
                bindings = {**bindings, variable: choice.term}
                pending.pop()
            stack.append((body, positive, bindings))
        elif head is IFF:
            if not isinstance(choice, Branch) or choice.part not in (0, 1):
                raise Invalid("no half of an equivalence is chosen")
            pending.pop()
            stack.append((args[1], choice.part == 0, bindings))
            stack.append((args[0], (choice.part == 0) != positive, bindings))
        elif head is AND or head is OR or head is IMPLIES:
            taken = range(len(args))
            if (head is AND) == positive:
                if not isinstance(choice, Branch) or choice.part not in taken:
                    raise Invalid("no part of a conjunction is chosen")
                pending.pop()
                taken = range(choice.part, choice.part + 1)
            for i in reversed(taken):
                stack.append((args[i], positive != (head is IMPLIES and i == 0), bindings))
        elif head is DISTINCT and positive:
            if not isinstance(choice, Pair) or not 0 <= choice.first < choice.second < len(args):
                raise Invalid("no pair of $distinct is chosen")
            pending.pop()
            stack.append(
                (bank.make(EQUAL, args[choice.first], args[choice.second]), False, bindings)
            )
        elif head is DISTINCT:
            for j, second in enumerate(args):
                stack.extend(
                    (bank.make(EQUAL, first, second), True, bindings) for first in args[:j]
                )
        elif head is not (FALSE if positive else TRUE):
            atom = bank.substitute(node, bindings)
            literals.append(atom if positive else bank.make(NOT, atom))
    if pending:
        raise Invalid("some hints are left over")
    return literals


def _sides(bank: Bank, use: Use) -> tuple[Expr, Expr, bool]:
    _, body = strip(FORALL, use.parent.formula)
    if body.head is not IMPLIES and body.head is not IFF:
        raise Invalid(f"{use.parent.name} is neither an implication nor an equivalence")
    left, right = bank.substitute_all(body.args, use.substitution)
    return left, right, body.head is IFF
