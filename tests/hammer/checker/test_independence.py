"""The checker stays small and apart from what it checks."""

import ast
import sys


def sources(checkout):
    return sorted((checkout / "hammer" / "checker").rglob("*.py"))


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield "." * node.level + (node.module or "")


def test_it_imports_only_itself_and_the_standard_library(checkout):
    modules = {module for path in sources(checkout) for module in imports(path)}
    outside = {module for module in modules if not module.startswith("hammer.checker")}
    assert {module.split(".")[0] for module in outside} <= sys.stdlib_module_names - {"importlib"}


def test_it_has_under_800_lines(checkout):
    lines = sum(len(path.read_text(encoding="utf-8").splitlines()) for path in sources(checkout))
    assert 0 < lines < 800
