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
    default_copy: Path | None = None  # It stands in for the default's folder, and has its name.

    def names(self) -> list[str]:
        return sorted({*bundle.shipped_names(), *self._own_names()})

    def locate(self, name: str) -> str:
        """Returns what `load_bundle` takes.

        The name is only compared with known names, so it cannot be a path.
        """
        if name in bundle.shipped_names():
            return name
        if self.default_copy and name == self.default:
            return str(self.default_copy)
        if self.folder and name in self._own_names():
            return str(self.folder / name)
        raise InputError(f"no model {name!r}; this server has: {', '.join(self.names()) or 'none'}")

    def ready_default(self) -> str:
        """Returns the default model's name. It is empty until there is a good copy of it."""
        ready = self.default_copy or self.default in bundle.shipped_names()
        return self.default if self.default and ready else ""

    def without_folder(self, text: str) -> str:
        """Turns the paths of models in a text back into their names."""
        for folder in filter(None, (self.default_copy and self.default_copy.parent, self.folder)):
            text = text.replace(f"{folder}{os.sep}", "")
        return text

    def _own_names(self) -> set[str]:
        if self.folder is None:
            return set()
        patterns = (f"*/{bundle.MANIFEST}", f"*/{bundle.RUN_MODELS}/[0-9]*/{bundle.MANIFEST}")
        manifests = (path for pattern in patterns for path in self.folder.glob(pattern))
        names = {path.relative_to(self.folder).parts[0] for path in manifests}
        return {name for name in names if name.isprintable() and not name.startswith(".")}
