"""A problem as the texts that it consists of, and its statements once includes are filled in.

The caller only fetches bytes. Which statements they hold, and which of those a selection keeps, is
decided here. Nothing is split until statements are asked for, and then each text only once.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence

from hammer.checker.logic import Invalid
from hammer.checker.reader.statements import Statement, Text, statement_name
from hammer.checker.reader.tokens import Poll, Tokens, spelling

GOAL_ROLES = ("conjecture", "question")
_PREMISE_ROLES = (
    *("axiom", "hypothesis", "definition", "assumption", "lemma", "theorem", "corollary"),
    *("plain", "negated_conjecture"),
)
# Anything else could change what the formulas mean, as the role `logic` does.
_ROLES = frozenset((*GOAL_ROLES, *_PREMISE_ROLES, "type"))
_LANGUAGES = frozenset(("cnf", "fof", "tcf", "tff", "thf"))

_Selection = frozenset[str] | None  # Names of formulas, or None for all.


class ProblemTexts:
    """Never changes. One that is made from another shares the work of splitting with it."""

    def __init__(self, parts: Sequence[tuple["_Part", _Selection]] = ()) -> None:
        self._parts = parts

    def followed_by(self, texts: Sequence[Text]) -> "ProblemTexts":
        return ProblemTexts((*self._parts, (_Part(texts), None)))

    def restricted(self, names: Iterable[str]) -> "ProblemTexts":
        """With only the named premises. Conjectures and declarations always stay."""
        kept = frozenset(names)
        return ProblemTexts([(part, _both(earlier, kept)) for part, earlier in self._parts])

    def statements(self, poll: Poll) -> "Statements":
        return Statements([(part.index(poll), selection) for part, selection in self._parts])


class Statements:
    """Each method gives statements in order, by their positions in the problem."""

    def __init__(self, indexes: Sequence[tuple["_Index", _Selection]]) -> None:
        self._indexes = indexes

    def formulas(self) -> dict[int, Statement]:
        found = self._collect(lambda index: range(len(index.statements)))
        return {position: each for position, each in found.items() if each.role != "type"}

    def named(self, name: str) -> dict[int, Statement]:
        """The formulas of this name."""
        return self._collect(lambda index: index.named.get(name, ()))

    def goals(self) -> dict[int, Statement]:
        return self._collect(lambda index: index.goals)

    def declarations(self, name: str) -> dict[int, Statement]:
        """Those of the symbol or the sort of this name."""
        return self._collect(lambda index: index.declarations.get(name, ()))

    def all_declarations(self) -> list[Statement]:
        return [x for index, _ in self._indexes for x in index.statements if x.role == "type"]

    def any_in(self, language: str) -> bool:
        return any(x.language == language for index, _ in self._indexes for x in index.statements)

    def _collect(self, positions: Callable[["_Index"], Iterable[int]]) -> dict[int, Statement]:
        found, first = {}, 0
        for index, selection in self._indexes:
            for position in positions(index):
                statement = index.statements[position]
                is_premise = statement.role in _PREMISE_ROLES
                if not is_premise or selection is None or statement.name in selection:
                    found[first + position] = statement
            first += len(index.statements)
        return found


class _Part:
    """Texts that were read together, such as a library."""

    def __init__(self, texts: Sequence[Text]) -> None:
        self._texts = texts
        self._index: _Index | None = None

    def index(self, poll: Poll) -> "_Index":
        if self._index is None:
            self._index = _Index(_with_includes(self._texts, poll), poll)
        return self._index


class _Index:
    def __init__(self, statements: Iterable[Statement], poll: Poll) -> None:
        self.statements = list(statements)
        self.named: dict[str, list[int]] = {}
        self.declarations: dict[str, list[int]] = {}
        self.goals: list[int] = []
        for position, statement in enumerate(self.statements):
            if not position & 1023:
                poll()
            if statement.role == "type":
                name = _declared_name(statement.tokens(poll))
                self.declarations.setdefault(name, []).append(position)
                continue
            self.named.setdefault(statement.name, []).append(position)
            if statement.role in GOAL_ROLES:
                self.goals.append(position)


def _with_includes(texts: Sequence[Text], poll: Poll) -> Iterator[Statement]:
    for outermost in texts:
        # An entry is a text, its statements that are yet to come, and the selection in force.
        stack: list[tuple[Text, Iterator[Statement], _Selection]]
        stack = [(outermost, iter(outermost.statements(poll)), None)]
        while stack:
            text, statements, selection = stack[-1]
            for statement in statements:
                language, name, role = statement[:3]
                if language == "include":
                    if name not in text.included:
                        raise Invalid(f"the included file {name} is missing")
                    inner = text.included[name]
                    narrowed = _both(selection, _selection(statement.tokens(poll)))
                    stack.append((inner, iter(inner.statements(poll)), narrowed))
                    break
                if language not in _LANGUAGES or role not in _ROLES:
                    raise Invalid(f"{language}({name}, {role}, ...) is not supported")
                if selection is None or role == "type" or name in selection:
                    yield statement
            else:
                stack.pop()


def _selection(tokens: Tokens) -> _Selection:
    names = None
    if tokens.accept(",") and not tokens.accept("*"):
        tokens.expect("[")
        names = [] if tokens.ahead == "]" else [statement_name(tokens)]
        while tokens.accept(","):
            names.append(statement_name(tokens))
        tokens.expect("]")
    if tokens.accept(","):  # A name space has no effect.
        statement_name(tokens)
    tokens.expect(")")
    return None if names is None else frozenset(names)


def _both(first: _Selection, second: _Selection) -> _Selection:
    if first is None or second is None:
        return second if first is None else first
    return first & second


def _declared_name(tokens: Tokens) -> str:
    while tokens.accept("("):
        pass
    return spelling(tokens.take()) if tokens.ahead[:1] == '"' else tokens.word()
