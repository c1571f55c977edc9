"""Installed from a wheel or a git URL, away from its sources, the package proves and serves.

The builds are real, but take their object files from `make build` where it has run, and the
environments borrow their other packages from ours. So nothing is downloaded.
"""

import json
import os
import shutil
import subprocess
import sys
import venv
import zlib
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

# A compiler launcher: copies the object file from an earlier build of the same sources.
# The objects of nanobind, whose sources lie in .venv, have another path there.
REUSE = """#!/bin/sh
for word; do
  if [ "$previous" = -o ]; then
    cp "$EARLIER_BUILD/$word" "$word" 2> /dev/null && exit
    earlier=$(find "$EARLIER_BUILD" -path "*/nanobind/${word##*/nanobind/}" 2> /dev/null)
    cp "$earlier" "$word" 2> /dev/null && exit
  fi
  previous=$word
done
exec "$@"
"""
OFFLINE = ["--quiet", "--no-index", "--no-deps", "--no-build-isolation"]


def run(*command, **options):
    ran = subprocess.run(command, capture_output=True, text=True, timeout=1800, **options)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


def snapshot(checkout, git, clone):
    """A repository of the checkout's files as they are now, without what git ignores."""
    run(git, "init", "--quiet", clone)
    run(git, "--git-dir", clone / ".git", "--work-tree", checkout, "add", "--all", cwd=checkout)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    run(git, *author, "commit", "--quiet", "--no-gpg-sign", "--message", "All", cwd=clone)
    run(git, "reset", "--quiet", "--hard", cwd=clone)


@pytest.fixture(scope="module", params=["wheel", "git URL"])
def installation(request, checkout, program, tmp_path_factory):
    pytest.importorskip("scikit_build_core")
    folder = tmp_path_factory.mktemp("installed")
    clone, prefix, launcher = folder / "clone", folder / "venv", folder / "reuse"
    snapshot(checkout, program("git"), clone)
    launcher.write_text(REUSE)
    launcher.chmod(0o755)
    environment = os.environ | {
        "CMAKE_CXX_COMPILER_LAUNCHER": str(launcher),
        "EARLIER_BUILD": str(checkout / "build/dev"),
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    }

    venv.create(prefix, symlinks=True)
    (site,) = prefix.glob("lib/python*/site-packages")
    # Plain paths, so the hook of our own editable installation is not loaded.
    (site / "borrowed.pth").write_text("\n".join(p for p in sys.path if "site-packages" in p))
    pip = [prefix / "bin/python", "-m", "pip"]
    source = f"git+{clone.as_uri()}"
    if request.param == "wheel":
        run(*pip, "wheel", *OFFLINE, "--wheel-dir", folder, clone, env=environment, cwd=folder)
        (source,) = folder.glob("*.whl")
    run(*pip, "install", *OFFLINE, "--ignore-installed", source, env=environment, cwd=folder)
    shutil.rmtree(clone)
    return prefix


@pytest.fixture
def hammer(installation, checkout, tmp_path, monkeypatch):
    """The installed command, in a folder with a problem. It must leave its installation alone."""

    def contents():
        return {path: path.lstat().st_mtime_ns for path in installation.rglob("*")}

    shutil.copy(checkout / "examples/reverse.p", tmp_path)
    monkeypatch.chdir(tmp_path)
    before = contents()
    yield installation / "bin/hammer"
    assert contents() == before


def test_it_runs_its_own_files(installation, tmp_path):
    script = "import hammer._prover as core; import hammer; print(hammer.__file__, core.__file__)"
    files = run(installation / "bin/python", "-c", script, cwd=tmp_path).split()
    assert [Path(file).is_relative_to(installation) for file in files] == [True, True]


def test_it_has_the_shipped_models(installation, checkout):
    def contents(folder):
        files = (path for path in folder.rglob("*") if path.is_file())
        return {path.relative_to(folder): zlib.crc32(path.read_bytes()) for path in files}

    (installed,) = installation.glob("lib/python*/site-packages/hammer/models")
    assert contents(installed) == contents(checkout / "models")


def test_it_proves_and_checks(hammer):
    Path("proof.p").write_text(run(hammer, "prove", "reverse.p"))
    assert "% SZS status Theorem" in Path("proof.p").read_text()
    run(hammer, "check", "reverse.p", "proof.p")


def test_it_explains_a_syntax_error(hammer):
    ran = subprocess.run([hammer, "prove", "-"], input=b"fof(a, axiom, &).", capture_output=True)
    assert ran.returncode == 2
    assert b":1:15:" in ran.stderr


def test_it_proves_and_serves_with_the_shipped_model(hammer, user_daemon):
    guided = [hammer, "prove", "reverse.p", "--json", "--strategy", "mzr02", "--guidance", "coop"]
    with user_daemon(hammer, "--workers", "1") as daemon:
        for where in ([], ["--server", f"unix:{daemon.socket}"]):
            response = json.loads(run(*guided, *where))
            assert response["status"] == "STATUS_THEOREM"
            assert response["model"]


def test_it_connects_a_front_end(hammer):
    assert run(hammer, "connect", "why3", "why3").endswith(": proved\n")
