# Each target sets up what it needs in .venv and build/. It takes Python 3.11+ and a C++20 compiler.
#
#   make build     builds, and installs .venv/bin/hammer from this checkout
#   make demo      proves an example through a daemon
#   make check     runs the lint and the quick tests, in about two minutes
#   make test      runs all tests
#   make lint      checks the Python's style, types and imports, and the layout of the C++
#   make tidy      runs clang-tidy
#   make sanitize  runs the core's tests under the address and undefined-behaviour sanitizers
#   make format    formats everything
#   make clean     removes .venv and build/
#
#   make record-strength  rewrites the record of the problems that must stay proved

PYTHON ?= python3
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

export PATH := $(CURDIR)/.venv/bin:$(PATH)
export CMAKE_BUILD_PARALLEL_LEVEL ?= $(JOBS)
# With ccache, if it is installed, a second checkout or a return to an earlier commit builds quickly.
export CMAKE_CXX_COMPILER_LAUNCHER ?= $(shell command -v ccache)
export CCACHE_BASEDIR := $(CURDIR)
export CCACHE_NOHASHDIR := 1
export PIP_DISABLE_PIP_VERSION_CHECK := 1

BIN := .venv/bin
CPP := $(shell find parsers prover tests -name '*.[ch]pp')
SANITIZED := build/sanitize/venv/bin/python
CORE_TESTS := $(wildcard $(addprefix tests/,prover cases hammer/reading hammer/search hammer/proofs \
  hammer/guidance hammer/training/premises hammer/training/test_features.py \
  hammer/training/test_scoring.py))
PARALLEL := --numprocesses=$(JOBS) --dist=loadgroup
# An isolated build has new header paths every time, and would compile everything again.
INSTALL := -m pip install --quiet --no-build-isolation --no-deps --editable . \
  --config-settings=cmake.define.HAMMER_TESTS=ON

.PHONY: build demo check test record-strength lint tidy sanitized-build sanitize format clean
.NOTPARALLEL:

# Where Python may not cache bytecode itself, compiling it would double every start-up.
build: .venv/build.installed
	$(BIN)/python $(INSTALL) --config-settings=build-dir=build/dev
	$(BIN)/python -m compileall -q hammer

demo: build
	examples/demo.sh examples/reverse.p

check: lint
	$(BIN)/pytest $(PARALLEL) --quiet -m 'not slow'

test: .venv/test.installed build
	$(BIN)/pytest $(PARALLEL) --durations=10 -ra

record-strength: .venv/test.installed build
	HAMMER_RECORD_STRENGTH=1 $(BIN)/pytest --numprocesses=$(JOBS) -ra tests/system/test_strength.py

lint: .venv/test.installed .venv/lint.installed build
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	@$(BIN)/clang-format --dry-run --Werror $(CPP)

# It takes each folder of the engine as one file, as the compiler does.
tidy: .venv/lint.installed build
	@echo build/dev/CMakeFiles/_prover.dir/Unity/*.cxx $(filter tests/%.cpp,$(CPP)) | \
	  xargs -n 1 -P $(JOBS) $(BIN)/clang-tidy --quiet --config-file=.clang-tidy -p build/dev

# The instrumented core gets an environment of its own, which borrows the packages of .venv.
sanitized-build: .venv/test.installed
	$(BIN)/python -m venv --without-pip build/sanitize/venv
	$(BIN)/python -c 'import sys; print(*(p for p in sys.path if "site-packages" in p), sep="\n")' \
	  > "$$($(SANITIZED) -c 'import site; print(site.getsitepackages()[0])')/borrowed.pth"
	$(SANITIZED) $(INSTALL) --ignore-installed --config-settings=build-dir=build/sanitize/core \
	  --config-settings=cmake.build-type=Sanitize

# Python itself is not instrumented: the runtime is preloaded, and leaks at exit are ignored.
sanitize: sanitized-build
	LD_PRELOAD="$$($(CXX) -print-file-name=libasan.so) $$($(CXX) -print-file-name=libstdc++.so)" \
	  ASAN_OPTIONS=detect_leaks=0 UBSAN_OPTIONS=print_stacktrace=1 \
	  $(SANITIZED) -m pytest $(PARALLEL) --capture=sys --durations=5 $(CORE_TESTS)

format: .venv/lint.installed
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	@$(BIN)/clang-format -i $(CPP)

clean:
	rm -rf .venv build

$(BIN)/python:
	$(PYTHON) -m venv .venv

# One of pyproject.toml's dependency groups, with what building and running need.
.venv/%.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python .ci/requirements.py $* > .venv/$*.txt
	$(BIN)/python -m pip install --quiet --requirement .venv/$*.txt
	touch $@
