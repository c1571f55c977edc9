"""The checker stays small and apart from what it checks."""

import ast
import sys

import pytest

# Lines, comments included, that a reviewer must read to trust each part. A budget leaves room to
# write plainly. A new capability is a new part: do not make an old one denser to fit it in.
BUDGETS = {
    "cursor": (100, "cursor"),
    "terms and steps": (400, "__init__ logic steps"),
    "rules": (400, "clauses formulas symbols"),
    "verdict": (250, "premises proof"),
    "splitting": (500, "reader/__init__ reader/tokens reader/statements reader/problem"),
    "first-order reading": (350, "reader/syntax reader/first_order"),
    "typed terms": (350, "typed/__init__ typed/trampoline typed/terms"),
    "typed reading": (850, "typed/syntax typed/signature typed/elaboration typed/reader"),
    "evaluation": (450, "models/__init__ models/arithmetic models/evaluation"),
    "models": (350, "models/problem models/interpretation models/verdict"),
    "arithmetic": (400, "numbers lemmas"),
    "translation": (450, "typed/derivation typed/dictionary"),
}


@pytest.fixture
def sources(checkout):
    folder = checkout / "hammer" / "checker"
    return {
        path.relative_to(folder).with_suffix("").as_posix(): path.read_text(encoding="utf-8")
        for path in folder.rglob("*.py")
    }


def imports(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield "." * node.level + (node.module or "")


def test_it_imports_only_itself_and_the_standard_library(sources):
    modules = {module for source in sources.values() for module in imports(source)}
    outside = {module for module in modules if not module.startswith("hammer.checker")}
    assert {module.split(".")[0] for module in outside} <= sys.stdlib_module_names - {"importlib"}


def test_every_file_counts_against_one_budget(sources):
    assert sorted(sources) == sorted(x for _, files in BUDGETS.values() for x in files.split())


@pytest.mark.parametrize("part", BUDGETS)
def test_a_part_keeps_to_its_budget(sources, part):
    budget, files = BUDGETS[part]
    assert sum(len(sources[file].splitlines()) for file in files.split()) <= budget
