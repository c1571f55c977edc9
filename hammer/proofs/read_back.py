"""Shows the first-order steps of a translated proof in the notation of the user's problem.

Each symbol of the translation is replaced by what it stands for, so `rev_nat_1(X)` reads
`rev @ nat @ X` in a THF problem, and `rev(nat,X)` in a TFF one. It is not checked.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count

from hammer.base.result import ProofStep
from hammer.checker.logic import Invalid
from hammer.checker.reader.tokens import Tokens
from hammer.checker.typed.syntax import BINDERS, Tree, parse

_LONGEST_FORMULA = 20_000  # Characters. A longer one stays as it was printed.
_MOST_PARTS = 20_000


def in_users_notation(steps: Sequence[ProofStep]) -> list[ProofStep]:
    """Leaves out each step that then says `t = t`, or reads as its only parent does."""
    entries = dict(x.formula.split(" := ", 1) for x in steps if x.rule == "dictionary")
    writer = _Writer(entries, any(_is_higher_order(x.formula) for x in steps if x.premise))
    shown: dict[str, ProofStep] = {}
    for step in steps:
        formula = step.formula if step.premise or step.role == "type" else writer.text(step.formula)
        parents = tuple(dict.fromkeys(shown[x].name for x in step.parents if x in shown))
        if len(parents) == 1 and shown[parents[0]].formula == formula:
            shown[step.name] = shown[parents[0]]
        elif formula != "$true" or step.premise:
            shown[step.name] = replace(step, formula=formula, parents=parents)
    return list(dict.fromkeys(shown.values()))


def _tokens(text: str) -> list[str]:
    return list(Tokens(f"{text}).".encode(), 0, lambda: None))


def _is_higher_order(formula: str) -> bool:
    return not {"@", "^"}.isdisjoint(_tokens(formula))


class _Writer:
    def __init__(self, entries: Mapping[str, str], curried: bool) -> None:
        self._entries, self._curried = entries, curried
        self._numbers, self._room = count(), 0

    def text(self, formula: str) -> str:
        self._numbers, self._room = count(), _MOST_PARTS
        try:
            inside = tree = self._expanded(_parsed(formula), {})
            while inside.kind == "!":
                inside = inside.children[-1]
            if inside.kind in ("=", "<=>") and inside.children[0] == inside.children[1]:
                return "$true"
            return self._written(tree)
        except (Invalid, RecursionError):
            return formula

    def _expanded(self, tree: Tree, values: Mapping[str, Tree]) -> Tree:
        """Bound variables are numbered afresh, so that putting in a value captures none."""
        self._room -= 1
        if self._room < 0:
            raise Invalid("it is too large to show")
        kind, text, children = tree
        if kind == "variable":
            return self._expanded(values[text], {}) if text in values else tree
        if kind in BINDERS:
            *bindings, body = children
            fresh, inner = [], dict(values)
            for binding in bindings:  # Its type may have a variable that an earlier one binds.
                name, type_ = f"V{next(self._numbers)}'", self._expanded(binding.children[0], inner)
                fresh.append(Tree("binding", name, (type_,)))
                inner[binding.text] = Tree("variable", name)
            return Tree(kind, "", (*fresh, self._expanded(body, inner)))
        parts = [self._expanded(child, values) for child in children]
        if kind == "name" and text in self._entries:
            return self._applied(self._expanded(_parsed(self._entries[text]), {}), parts)
        if kind == "name" and text[0] != "$":
            return self._applied(Tree("name", text), parts)
        return self._applied(parts[0], parts[1:]) if kind == "@" else Tree(kind, text, (*parts,))

    def _applied(self, function: Tree, arguments: Sequence[Tree]) -> Tree:
        if function.kind == "^" and arguments:
            first, *rest = function.children
            inside = Tree("^", "", (*rest,)) if rest[1:] else rest[0]
            return self._applied(self._expanded(inside, {first.text: arguments[0]}), arguments[1:])
        head = function.children if function.kind == "@" else (function,)
        return Tree("@", "", (*head, *arguments)) if arguments else function

    def _written(self, root: Tree) -> str:
        names: dict[str, str] = {}

        def listed(trees: Sequence[Tree]) -> str:
            return ",".join(write(each, False) for each in trees)

        def write(tree: Tree, bracketed: bool = True) -> str:
            kind, text, children = tree
            if kind in ("variable", "binding"):
                name = names.setdefault(text, f"X{len(names)}")
                return f"{name}: {write(children[0], False)}" if children else name
            if kind == "name":
                return f"{text}({listed(children)})" if children else text
            if kind == "[":
                return f"[{listed(children)}]"
            if kind == "~":
                return f"~ {write(children[0])}"
            if kind == "@" and not self._curried and children[0].kind == "name":
                return f"{children[0].text}({listed(children[1:])})"
            if kind in BINDERS:
                text = f"{kind} [{listed(children[:-1])}] : {write(children[-1])}"
            elif kind == ":":
                text += f": {write(children[0], False)}"
            elif kind == "operator":
                return text
            else:
                text = f" {kind} ".join(map(write, children))
            return f"({text})" if bracketed else text

        return write(root, bracketed=False)


def _parsed(formula: str) -> Tree:
    if len(formula) > _LONGEST_FORMULA:
        raise Invalid("it is too large to show")
    return parse(_tokens(formula), True, lambda: None)[0]
