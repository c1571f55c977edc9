"""The models that a request may name: the shipped ones, and the folders under `--models`.

The folder is looked at for each request, so a newly trained model needs no restart.
"""

import os
from dataclasses import dataclass
from pathlib import Path

from hammer.errors import InputError
from hammer.guidance import bundle


@dataclass(frozen=True)
class ModelRegistry:
    folder: Path | None = None  # Absolute.
    default: str | None = None

    def names(self) -> list[str]:
        return sorted({*bundle.shipped_names(), *self._own_names()})

    def locate(self, name: str) -> str:
        """Returns what `load_bundle` takes.

        The name is only compared with known names, so it cannot be a path.
        """
        if name in bundle.shipped_names():
            return name
        if self.folder and name in self._own_names():
            return str(self.folder / name)
        raise InputError(f"no model {name!r}; this server has: {', '.join(self.names()) or 'none'}")

    def ready_default(self) -> str:
        """Returns the default model's name. It is empty until that model has been trained."""
        return self.default if self.default and self.default in self.names() else ""

    def without_folder(self, text: str) -> str:
        """Turns the paths of models in a text back into their names."""
        return text.replace(f"{self.folder}{os.sep}", "") if self.folder else text

    def _own_names(self) -> set[str]:
        if self.folder is None:
            return set()
        patterns = (f"*/{bundle.MANIFEST}", f"*/{bundle.RUN_MODELS}/[0-9]*/{bundle.MANIFEST}")
        manifests = (path for pattern in patterns for path in self.folder.glob(pattern))
        names = {path.relative_to(self.folder).parts[0] for path in manifests}
        return {name for name in names if name.isprintable() and not name.startswith(".")}
