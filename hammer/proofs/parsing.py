"""Reads the steps of a printed proof back, one at a time, so that the first bad one is named.

What a line says to other tools (role, status, parents) must agree with the hints that are checked.
This reading is not trusted. Whatever steps it gives, the checker accepts them only if they refute
the problem, which it reads for itself.
"""

from collections.abc import Iterable, Iterator, Sequence

from hammer.checker import steps as kinds
from hammer.checker.logic import FORALL, Expr, Invalid, Substitution, Symbol, strip
from hammer.checker.numbers import Number, numeral_value
from hammer.checker.proof import BadStep
from hammer.checker.steps import Step
from hammer.proofs.printing import role_of, status_of
from hammer.proofs.trees import Tree, Vocabulary
from hammer.reading.names import unquote

_LONGEST_NUMBER = 18  # Digits.


def read_steps(trees: Iterable[Tree], vocabulary: Vocabulary) -> Iterator[Step]:
    """Raises `BadStep` at a line that is TPTP but no step of ours."""
    reader = _StepReader(vocabulary)
    for tree in trees:
        if tree.kind not in ("fof", "cnf", "tff"):
            raise BadStep("", f"a proof cannot hold {tree.kind}(...)")
        name, role, content, *annotations = tree.children
        try:
            if role.children[0].text == "type":
                vocabulary.declare(content)
            else:
                yield reader.step(name.text, role.children[0].text, content, annotations)
        except Invalid as error:
            raise BadStep(name.text, str(error)) from None


class _StepReader:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._steps: dict[str, Step] = {}

    def step(self, name: str, role: str, content: Tree, annotations: Sequence[Tree]) -> Step:
        if name in self._steps:
            raise Invalid("an earlier step has this name")
        if not annotations:
            raise Invalid("it has no source")
        formula = self._vocabulary.formula(content)
        hints = _items(annotations[1]) if annotations[1:] else ()
        match _call(annotations[0]):
            case "file", [file, original]:
                step = Step(name, formula, kinds.Input(_word(original), role, unquote(_word(file))))
            case "introduced", [how, details, _]:
                reason = self._introduction(_word(how), _items(details))
                is_clause = isinstance(reason, kinds.Lemma)
                step = Step(name, strip(FORALL, formula)[1] if is_clause else formula, reason)
            case "inference", [rule, details, parents] if _word(rule) == "translate":
                if _status(details) != "thm" or len(_items(parents)) != 1:
                    raise Invalid("a translation has the status thm, and one parent")
                step = Step(name, formula, kinds.Restatement(_word(_items(parents)[0])))
            case "inference", [rule, details, parents]:
                cited = [self._parent(parent) for parent in _items(parents)]
                step = self._inference(name, formula, _word(rule), cited, hints)
                if set(cited) != set(kinds.parents(step)):
                    raise Invalid("its list of parents is not what its hints cite")
                if _status(details) != status_of(step.reason):
                    raise Invalid(f"its status is not {status_of(step.reason)}")
            case _:
                raise Invalid("its source is not file, introduced or inference")
        if role != role_of(step.reason):
            raise Invalid(f"its role is not {role_of(step.reason)}")
        self._steps[name] = step
        return step

    def _introduction(self, how: str, details: Sequence[Tree]) -> kinds.Reason:
        match how, [_call(detail) for detail in details]:
            case "tautology", [("distinct_objects", [])]:
                return kinds.DistinctObjects()
            case "tautology", [("dictionary", [])]:
                return kinds.Restatement("")
            case "tautology", [("farkas", [factors])]:
                return kinds.Lemma("farkas", tuple(map(_factor, _items(factors))))
            case "tautology", [(rule, [])]:
                return kinds.Lemma(rule)
            case "axiom_of_choice", [("new_symbols", [kind, names])] if _word(kind) == "skolem":
                return kinds.Skolem(tuple(map(self._symbol, _items(names))))
            case "definition", [("new_symbols", [_, names])] if len(_items(names)) == 1:
                return kinds.Definition(self._symbol(_items(names)[0]))
        raise Invalid("it is no definition, Skolem axiom or tautology")

    def _inference(
        self, name: str, formula: Expr, rule: str, cited: Sequence[Step], hints: Sequence[Tree]
    ) -> Step:
        if rule == "negate_conjecture":
            return Step(name, formula, kinds.Negation(tuple(cited)))
        if not cited:
            raise Invalid("it has no parent")
        if rule == "miniscope":
            return Step(name, formula, kinds.Miniscope(cited[0], tuple(map(_move, hints))))
        _, clause = strip(FORALL, formula)  # TFF has no free variables.
        if rule == "clausify":
            return Step(name, clause, kinds.Clausify(cited[0], tuple(map(self._choice, hints))))
        return Step(name, clause, kinds.Chain(rule, tuple(map(self._link, hints))))

    def _choice(self, hint: Tree) -> kinds.Choice:
        match _call(hint):
            case "bind", _:
                return self._bind(hint)
            case "branch", [part]:
                return kinds.Branch(_number(part))
            case "pair", [first, second]:
                return kinds.Pair(_number(first), _number(second))
            case "use", [parent, bindings]:
                return kinds.Use(*self._instance(parent, bindings))
        raise Invalid(f"its hint {_call(hint)[0]} is unknown or malformed")

    def _link(self, hint: Tree) -> kinds.Link:
        match _call(hint):
            case "instantiate", [parent, bindings]:
                return kinds.Instantiate(*self._instance(parent, bindings))
            case "resolve", [parent, bindings, pivot]:
                return kinds.Resolve(*self._instance(parent, bindings), _number(pivot))
            case "rewrite", [parent, bindings, k, way, i, path] if _word(way) in ("ltr", "rtl"):
                step, substitution = self._instance(parent, bindings)
                backwards = _word(way) == "rtl"
                return kinds.Rewrite(
                    step, substitution, _number(k), backwards, _number(i), _path(path)
                )
            case "rewrite_next", [parent, k, way, i, up, path] if _word(way) in ("ltr", "rtl"):
                step, backwards = self._parent(parent), _word(way) == "rtl"
                return kinds.RewriteNext(
                    step, _number(k), backwards, _number(i), _number(up), _path(path)
                )
            case "rewrite_assuming", [term, i, path]:
                return kinds.RewriteAssuming(self._vocabulary.term(term), _number(i), _path(path))
            case "reflexivity", []:
                return kinds.Reflexivity()
        raise Invalid(f"its hint {_call(hint)[0]} is unknown or malformed")

    def _instance(self, parent: Tree, bindings: Tree) -> tuple[Step, Substitution]:
        return self._parent(parent), dict(map(self._bind, _items(bindings)))

    def _bind(self, hint: Tree) -> kinds.Bind:
        match _call(hint):
            case "bind", [variable, term]:
                value = self._vocabulary.term(term)
                return kinds.Bind(self._vocabulary.term(variable, value.head.sort), value)
        raise Invalid("a substitution holds something other than bind(X,$fot(TERM))")

    def _parent(self, tree: Tree) -> Step:
        if _word(tree) not in self._steps:
            raise Invalid(f"its parent {_word(tree)} is not an earlier step")
        return self._steps[_word(tree)]

    def _symbol(self, tree: Tree) -> Symbol:
        symbol = self._vocabulary.known(_word(tree))
        if symbol is None:
            raise Invalid(f"its new symbol {_word(tree)} is neither used nor declared")
        # Soundness needs less, but other tools read a proof beside the whole problem.
        if self._vocabulary.in_problem(symbol.name):
            raise Invalid(f"{symbol.name} is not fresh: the problem has it")
        return symbol


def _call(tree: Tree) -> tuple[str, Sequence[Tree]]:
    if tree.kind not in ("general_function", "numeral"):
        raise Invalid("an annotation lacks a name where one is needed")
    return tree.children[0].text, tree.children[1:]


def _word(tree: Tree) -> str:
    name, arguments = _call(tree)
    if arguments:
        raise Invalid(f"{name} should have no arguments")
    return name


def _items(tree: Tree) -> Sequence[Tree]:
    if tree.kind != "general_list":
        raise Invalid("an annotation lacks a list where one is needed")
    return tree.children


def _number(tree: Tree) -> int:
    digits = _word(tree)
    if not digits.isdecimal() or len(digits) > _LONGEST_NUMBER:
        raise Invalid(f"{digits[:_LONGEST_NUMBER]} is not a position")
    return int(digits)


def _factor(tree: Tree) -> Number:
    if tree.kind != "numeral":
        raise Invalid(f"the factor {_word(tree)} is not a number")
    return numeral_value(_word(tree))


def _path(tree: Tree) -> tuple[int, ...]:
    return tuple(map(_number, _items(tree)))


def _move(hint: Tree) -> tuple[int, ...]:
    match _call(hint):
        case "move", [path]:
            return _path(path)
    raise Invalid("miniscope has a hint other than move(PATH)")


def _status(details: Tree) -> str:
    match [_call(detail) for detail in _items(details)]:
        case [("status", [status])]:
            return _word(status)
    raise Invalid("its inference does not give just a status")
