# `make run` and `make test` each do all their own set-up, in .venv.
PYTHON ?= python3
BIN := .venv/bin
LOCK := requirements.lock
UV := $(or $(shell command -v uv),$(BIN)/uv)
PIP_SETTINGS := $(BIN)/pip config list

# uv is the quicker, but reads none of pip's settings, so pip stays where it has an index of its own.
INSTALLER ?= $(if $(shell $(PIP_SETTINGS) | grep -E '\.index-url|no-index'),pip,uv)
install.pip := $(BIN)/pip install -c $(LOCK)
install.uv := $(install.pip) -q uv && $(BIN)/uv pip install --system-certs --python $(BIN)/python -c $(LOCK)

# hnswlib would otherwise be built for this very processor, and crash on another.
export HNSWLIB_NO_NATIVE := 1

.PHONY: run test lint lock

run: .venv/installed
	$(BIN)/recipe-search serve $(ARGS)

test: .venv/installed-dev
	$(BIN)/python -m pytest -n 2 --dist loadfile $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy

# Keeps every pin that still fits, unless ARGS=--upgrade. torch's CUDA libraries are torch's to choose.
lock:
	$(UV) pip compile -q --system-certs --universal --python-version 3.11.5 --no-header --no-annotate \
		--extra dev pyproject.toml -o $(LOCK) $(ARGS)
	{ echo '# Written by `make lock`. Install with: pip install -c $(LOCK) .'; \
		grep -Ev '^(nvidia-|cuda-|triton=)' $(LOCK); } >$(LOCK).new
	mv $(LOCK).new $(LOCK)

$(BIN)/pip:
	@command -v $${CXX:-c++} >/dev/null || { \
		echo "hnswlib needs a C++ compiler. Install one (Debian: apt install g++; macOS: xcode-select --install)." >&2; \
		exit 1; }
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11, 5) else \
		"Python 3.11.5 or newer is needed. Name one with: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

# PyPI's torch for Linux brings gigabytes of CUDA. Without a GPU, take the CPU build from PyTorch's
# index, unless pip has an index or a wheel folder of its own.
.venv/installed: requirements.txt pyproject.toml $(LOCK) | $(BIN)/pip
	index=; if [ "$$(uname)" = Linux ] && ! nvidia-smi >/dev/null 2>&1 \
		&& ! $(PIP_SETTINGS) | grep -Eq 'index-url|find-links|no-index'; then \
		index='--index-url https://download.pytorch.org/whl/cpu'; \
	fi; \
	$(install.pip) --no-deps --no-compile torch $$index
	$(install.$(INSTALLER)) -e .
	touch $@

.venv/installed-dev: .venv/installed
	$(install.$(INSTALLER)) -e '.[dev]'
	touch $@
