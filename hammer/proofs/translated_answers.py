"""The witnesses that the proof of a translated problem gives, in the problem's own symbols.

`![X]: ~ body` has no conjunct but itself. So a first-order formula that restates the negated
question, after nothing but splits, starts with the question's variables in their order.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hammer.checker.logic import FORALL, Bank, Expr, parts, strip
from hammer.checker.models.arithmetic import OPERATIONS, TooLarge
from hammer.checker.numbers import Number, is_interpreted, numeral_value
from hammer.checker.reader.problem import GOAL_ROLES
from hammer.checker.reader.statements import Statement
from hammer.checker.steps import Restatement, Step
from hammer.checker.typed.syntax import Tree, parse_statement, uncurried
from hammer.proofs.answers import answer_text, instances_used
from hammer.proofs.notation import numeral

_LONGEST_TEXT = 100_000  # An entry may repeat its argument, so a small term can have a vast text.


class _Applied(NamedTuple):
    head: str
    arguments: tuple[str, ...] = ()


class _NoNotation(Exception):
    """The witness is more than names applied to one another, or is too long."""


def find_translated_answers(
    bank: Bank, steps: Sequence[Step], typed_part: Sequence[Statement]
) -> tuple[str, ...]:
    """As `find_answers`, for a checked proof. Only a problem with one goal gets an answer."""
    goals = [line for line in typed_part if line.role in GOAL_ROLES]
    count = _variable_count(parse_statement(goals[0], bank.poll)[0]) if len(goals) == 1 else 0
    if not count:
        return ()
    entries, is_whole = _read(bank, typed_part)
    uses = [
        (step, is_whole[step.reason.typed_step])
        for step in steps
        if isinstance(step.reason, Restatement) and step.reason.typed_step in is_whole
    ]
    if [whole for _, whole in uses] != [True]:
        return ()
    negation = uses[0][0]
    variables = strip(FORALL, negation.formula)[0][:count]
    if len(variables) < count:
        return ()
    (found,) = instances_used(bank, steps, negation, [variables])
    writer = _Writer(bank, entries, goals[0].language == "thf")
    try:
        return (answer_text(map(writer.text, terms) for terms in found),) if found else ()
    except (_NoNotation, TooLarge, RecursionError):
        return ()


def _variable_count(goal: Tree) -> int:
    count = 0
    while goal.kind == "?":
        *bindings, goal = goal.children
        count += len(bindings)
    return count


def _read(bank: Bank, lines: Sequence[Statement]) -> tuple[dict[str, Tree], dict[str, bool]]:
    """The dictionary, and whether each step that rests on the negated goal only repeats it."""
    entries: dict[str, Tree] = {}
    is_whole: dict[str, bool] = {}
    for line in lines:
        match line.role, parse_statement(line, bank.poll):
            case "type", [name, _, Tree("[", _, (Tree("name", "stands_for", (embedded,)),))]:
                if line.language != "thf" and embedded.text == "$thf" and embedded.children:
                    entries[name.text] = embedded.children[0]
            case "negated_conjecture", [_, Tree("name", "inference"), *_]:
                is_whole[line.name] = True
            case "plain", [_, Tree("name", "inference", (rule, _, cited)), *_]:
                if known := [is_whole[x.text] for x in cited.children if x.text in is_whole]:
                    is_whole[line.name] = rule.text == "split" and all(known)
    return entries, is_whole


class _Writer:
    """Puts the dictionary's entries for the symbols, and works out arithmetic on numerals."""

    def __init__(self, bank: Bank, entries: Mapping[str, Tree], higher_order: bool) -> None:
        self._bank, self._entries, self._higher_order = bank, entries, higher_order

    def text(self, term: Expr) -> str:
        numbers: dict[Expr, Number] = {}
        written: dict[Expr, _Applied] = {}
        for part in sorted(parts([term]), key=lambda part: part.size):
            self._bank.poll()
            if (number := _number(part, numbers)) is not None:
                numbers[part] = number
                written[part] = _Applied(numeral(number, part.head.sort, self._higher_order))
            else:
                name = part.head.name
                entry = self._entries.get(name, Tree("name", name))
                written[part] = self._applied(entry, [written[x] for x in part.args], {})
        return self._joined(written[term])

    def _applied(
        self, function: Tree, arguments: Sequence[_Applied], bound: Mapping[str, _Applied]
    ) -> _Applied:
        head, own = uncurried(function)
        own = [*head.children, *own] if head.kind == "name" else own
        arguments = [*(self._applied(each, (), bound) for each in own), *arguments]
        if head.kind == "^" and (count := len(head.children) - 1) <= len(arguments):
            values = {x.text: arguments[at] for at, x in enumerate(head.children[:count])}
            return self._applied(head.children[-1], arguments[count:], {**bound, **values})
        if head.kind not in ("name", "variable"):
            raise _NoNotation
        name, earlier = bound.get(head.text, _Applied(head.text))
        return _Applied(name, (*earlier, *map(self._joined, arguments)))

    def _joined(self, term: _Applied) -> str:
        head, arguments = term
        if not arguments:
            return head
        if sum(map(len, arguments)) > _LONGEST_TEXT:
            raise _NoNotation
        if self._higher_order:
            return f"({' @ '.join((head, *arguments))})"
        return f"{head}({','.join(arguments)})"


def _number(term: Expr, known: Mapping[Expr, Number]) -> Number | None:
    """Its value, if it has the same one in every model. A division by zero has not."""
    if term.is_variable or not is_interpreted(term.head) or any(x not in known for x in term.args):
        return None
    name, values = term.head.name, [known[each] for each in term.args]
    if name.startswith(("$quotient", "$remainder")) and not values[1]:
        return None
    return OPERATIONS[name](*values) if values else numeral_value(name)
