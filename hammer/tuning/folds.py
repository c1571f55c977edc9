"""Cross-fitting: a model looks better than it is on a theorem that it was trained on.

So `--model FINAL=A,B` writes the schedule with the name FINAL, and runs each problem with the
first of A and B that never saw its theorem. FINAL itself need not exist yet.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import Self

from hammer.errors import InputError
from hammer.guidance.bundle import HINTS, Bundle, load_bundle, shipped_names
from hammer.guidance.premise_ranker import has_ranker
from hammer.runs.problems import theorem_of


class Folds:
    def __init__(self, name: str, stand_ins: Iterable[str]) -> None:
        self.name = name
        self.bundles = [load_bundle(_lasting(each)) for each in stand_ins]
        self._seen = [set(map(theorem_of, each.theorems)) for each in self.bundles]
        self.guides = all(each.model or each.has_part(HINTS) for each in self.bundles)
        self.ranks = all(map(has_ranker, self.bundles))

    @classmethod
    def parse(cls, specification: str) -> Self:
        final, equals, stand_ins = specification.partition("=")
        if not final or (equals and not stand_ins):
            raise InputError(f"--model {specification}: write MODEL, or FINAL=A,B")
        return cls(final, stand_ins.split(",")) if equals else cls(_lasting(final), [final])

    def not_trained_on(self, problem: Path) -> Bundle | None:
        """Returns the first of the bundles that never saw the problem's theorem, in any version."""
        theorem, pairs = theorem_of(problem.stem), zip(self.bundles, self._seen, strict=True)
        unseen = [bundle for bundle, seen in pairs if theorem not in seen]
        if not unseen and len(self.bundles) > 1:  # Then the folds were drawn file by file.
            unseen = [bundle for bundle in self.bundles if problem.stem not in bundle.theorems]
        return next(iter(unseen), None)


def _lasting(name: str) -> str:
    """Returns a name that means the same from any working folder."""
    is_folder = name not in shipped_names() and Path(name).is_dir()
    return str(Path(name).absolute()) if is_folder else name
