"""Model bundles: a folder with everything that a guided search needs.

`bundle.json` has the format version, the settings, and the size and checksum of each part. Parts
are plain data, read on first use. The strategy and the card are text that people may edit.
Proving loads this module, so it imports no training library.
"""

import json
import os
import shutil
import zlib
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from hammer import _prover
from hammer.errors import BundleError

FORMAT = 2  # Only a model with decoded features needs it. Others are written as format 1.
MANIFEST = "bundle.json"
STRATEGY = "strategy.toml"
CARD = "card.md"
# Inside a training run's folder: a bundle per loop, named by its number.
RUN_MODELS = "models"

COLUMNS = "columns.bin"
TREES = "trees.bin"
FIRST_PHASE = "first-phase.bin"
WEIGHTS = "weights.bin"
HINTS = "hints.bin"
SYMBOLS = "symbols.json"
THEOREMS = "theorems.json"

_SHIPPED = Path(__file__).parent.parent / "models"
_FIELDS = {"method": str, "strategy": str, "proofs": int, "settings": dict, "parts": dict}


class Bundle:
    """An opened bundle. It never changes, so threads may share it."""

    def __init__(self, folder: Path, name: str) -> None:
        self.folder = folder
        self.name = name
        manifest = self._read_manifest()
        self.method: str = manifest["method"]
        self.strategy_name: str = manifest["strategy"]
        self.proofs: int = manifest["proofs"]
        self.settings: dict[str, Any] = manifest["settings"]
        self._parts: dict[str, Any] = manifest["parts"]
        self._features_version = manifest.get("features")

    @property
    def strategy_file(self) -> Path:
        """The strategy or schedule that it was trained for."""
        return self.folder / STRATEGY

    def has_part(self, name: str) -> bool:
        return name in self._parts

    def part(self, name: str) -> bytes:
        if name not in self._parts:
            raise self.damaged(f"{MANIFEST} lists no {name}")
        try:
            content = (self.folder / name).read_bytes()
        except OSError as error:
            raise self.damaged(f"cannot read {name}: {error.strerror}") from None
        if _fingerprint(content) != self._parts[name]:
            raise self.damaged(f"{name} does not have the size and checksum in {MANIFEST}")
        return content

    def parts(self) -> dict[str, bytes]:
        return {name: self.part(name) for name in self._parts}

    def damaged(self, cause: str) -> BundleError:
        return BundleError(f"the model in {self.folder} is damaged: {cause}")

    @cached_property
    def model(self) -> _prover.Model | None:
        """The model that scores clauses. A bundle of only watchlists or premises has none."""
        if not self.has_part(COLUMNS):
            return None
        if self._features_version != _prover.FEATURES_VERSION:
            raise BundleError(
                f"the model in {self.folder} was trained on features of version "
                f"{self._features_version}, and this hammer has version "
                f"{_prover.FEATURES_VERSION}: train it again"
            )
        linear = self.has_part(WEIGHTS)
        make = _prover.Model.linear if linear else _prover.Model.trees
        columns, parameters = self.part(COLUMNS), self.part(WEIGHTS if linear else TREES)
        first_phase = self.part(FIRST_PHASE) if self.has_part(FIRST_PHASE) else None
        try:
            blocks, skolems = self.settings["blocks"], self.settings["skolems"]
            hash_base, decoded = self.settings["hash_base"], _is_decoded(self.settings)
            model = make(blocks, skolems, hash_base, columns, parameters, decoded)
            return model if first_phase is None else model.with_first_phase(first_phase)
        except (KeyError, TypeError):
            raise self.damaged(f"the feature settings in {MANIFEST} are incomplete") from None
        except ValueError as error:
            raise self.damaged(str(error)) from None

    @cached_property
    def symbols(self) -> frozenset[str]:
        """The symbol names that it was trained on; none if its features are free of names."""
        return self._names(SYMBOLS)

    @cached_property
    def theorems(self) -> frozenset[str]:
        """The file names, without suffix, that it was trained on. Only evaluation reads them."""
        return self._names(THEOREMS)

    def known_share(self, signature: Iterable[str]) -> float:
        """Returns the share of a problem's symbol names that the model met in training."""
        names = set(signature)
        return len(names & self.symbols) / len(names) if names else 0.0

    def _names(self, part: str) -> frozenset[str]:
        try:
            return frozenset(json.loads(self.part(part)) if self.has_part(part) else ())
        except (TypeError, ValueError):
            raise self.damaged(f"{part} is not a list of names") from None

    def _read_manifest(self) -> dict[str, Any]:
        try:
            manifest = json.loads((self.folder / MANIFEST).read_bytes())
        except (OSError, ValueError) as error:
            raise self.damaged(f"cannot read {MANIFEST}: {error}") from None
        if not isinstance(manifest, dict) or not isinstance(manifest.get("format"), int):
            raise self.damaged(f"{MANIFEST} has no format version")
        if manifest["format"] > FORMAT:
            raise BundleError(
                f"the model in {self.folder} has format {manifest['format']}, and this hammer "
                f"reads up to {FORMAT}: upgrade hammer"
            )
        for field, kind in _FIELDS.items():
            if not isinstance(manifest.get(field), kind):
                raise self.damaged(f"{MANIFEST} has no valid '{field}'")
        return manifest


def load_bundle(name_or_folder: str | os.PathLike[str]) -> Bundle:
    """Opens a shipped model by name, a bundle's folder, or the latest model of a training run.

    Bundles are cached, and a folder that was trained again is read again.
    """
    name = os.fspath(name_or_folder)
    folder = _SHIPPED / name if name in shipped_names() else Path(name).absolute()
    if not (folder / MANIFEST).is_file():
        folder = _latest_model(folder, name)
    status = (folder / MANIFEST).stat()
    return _open(folder, name, (status.st_ino, status.st_mtime_ns))


def shipped_names() -> list[str]:
    return sorted(manifest.parent.name for manifest in _SHIPPED.glob(f"*/{MANIFEST}"))


def write_bundle(
    folder: Path,
    *,
    method: str,
    strategy_name: str,
    strategy_text: str,
    proofs: int,
    settings: Mapping[str, Any],
    parts: Mapping[str, bytes],
    card: str,
) -> None:
    """Writes a new bundle. It appears whole or not at all; the folder must not exist yet."""
    manifest = {
        "format": FORMAT if _is_decoded(settings) else 1,
        "features": _prover.FEATURES_VERSION,
        "method": method,
        "strategy": strategy_name,
        "proofs": proofs,
        "settings": dict(settings),
        "parts": {name: _fingerprint(content) for name, content in parts.items()},
    }
    texts = {MANIFEST: json.dumps(manifest, indent=2) + "\n", STRATEGY: strategy_text, CARD: card}
    temporary = folder.with_name(f".{folder.name}.draft")
    shutil.rmtree(temporary, ignore_errors=True)
    temporary.mkdir(parents=True)
    for name, content in {
        **parts,
        **{name: text.encode(errors="replace") for name, text in texts.items()},
    }.items():
        (temporary / name).write_bytes(content)
    temporary.rename(folder)


def copy_bundle(bundle: Bundle, folder: Path, added_to_card: str) -> None:
    """Exports a bundle. It replaces an older bundle in that folder, but never any other files."""
    folder = folder.resolve()
    own = bundle.folder.resolve()
    if folder.exists() and any(folder.iterdir()):
        if own.is_relative_to(folder) or not (folder / MANIFEST).is_file():
            raise BundleError(f"{folder} exists and is not an exported model")
        for name in (MANIFEST, STRATEGY, CARD, *Bundle(folder, folder.name)._parts):
            (folder / Path(name).name).unlink(missing_ok=True)
    shutil.copytree(own, folder, dirs_exist_ok=True)
    with (folder / CARD).open("a", encoding="utf-8", errors="replace") as card:
        card.write(added_to_card)


def names_part(names: Iterable[str]) -> bytes:
    return json.dumps(sorted(set(names)), separators=(",", ":")).encode()


def _is_decoded(settings: Mapping[str, Any]) -> bool:
    return settings.get("view") == "decoded"


def _fingerprint(content: bytes) -> dict[str, int]:
    return {"bytes": len(content), "crc32": zlib.crc32(content)}


def models_of_run(run: Path) -> dict[int, Path]:
    return {int(path.name): path for path in (run / RUN_MODELS).glob("*") if path.name.isdecimal()}


def _latest_model(run: Path, name: str) -> Path:
    models = models_of_run(run)
    if not models:
        shipped = ", ".join(shipped_names()) or "none"
        raise BundleError(
            f"no model '{name}': it is not a shipped model ({shipped}), nor a folder with "
            f"a {MANIFEST} or a model from `hammer train`"
        )
    latest = models[max(models)]
    if not (latest / MANIFEST).is_file():
        raise BundleError(f"the model in {latest} is damaged: it has no {MANIFEST}")
    return latest


@lru_cache(maxsize=32)
def _open(folder: Path, name: str, _version: tuple[int, int]) -> Bundle:
    return Bundle(folder, name)
