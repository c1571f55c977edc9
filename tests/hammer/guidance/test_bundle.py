import json
import shutil
import subprocess
import sys

import pytest

from hammer.cli.main import main
from hammer.errors import BundleError
from hammer.guidance.bundle import _SHIPPED, load_bundle


@pytest.fixture
def folder(trained, tmp_path):
    return shutil.copytree(load_bundle(trained.folder).folder, tmp_path / "model")


def with_manifest(**changes):
    def change(folder):
        manifest = json.loads((folder / "bundle.json").read_text())
        (folder / "bundle.json").write_text(json.dumps(manifest | changes))

    return change


def with_file(name, change):
    return lambda folder: (folder / name).write_bytes(change((folder / name).read_bytes()))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (with_file("trees.bin", lambda old: old[:-8]), "trees.bin does not have the size"),
        (with_file("columns.bin", lambda old: old[::-1]), "columns.bin does not have the size"),
        (with_file("bundle.json", lambda old: old[:20]), "cannot read bundle.json"),
        (with_file("bundle.json", lambda _: b"[]"), "no format version"),
        (lambda folder: (folder / "trees.bin").unlink(), "cannot read trees.bin"),
        (lambda folder: (folder / "bundle.json").unlink(), "no model"),
        (with_manifest(format=3), "has format 3"),
        (with_manifest(features=0), "features of version 0"),
        (with_manifest(parts=None), "no valid 'parts'"),
        (with_manifest(settings={}), "feature settings"),
        (
            with_manifest(settings={"blocks": ["diagonal"], "skolems": "keyed", "hash_base": 0}),
            "unknown feature setting diagonal",
        ),
        (
            with_manifest(settings={"blocks": ["style"], "skolems": "keyed", "hash_base": 0}),
            "need the view decoded",
        ),
    ],
)
def test_a_damaged_bundle_is_refused_with_its_cause(damage, cause, folder, ladders, capsys):
    damage(folder)
    with pytest.raises(BundleError, match=cause):
        _ = load_bundle(folder).model
    assert main(["prove", str(ladders.folder / "ladder0.p"), "--model", str(folder)]) == 2
    assert cause in "".join(capsys.readouterr())


def test_a_bundle_saved_with_other_line_ends_still_loads(folder, ladders):
    for name in ("bundle.json", "strategy.toml"):
        with_file(name, lambda old: b"\xef\xbb\xbf" + old.replace(b"\n", b"\r\n"))(folder)
    assert main(["prove", str(ladders.folder / "ladder17.p"), "--model", str(folder)]) == 0


def test_a_model_knows_the_names_that_it_met(trained):
    assert load_bundle(trained.folder).known_share(["rung", "weed", "up", "unheard_of"]) == 0.75


def test_proving_with_a_model_imports_no_training_library(folder, ladders):
    words = ["-X", "importtime", "-m", "hammer", "prove", ladders.folder / "ladder17.p"]
    run = subprocess.run(
        [sys.executable, *words, "--model", folder], capture_output=True, text=True
    )
    assert run.returncode == 0
    imported = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "hammer.guidance.bundle" in imported
    assert imported.isdisjoint({"numpy", "scipy", "sklearn", "xgboost"})


def test_a_checkout_ships_its_models_folder(checkout):
    """An editable installation keeps the extension elsewhere than the Python files."""
    assert (_SHIPPED / "README.md").read_text() == (checkout / "models/README.md").read_text()
