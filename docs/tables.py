"""Writes the manual's tables of options from their declarations: `python docs/tables.py`.

A page asks for a table with the lines `<!-- generated: TITLE -->` and `<!-- end generated -->`.
"""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from hammer.base.settings import Fields
from hammer.guidance.watchlists import settings as watchlists
from hammer.search.reference import reference
from hammer.training import settings as training

_MARKED = re.compile(r"^(<!-- generated: (.+) -->\n)(?s:.*?)^(<!-- end generated -->)", re.M)


def tables() -> dict[str, str]:
    """By title."""
    sections = re.findall(r"^## (.+)\n\n((?:\|.*\n)+)", reference(), re.MULTILINE)
    recorded = {name: field for name, field in training.FIELDS.items() if field["recorded"]}
    fitting = {name: field for name, field in training.FIELDS.items() if name not in recorded}
    return {
        **dict(sections),
        "Recorded training settings": _settings_table(recorded),
        "Fitting settings": _settings_table(fitting),
        "Watchlist settings": _settings_table(watchlists.FIELDS),
    }


def refreshed(page: str) -> str:
    return _MARKED.sub(lambda marked: marked[1] + tables()[marked[2]] + marked[3], page)


def _settings_table(fields: Fields) -> str:
    rows = (
        f"| `{name}` | {_shown(field['default'])} | {_allowed(field)} | {field['help']} |\n"
        for name, field in fields.items()
    )
    return "| Setting | Default | Allowed | Meaning |\n| --- | --- | --- | --- |\n" + "".join(rows)


def _allowed(field: Mapping[str, Any]) -> str:
    if isinstance(field["default"], bool):
        return _shown((False, True))
    return _shown(field["choices"]) or " to ".join(map(_shown, field["within"]))


def _shown(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(_shown, value))
    return f"`{str(value).lower()}`" if isinstance(value, bool | str) else f"{value:.10g}"


if __name__ == "__main__":
    for path in Path(__file__).parent.rglob("*.md"):
        text = path.read_text(encoding="utf-8")
        if (fresh := refreshed(text)) != text:
            path.write_text(fresh, encoding="utf-8")
            print(f"Rewrote {path}")
