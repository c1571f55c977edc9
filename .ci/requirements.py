"""Prints a dependency group of pyproject.toml, and what building and running need, for pip.

pip cannot install a project's build requirements without building it in isolation.
"""

import sys
import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))
groups = project["dependency-groups"]
print(
    *project["build-system"]["requires"],
    *project["project"]["dependencies"],
    *groups["build"],
    *groups[sys.argv[1]],
    sep="\n",
)
