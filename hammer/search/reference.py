"""Prints the manual's tables as Markdown: `python -m hammer.search.reference [TABLE]`.

Each table is made from the declarations that the program itself reads.
"""

import argparse
from collections.abc import Callable, Iterable, Mapping, Sequence

from hammer import _prover
from hammer.base.request_options import PUBLIC_OPTIONS, RequestOption
from hammer.base.settings import Fields
from hammer.guidance import training_settings
from hammer.guidance.watchlists import settings as watchlist_settings
from hammer.strategies.strategy import OPTIONS, PRIORITIES, Option, Value


def reference() -> str:
    """Returns the options, weight functions and priorities that a strategy may use."""
    options = [(f"`{o.name}`", _shown(o.default), _allowed(o), o.help) for o in OPTIONS.values()]
    weights = [
        (f"`{name}`", about, ", ".join(f"`{key}` {value:g}" for key, value, _ in parameters))
        for name, about, parameters in _prover.weight_table()
    ]
    priorities = [(f"`{name}`", about) for name, about in PRIORITIES.items()]
    tables = {
        "Options": _table(("Option", "Default", "Allowed", "Meaning"), options),
        "Weights": _table(("Weight", "Meaning", "Parameters and defaults"), weights),
        "Priorities": _table(("Priority", "Meaning"), priorities),
    }
    return _sections(tables)


def request_table() -> str:
    heads = ("Flag", "Keyword", "Default", "Allowed", "On a server", "Meaning")
    return _sections({"Request options": _table(heads, map(_request_row, PUBLIC_OPTIONS))})


def _request_row(option: RequestOption) -> Sequence[str]:
    return (
        f"`{option.flag} {option.metavar}`" if option.metavar else f"`{option.flag}`",
        f"`{option.name}`",
        "" if option.default is None or option.repeated else _shown(option.default),
        _shown(option.choices) or option.allowed,
        "yes" if option.remote else "no",
        option.help + " The flag may be repeated." * option.repeated,
    )


def training_tables() -> str:
    fields = training_settings.FIELDS
    recorded = {name: field for name, field in fields.items() if field["recorded"]}
    fitting = {name: field for name, field in fields.items() if name not in recorded}
    return _sections(
        {
            "Recorded training settings": _settings_table(recorded),
            "Fitting settings": _settings_table(fitting),
        }
    )


def watchlist_table() -> str:
    return _sections({"Watchlist settings": _settings_table(watchlist_settings.FIELDS)})


def _settings_table(fields: Fields) -> str:
    rows = []
    for name, field in fields.items():
        choices = (False, True) if isinstance(field["default"], bool) else field["choices"]
        allowed = _shown(choices) or " to ".join(map(_shown, field["within"]))
        rows.append((f"`{name}`", _shown(field["default"]), allowed, field["help"]))
    return _table(("Setting", "Default", "Allowed", "Meaning"), rows)


def _sections(tables: Mapping[str, str]) -> str:
    return "\n".join(f"## {title}\n\n{table}" for title, table in tables.items())


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    cells = [heads, ["---"] * len(heads), *([c.replace("|", r"\|") for c in row] for row in rows)]
    return "".join(f"| {' | '.join(row)} |\n" for row in cells)


def _allowed(option: Option) -> str:
    if option.bounds:
        return " to ".join(map(_shown, option.bounds))
    return ", ".join(map(_shown, option.samples))


def _shown(value: Value | tuple[Value, ...]) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(_shown, value))
    if isinstance(value, bool | str):
        return f"`{str(value).lower()}`"
    return f"{value:.10g}"


TABLES: dict[str, Callable[[], str]] = {
    "strategy": reference,
    "request": request_table,
    "training": training_tables,
    "watchlists": watchlist_table,
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m hammer.search.reference", description=__doc__)
    parser.add_argument("table", nargs="?", choices=TABLES, default="strategy")
    print(TABLES[parser.parse_args().table](), end="")


if __name__ == "__main__":
    main()
