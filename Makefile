# `make run` and `make test` each do all their own set-up, in .venv.
PYTHON ?= python3
BIN := .venv/bin
TORCH := $(shell grep '^torch==' requirements.txt)

# hnswlib would otherwise be built for this very processor, and crash on another.
export HNSWLIB_NO_NATIVE := 1

.PHONY: run test lint

run: .venv/installed
	$(BIN)/recipe-search serve $(ARGS)

test: .venv/installed-dev
	$(BIN)/python -m pytest -n 2 --dist loadfile $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy

# PyPI's torch for Linux brings gigabytes of CUDA. Without a GPU, take the CPU build from PyTorch's
# index, unless pip has an index or a wheel folder of its own.
.venv/installed: requirements.txt pyproject.toml
	@command -v $${CXX:-c++} >/dev/null || { \
		echo "hnswlib needs a C++ compiler. Install one (Debian: apt install g++; macOS: xcode-select --install)." >&2; \
		exit 1; }
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else \
		"Python 3.11 or newer is needed. Name one with: make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@if [ "$$(uname)" = Linux ] && ! nvidia-smi >/dev/null 2>&1 \
		&& ! $(BIN)/pip config list | grep -Eq 'index-url|find-links|no-index'; then \
		$(BIN)/pip install '$(TORCH)' --index-url https://download.pytorch.org/whl/cpu; \
	fi
	$(BIN)/pip install -e .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install -e '.[dev]'
	touch $@
