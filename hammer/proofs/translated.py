"""Prints the proof of a translated problem: typed steps, the dictionary, and first-order steps."""

from collections.abc import Sequence

from hammer import _prover
from hammer.base.result import ProofStep
from hammer.checker.logic import Bank
from hammer.checker.reader.statements import Statement, split
from hammer.checker.reader.tokens import Poll
from hammer.checker.steps import Input, Restatement, Step
from hammer.checker.typed.derivation import AXIOMS, status_of
from hammer.proofs.notation import ProofTooLarge
from hammer.proofs.printing import Line, Printer, joined
from hammer.reading import Problem, quote_file


def print_translated(
    bank: Bank,
    problem: Problem,
    translation: _prover.Translation,
    steps: Sequence[Step],
    control: _prover.Control,
) -> tuple[str, tuple[ProofStep, ...], list[Statement]]:
    """Returns the text, its lines, and the typed part as the checker takes it.

    The steps get their final names, and those that cite the translation become restatements.
    """
    inputs = {step: int(step.reason.name) for step in steps if isinstance(step.reason, Input)}
    try:
        declarations, typed, restated, sorts, symbols = translation.justify(
            [*inputs.values()], control
        )
    except _prover.TextTooLarge:
        raise ProofTooLarge from None
    for step, position in zip(inputs, restated, strict=True):
        step.reason = Restatement("" if position is None else _name(position))
    for position, step in enumerate(steps, len(typed)):
        step.name = _name(position)

    lines = [
        (
            f"thf(d{number}, type, {text}).\n",
            ProofStep(f"d{number}", "type", text, "declaration", ()),
        )
        for number, text in enumerate(declarations, 1)
    ]
    lines += [_typed_line(problem, _name(i), step, bank.poll) for i, step in enumerate(typed)]
    printer = Printer(bank, typed=True)
    first_order = [printer.line(step) for step in steps]
    renamed_sorts = {name: type_ for name, type_ in sorts if name != type_}
    lines += printer.declarations(renamed_sorts | dict(symbols))
    typed_part = split(joined(lines)[0].encode(), bank.poll)
    return *joined(lines + first_order), typed_part


def _name(position: int) -> str:
    return f"s{position + 1}"


def _typed_line(problem: Problem, name: str, step: "_prover._TypedStep", poll: Poll) -> Line:
    rule, formula, positions, types, terms, variables, index, axiom = step
    if index is not None:
        return _input_line(problem, name, index, poll)
    parents = tuple(map(_name, positions))
    role = "negated_conjecture" if rule == "negate_conjecture" else "plain"
    if parents:
        source = f"inference({rule},[status({status_of(rule)})],[{','.join(parents)}])"
    else:
        rule, formula = axiom or rule, formula or AXIOMS[axiom]
        source = f"introduced(tautology,[{rule}],[])"
    hints = [
        f"{key}({','.join(f'$thf({each})' for each in values)})"
        for key, values in (("types", types), ("terms", terms))
        if values
    ]
    hints += [f"variables({variables})"] if variables else []
    source += f", [{','.join(hints)}]" if hints else ""
    return f"thf({name}, {role}, {formula}, {source}).\n", ProofStep(
        name, role, formula, rule, parents
    )


def _input_line(problem: Problem, name: str, index: int, poll: Poll) -> Line:
    premise, role, _, file, _ = problem.formula(index)
    namesakes = list(problem.texts.statements(poll).named(premise).values())
    statement = namesakes[problem.find(premise).index(index)]
    formula = formula_text(statement, poll)
    source = f"file({quote_file(file)},{premise})"
    text = f"{statement.language}({name}, {role}, {formula}, {source}).\n"
    return text, ProofStep(name, role, formula, "input", (), premise)


def formula_text(statement: Statement, poll: Poll) -> str:
    """The formula as the user wrote it, on one line, without comments and annotations."""
    tokens, pieces, depth, end = statement.tokens(poll), [], 0, 0
    while depth or tokens.ahead not in (",", ")"):
        start, token = tokens.offset, tokens.take()
        depth += (token in ("(", "[")) - (token in (")", "]"))
        pieces.append(token if start == end else f" {token}")
        end = start + len(token.encode())
    return "".join(pieces).lstrip()
