"""The manual's tables of options, from the engine's own: `python -m hammer.search.reference`."""

from collections.abc import Iterable, Sequence

from hammer import _prover
from hammer.strategies.strategy import OPTIONS, PRIORITIES, Option, Value


def reference() -> str:
    options = [(f"`{o.name}`", _shown(o.default), _allowed(o), o.help) for o in OPTIONS.values()]
    weights = [
        (f"`{name}`", about, ", ".join(f"`{key}` {value:g}" for key, value, _ in parameters))
        for name, about, parameters in _prover.weight_table()
    ]
    priorities = [(f"`{name}`", about) for name, about in PRIORITIES.items()]
    return "\n".join(
        [
            _table("Options", ("Option", "Default", "Allowed", "Meaning"), options),
            _table("Weights", ("Weight", "Meaning", "Parameters and defaults"), weights),
            _table("Priorities", ("Priority", "Meaning"), priorities),
        ]
    )


def _table(title: str, heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    cells = [heads, ["---"] * len(heads), *([c.replace("|", r"\|") for c in row] for row in rows)]
    return f"## {title}\n\n" + "".join(f"| {' | '.join(row)} |\n" for row in cells)


def _allowed(option: Option) -> str:
    if option.bounds:
        return " to ".join(map(_shown, option.bounds))
    return ", ".join(map(_shown, option.samples))


def _shown(value: Value) -> str:
    if isinstance(value, bool | str):
        return f"`{str(value).lower()}`"
    return f"{value:.10g}"


if __name__ == "__main__":
    print(reference(), end="")
