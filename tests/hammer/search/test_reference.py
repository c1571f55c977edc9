import subprocess
import sys

import pytest

from hammer.search.reference import TABLES


@pytest.mark.parametrize(
    ("table", "row"),
    [
        ("strategy", "| `ordering` | `kbo` | `kbo`, `lpo` |"),
        (
            "request",
            r"| `--cores N\|auto` | `cores` | 1 | a whole number from 1 to 1024, or auto |",
        ),
        ("request", r"| `--strategy NAME\|FILE` | `strategy` |  |  | yes |"),
        ("training", "| `depth` | 9 | 1 to 16 |"),
        ("watchlists", "| `any_skolem` | `true` | `false`, `true` |"),
    ],
)
def test_a_row_gives_the_default_and_what_is_allowed(table, row):
    assert f"\n{row}" in TABLES[table]()


@pytest.mark.parametrize(("words", "table"), [([], "strategy"), (["request"], "request")])
def test_the_module_prints_the_table_that_is_named(words, table):
    command = [sys.executable, "-m", "hammer.search.reference", *words]
    assert subprocess.check_output(command, encoding="utf-8") == TABLES[table]()
