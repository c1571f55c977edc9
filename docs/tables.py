"""Writes the manual's tables of options from their declarations: `python docs/tables.py`.

A page asks for a table with the lines `<!-- generated: TITLE -->` and `<!-- end generated -->`.
"""

import re
from pathlib import Path

from hammer.search.reference import TABLES

_MARKED = re.compile(r"^(<!-- generated: (.+) -->\n)(?s:.*?)^(<!-- end generated -->)", re.M)


def tables() -> dict[str, str]:
    """By title."""
    text = "\n".join(table() for table in TABLES.values())
    return dict(re.findall(r"^## (.+)\n\n((?:\|.*\n)+)", text, re.MULTILINE))


def refreshed(page: str) -> str:
    return _MARKED.sub(lambda marked: marked[1] + tables()[marked[2]] + marked[3], page)


if __name__ == "__main__":
    for path in Path(__file__).parent.rglob("*.md"):
        text = path.read_text(encoding="utf-8")
        if (fresh := refreshed(text)) != text:
            path.write_text(fresh, encoding="utf-8")
            print(f"Rewrote {path}")
