"""Between a name as plain text and its TPTP spelling, which is quoted only where it must be."""

import re

_LONGEST_SHOWN = 200


def quote(text: str) -> str:
    """Any text as one quoted TPTP word. Characters that quotes cannot hold become `?`."""
    # The pattern is slow to compile, and nearly every run can do without it.
    if not text.isprintable() or "\ufffd" in text:
        text = re.sub(r"[\x00-\x1f\x7f\ud800-\udfff\ufffd]", "?", text)
    escaped = text.replace("\\", "\\\\").replace("'", "\\'")
    return f"'{escaped or '?'}'"


def quote_file(name: str) -> str:
    """A file's name as legal TPTP, which is ASCII. Other characters are written as in a URL."""
    return "".join(x if x.isascii() else "%" + x.encode().hex("%").upper() for x in quote(name))


def spell(text: str) -> str:
    """The spelling of a formula's name."""
    return text if re.fullmatch(r"[a-z][A-Za-z0-9_]*|[+-]?[0-9]+", text) else quote(text)


def unquote(spelling: str) -> str:
    """The plain text of a name."""
    return re.sub(r"\\(.)", r"\1", spelling[1:-1]) if spelling.startswith("'") else spelling


def shown(name: str) -> str:
    """For a message: a very long name is cut."""
    return name if len(name) <= _LONGEST_SHOWN else name[:_LONGEST_SHOWN] + "..."
