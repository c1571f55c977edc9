"""Each test here runs once for each release in releases/, and uses only what a user can.

A release has two files: NAME-surface.txt lists its public surface, and NAME.tar.xz holds a file of
each format that it stored. `record_release.sh NAME` writes both. They never change afterwards.
"""

import tarfile
from pathlib import Path

import pytest

RELEASES = Path(__file__).with_name("releases")
NAMES = sorted(path.name.removesuffix("-surface.txt") for path in RELEASES.glob("*-surface.txt"))


@pytest.fixture(params=NAMES)
def release(request):
    return request.param


@pytest.fixture
def surface(release):
    return (RELEASES / f"{release}-surface.txt").read_text(encoding="utf-8").splitlines()


@pytest.fixture
def stored(release, tmp_path, monkeypatch):
    """A fresh copy of the release's stored files, which is also the current folder."""
    with tarfile.open(RELEASES / f"{release}.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    monkeypatch.chdir(tmp_path / release)
    return tmp_path / release


@pytest.fixture
def succeed(run_hammer):
    """`succeed("check", problem, proof)` is the output of a command that must not fail."""

    def run(*words):
        ran = run_hammer(*words, timeout=600)
        assert ran.returncode == 0, ran.stdout + ran.stderr
        return ran.stdout

    return run
