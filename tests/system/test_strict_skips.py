"""CI's `--strict-skips` turns every kind of unlisted skip into a failure, and no listed one."""

import subprocess
import sys

import pytest

SKIPS = {
    "in a test": "def test_it(): pytest.skip(REASON)",
    "by a mark": "@pytest.mark.skip(reason=REASON)\ndef test_it(): pass",
    "expected failure": "@pytest.mark.xfail(reason=REASON)\ndef test_it(): assert False",
    "whole file": "pytest.skip(REASON, allow_module_level=True)",
}


@pytest.mark.parametrize(
    ("reason", "flags", "failures"),
    [
        ("why3 is not installed", ["--strict-skips"], len(SKIPS)),
        ("why3 is not installed", [], 0),
        ("../shared/data/coq-dev.tar.xz is not beside the checkout", ["--strict-skips"], 0),
    ],
)
def test_only_an_unlisted_skip_fails(reason, flags, failures, checkout, tmp_path):
    for number, source in enumerate(SKIPS.values()):
        (tmp_path / f"test_{number}.py").write_text(f"import pytest\nREASON = {reason!r}\n{source}")
    options = ["-p", "strict_skips", "--continue-on-collection-errors", "-rN", *flags]
    ran = subprocess.run(
        [sys.executable, "-m", "pytest", *options],
        cwd=tmp_path,
        env={"PYTHONPATH": checkout / "tests/plugins", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
    )
    assert ran.stdout.count(f"does not allow: {reason}") == failures, ran.stdout
    assert ran.returncode == (1 if failures else 0)
