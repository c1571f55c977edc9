"""The syntax errors that people often make, each with its cause and how to mend it."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from hammer.reading.names import shown

_CONNECTIVES = frozenset(("&", "|", "=>", "<=", "<=>", "<~>", "~|", "~&"))
_HEADING = 6  # Tokens before a formula, as in `fof ( name , role ,`.
_ELSEWHERE = {
    "<=>": "<-> <--> <==> ↔ ⇔ ⟷ iff",
    "=>": "-> --> ==> → ⇒ ⟶ ⟹ implies",
    "&": "&& /\\ ∧ and",
    "|": "|| \\/ ∨ or",
    "~": "¬ not",
    "!=": "<> ~= =/= ≠",
    "=": "==",
    "![X]:": "∀ forall",
    "?[X]:": "∃ exists",
    "%": "//",
}
_TPTP_FOR = {sign: ours for ours, signs in _ELSEWHERE.items() for sign in signs.split()}
_ARITHMETIC = {
    "+": "$sum",
    "-": "$difference",
    "*": "$product",
    "<": "$less",
    ">": "$greater",
    ">=": "$greatereq",
}
_SIGN_CHARACTERS = "-<>=~&|/\\"


class Mistake(NamedTuple):
    tokens: Sequence[str]  # Of the statement, up to the error.
    found: str  # The token that does not fit, which is empty at the end of the text.
    expected: Collection[str]  # As a message gives them.
    before: str  # A little of the text on either side.
    after: str

    @property
    def language(self) -> str:
        return self.tokens[0] if self.tokens else ""

    @property
    def last(self) -> str:
        return self.tokens[-1] if self.tokens else ""


def foreign_sign(before: str, after: str) -> str:
    """The mend if the error is in or at a sign of another language, such as `->`."""
    start = before[len(before.rstrip(_SIGN_CHARACTERS)) :]
    sign = start + after.removesuffix(after.lstrip(_SIGN_CHARACTERS))
    for each in (sign, re.split(r"\W", after, maxsplit=1)[0], after[:1]):
        if each in _TPTP_FOR:
            return f"TPTP has no {each}: write {_TPTP_FOR[each]}"
    return ""


def mend(mistake: Mistake) -> str:
    """It is empty if the mistake is not a familiar one."""
    finders = (
        _in_heading,
        _at_end,
        _in_type,
        _other_notation,
        _wrong_language,
        _wrong_case,
        _brackets,
    )
    return next(filter(None, (finder(mistake) for finder in finders)), "")


def _in_heading(mistake: Mistake) -> str:
    tokens, found = mistake.tokens, shown(mistake.found)
    if mistake.language == "include":
        return ""
    if len(tokens) == 2 and found[:1].isupper():
        return f"A name starts in lower case or is quoted: write {_lower(found)} or '{found}'"
    if len(tokens) == 3 and found[:1] in ("-", "."):
        return "A name needs single quotes unless it has only letters, digits and _"
    if len(tokens) == 4 and found[:1].isupper():
        return "A role is a word in lower case, such as axiom or conjecture"
    if 2 <= len(tokens) < _HEADING:
        return f"A statement has a name, a role and a formula: {tokens[0]}(name, axiom, p)"
    return ""


def _at_end(mistake: Mistake) -> str:
    if list(mistake.expected) == ["'.'"]:
        if mistake.found in {")", *_CONNECTIVES}:
            return "The statement is closed already, so it has one ) too many"
        return f"The statement {'before this ' if mistake.found else ''}lacks its full stop"
    if mistake.found in (".", "") and "')'" in mistake.expected:
        count = mistake.tokens.count("(") - mistake.tokens.count(")")
        return f"Close the {count} open brackets" if count > 1 else "Close the open bracket"
    return ""


def _in_type(mistake: Mistake) -> str:
    if mistake.language not in ("tff", "thf") or "type" not in mistake.tokens[4:5]:
        return ""
    if mistake.after.startswith(("->", "=>")):
        return "A function type is written with >, as in a > b"
    if mistake.found == ">" and "*" in mistake.tokens:
        return "The types of several arguments stand in brackets, as in (a * b) > c"
    return ""


def _other_notation(mistake: Mistake) -> str:
    if foreign := foreign_sign(mistake.before, mistake.after):
        return foreign
    if mistake.last in ("not", "forall", "exists"):
        return foreign_sign("", mistake.last)
    if mistake.last in ("!", "?") and "'['" in mistake.expected:
        return "A quantifier is written ![X]: or ?[X]:, and negation is ~"
    infix = re.match(r">=|[-+*<>](?![-<>=~])", mistake.after)
    follows_term = mistake.last[-1:].isalnum() or mistake.last == ")"
    if infix and follows_term and mistake.language != "thf" and "type" not in mistake.tokens[4:5]:
        return f"TPTP has no infix arithmetic: write {_ARITHMETIC[infix[0]]}(A, B), in tff"
    return ""


def _wrong_language(mistake: Mistake) -> str:
    language, found = mistake.language, mistake.found
    if language == "cnf" and found in {"!", "?", *_CONNECTIVES} - {"|"}:
        return "A clause has only ~ and |: write fof in place of cnf"
    if language in ("fof", "cnf") and found == ":":
        if "type" in mistake.tokens[4:5]:
            return f"Only tff and thf have declarations: write tff in place of {language}"
        if "']'" in mistake.expected and mistake.last[0].isupper():
            return f"A variable has a sort only in tff and thf: write tff in place of {language}"
    if language in ("fof", "cnf", "tff") and found in ("@", "^"):
        return f"Only thf has {found}: write thf in place of {language}"
    return ""


def _wrong_case(mistake: Mistake) -> str:
    last, found = shown(mistake.last), shown(mistake.found)
    if list(mistake.expected) == ["a variable"] and found[:1].islower():
        return f"A variable starts with a capital: write {found[0].upper()}{found[1:]}"
    is_no_term = set(mistake.expected) == {"'='", "'!='"}
    if last[:1].isupper() and (is_no_term or (found == "(" and mistake.language != "thf")):
        return f"A word with a capital is a variable: write {_lower(last)} or '{last}' for a symbol"
    return ""


def _brackets(mistake: Mistake) -> str:
    if mistake.found == ")" and mistake.last == "(" and _in_arguments(mistake.tokens):
        return "A symbol without arguments has no brackets"
    is_whole = "')'" in mistake.expected and not _CONNECTIVES.isdisjoint(mistake.tokens)
    if mistake.found in _CONNECTIVES and is_whole and not _in_arguments(mistake.tokens):
        return "Connectives have no precedence: add brackets, as in (a & b) => c"
    return ""


def _in_arguments(tokens: Sequence[str]) -> bool:
    """Whether the innermost open bracket follows a symbol."""
    depth = 0
    for place in range(len(tokens) - 1, 1, -1):
        depth += (tokens[place] == ")") - (tokens[place] == "(")
        if depth < 0:
            return tokens[place - 1][-1].isalnum() or tokens[place - 1][-1] in "_'"
    return False


def _lower(word: str) -> str:
    return word[0].lower() + word[1:]
