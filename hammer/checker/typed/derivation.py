"""Checks the typed steps of a proof. docs/reference/proof-format.md gives each rule.

Any model of the problem's premises in which its conjecture is false extends to a model of every
accepted step but the conjectures: only negation and Skolemisation add anything, and they add new
names.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hammer.checker.logic import Invalid
from hammer.checker.reader.problem import GOAL_ROLES, Statements
from hammer.checker.reader.statements import Statement
from hammer.checker.reader.tokens import Tokens
from hammer.checker.typed.reader import Reader
from hammer.checker.typed.syntax import Tree, parse, parse_statement
from hammer.checker.typed.terms import FUNCTION, Term, Terms, Type

# The axioms of the logic that the normal form of terms does not build in.
AXIOMS = {
    "if_true": "! [A: $tType,C: $o,X: A,Y: A] : (C => ($ite(C,X,Y) = X))",
    "if_false": "! [A: $tType,C: $o,X: A,Y: A] : ((~ C) => ($ite(C,X,Y) = Y))",
    "congruence": "! [A: $tType,B: $tType,Q: A > B,X: A,Y: A] : ((X = Y) => ((Q @ X) = (Q @ Y)))",
    "choice": "! [A: $tType,P: A > $o,X: A] : ((P @ X) => (P @ (@@+ @ A @ P)))",
    "description": "! [A: $tType,P: A > $o,X: A] : "
    "((! [Y: A] : ((P @ Y) <=> (Y = X))) => ((@@- @ A @ P) = X))",
}


class TypedStep(NamedTuple):
    rule: str
    tree: Tree
    formula: Term | None  # That of an input or an axiom depends on its type variables.
    parents: tuple[str, ...] = ()
    input: Statement | None = None


class Derivation:
    def __init__(self, terms: Terms, statements: Statements, reader: Reader) -> None:
        self._terms, self._statements, self._reader = terms, statements, reader
        self.steps: dict[str, TypedStep] = {}
        self.goals = list(statements.goals().values())
        for goal in self.goals:
            reader.tree(goal)

    def add(self, line: Statement) -> None:
        """Raises `Invalid` unless the line is a right step."""
        if line.name in self.steps:
            raise Invalid("an earlier step has this name")
        tree, *annotations = parse_statement(line, self._terms.poll)
        hints = {x.text: x.children for each in annotations[1:] for x in each.children}
        match annotations[:1]:
            case [Tree("name", "file", (_, original))]:
                step, role = self._input(original.text, line.role, tree), line.role
            case [Tree("name", "introduced", (Tree(text="tautology"), Tree("[", _, (how,)), _))]:
                step, role = self._axiom(how.text, tree), "plain"
            case [Tree("name", "inference", (rule, Tree("[", _, (status,)), Tree("[", _, cited)))]:
                negates = rule.text == "negate_conjecture"
                if status != Tree("name", "status", (Tree("name", status_of(rule.text)),)):
                    raise Invalid(f"its status is not {status_of(rule.text)}")
                step = self._inference(rule.text, tree, tuple(x.text for x in cited), hints)
                role = "negated_conjecture" if negates else "plain"
            case _:
                raise Invalid("its source is not file, introduced or inference")
        if line.role != role:
            raise Invalid(f"its role is not {role}")
        self.steps[line.name] = step

    def formula(self, name: str, types: Sequence[Type] = ()) -> Term:
        """What an earlier step asserts, at these types."""
        step, rest = self._step(name), iter(types)
        if step.input is None and step.formula is None:
            formula = self._reader.of_proof(rest).formula(step.tree)
        elif step.input is None:
            formula = step.formula  # type: ignore[assignment]
        elif step.input.role in GOAL_ROLES:
            raise Invalid(f"it assumes the conjecture {name}")
        else:
            for type_ in types:
                self._reader.admit(type_)
            formula = self._reader.instance(step.tree, rest)
        _require_used_up(rest)
        return formula

    def _step(self, name: str) -> TypedStep:
        if name not in self.steps:
            raise Invalid(f"its parent {name} is not an earlier step")
        return self.steps[name]

    def _input(self, name: str, role: str, tree: Tree) -> TypedStep:
        for statement in self._statements.named(name).values():
            if statement.role == role and _same_tree(self._reader.tree(statement), tree):
                return TypedStep("input", tree, None, (), statement)
        raise Invalid(f"the problem has no such {role} named {name}")

    def _axiom(self, name: str, tree: Tree) -> TypedStep:
        poll = self._terms.poll
        if name in AXIOMS:
            (axiom,) = parse(list(Tokens(f"{AXIOMS[name]}).".encode(), 0, poll)), True, poll)
            if not _same_tree(axiom, tree):
                raise Invalid(f"it is not the axiom {name}")
            return TypedStep(name, tree, None)
        formula = self._reader.of_proof().formula(tree)
        is_pair = formula.kind == "not" and formula.args[0].kind == "equal"
        if name != "distinct_objects" or not (is_pair or formula.kind == "distinct"):
            raise Invalid("it is no axiom of the logic, and no disequation between objects")
        sides = formula.args[0].args if is_pair else formula.args
        for side in sides:
            # An object from elsewhere would rule out the models that have no room for it.
            is_object = side.kind == "constant" and side.head[0][0] == '"'
            if not is_object or not self._reader.has_object(side.head[0]):
                raise Invalid("a side is not a distinct object of the problem")
        if len({side.head[0] for side in sides}) < len(sides):
            raise Invalid("it has an object twice")
        return TypedStep(name, tree, formula)

    def _inference(
        self, rule: str, tree: Tree, parents: tuple[str, ...], hints: dict[str, tuple[Tree, ...]]
    ) -> TypedStep:
        if not parents or (parents[1:] and rule in ("split", "skolemize")):
            raise Invalid("it has the wrong number of parents")
        types, values = (_embedded(hints.get(key, ())) for key in ("types", "terms"))
        # New names must be introduced before the step's own formula mentions them.
        if rule == "negate_conjecture":
            derived = self._negation(parents, types)
        elif rule == "instantiate":
            derived = self._instance(parents, types, values, _count(hints.get("variables", ())))
        elif rule == "skolemize":
            derived = self._witnessed(self.formula(parents[0]), values)
        elif rule == "split":
            derived = self.formula(parents[0])
        else:
            raise Invalid(f"{rule} is no rule on typed formulas")
        stated = self._reader.of_proof().formula(tree)
        follows = stated is derived or derived is self._terms.false
        if not (
            follows or (rule == "split" and self._conjuncts(stated) <= self._conjuncts(derived))
        ):
            raise Invalid("its hints lead to another formula")
        return TypedStep(rule, tree, stated, parents)

    def _negation(self, parents: Sequence[str], names: Sequence[Tree]) -> Term:
        """The conjectures fail at some types, which get new and different names."""
        if not self.goals or [self._step(name).input for name in parents] != self.goals:
            raise Invalid("its parents are not all the conjectures of the problem, in order")
        types = iter([self._reader.of_proof().type(self._introduce(name)) for name in names])
        goals = [self._reader.instance(self._reader.tree(goal), types) for goal in self.goals]
        _require_used_up(types)
        return self._terms.negate(self._terms.join("and", goals))

    def _witnessed(self, formula: Term, names: Sequence[Tree]) -> Term:
        terms = self._terms
        for name in names:
            witness = self._reader.of_proof().term(self._introduce(name))
            if formula.kind == "not" and formula.args[0].kind == "forall":
                formula = terms.negate(self._at(formula.args[0], [witness]))
        return formula

    def _introduce(self, name: Tree) -> Tree:
        if name.kind != "name" or name.children or not name.text[0].islower():
            raise Invalid("a new name must be a plain word")
        self._reader.signature.introduce(name.text)
        return name

    def _instance(
        self, parents: Sequence[str], types: Sequence[Tree], values: Sequence[Tree], count: int
    ) -> Term:
        terms, proof = self._terms, self._reader.of_proof
        formula = self.formula(parents[0], [proof().type(each) for each in types])
        if parents[1:]:
            formula = terms.replace(formula, dict(map(self._sides, parents[1:])))
        functions = [proof().term(each) for each in values]
        # Each value is a function of the variables over which the instance is closed.
        variables: list[Term] = []
        type_ = functions[0].type if functions else terms.boolean
        for index in reversed(range(count)):
            if type_.name != FUNCTION:
                raise Invalid("its terms do not take as many arguments as it has variables")
            domain, type_ = type_.args
            variables.append(terms.bound(index, domain))
        formula = self._at(formula, [terms.apply(function, *variables) for function in functions])
        for variable in reversed(variables):
            formula = terms.forall(variable.type, formula)
        return formula

    def _sides(self, name: str) -> tuple[Term, Term]:
        step = self._step(name)
        if step.formula is None or step.tree.kind not in ("=", "<=>"):
            raise Invalid(f"{name} is not a derived equation")
        left, right = (self._reader.of_proof().term(side) for side in step.tree.children)
        if self._terms.equal(left, right) is not step.formula:
            raise Invalid(f"the sides of {name} cannot be read apart")
        return left, right

    def _at(self, formula: Term, values: Sequence[Term]) -> Term:
        """Puts the values for the first universal variables of `![X]: (A => ![Y]: B)`."""
        terms, used, guards = self._terms, 0, []
        while used < len(values) and formula.kind in ("forall", "implies"):
            if formula.kind == "implies":
                guards.append(terms.substitute(formula.args[0], values[:used]))
            elif formula.head is not values[used].type:
                raise Invalid(f"its term {used + 1} has the wrong type")
            used += formula.kind == "forall"
            formula = formula.args[-1]
        formula = terms.substitute(formula, values[:used])
        for guard in reversed(guards):
            formula = terms.implies(guard, formula)
        return formula

    def _conjuncts(self, formula: Term) -> set[Term]:
        """The formula is equivalent to the conjunction of these."""
        negate, found, seen, stack = self._terms.negate, set(), {self._terms.true}, [formula]
        while stack:
            if (part := stack.pop()) in seen:
                continue
            seen.add(part)
            denied = part.args[0] if part.kind == "not" else None
            if part.kind == "and":
                stack += part.args
            elif denied and denied.kind == "or":
                stack += map(negate, denied.args)
            elif denied and denied.kind == "implies":
                stack += denied.args[0], negate(denied.args[1])
            else:
                found.add(part)
        return found


def status_of(rule: str) -> str:
    """How a typed inference relates to its parents, in the SZS ontology."""
    return {"negate_conjecture": "cth", "skolemize": "esa"}.get(rule, "thm")


def _embedded(hints: Sequence[Tree]) -> list[Tree]:
    if any(hint.text != "$thf" or len(hint.children) != 1 for hint in hints):
        raise Invalid("a term or a type of a hint is not in $thf(...)")
    return [hint.children[0] for hint in hints]


def _count(hints: Sequence[Tree]) -> int:
    digits = hints[0].text if hints else "0"
    if not digits.isdecimal() or len(digits) > 6:
        raise Invalid("its number of variables is no number")
    return int(digits)


def _require_used_up(types: Iterator[Type]) -> None:
    if next(types, None) is not None:
        raise Invalid("it gives more types than there are type variables")


def _same_tree(first: Tree, second: Tree) -> bool:
    """Comparing the tuples would recurse."""
    stack = [(first, second)]
    while stack:
        left, right = stack.pop()
        if left[:2] != right[:2] or len(left.children) != len(right.children):
            return False
        stack += zip(left.children, right.children, strict=True)
    return True
