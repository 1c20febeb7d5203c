PYTHON ?= python3
BIN := .venv/bin
# Tests start many processes, and without cached bytecode each takes seconds to import.
unexport PYTHONDONTWRITEBYTECODE

PYTEST := $(BIN)/pytest -q --numprocesses auto --maxprocesses 4 --dist worksteal

.PHONY: run test test-slow lint docs

run: .venv/installed
	$(BIN)/ludogen evolve runs/quickstart.toml

test: .venv/installed-dev
	$(PYTEST) -m 'not slow'

test-slow: .venv/installed-dev
	$(PYTEST) -m slow

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: .venv/installed-dev
	$(BIN)/mkdocs build --strict

.venv/installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "ludogen needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-compile --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet --no-compile --editable '.[dev]'
	touch $@
