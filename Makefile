PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
export DIR

.PHONY: run test test-model test-wheel bench kill-test screenshots constraints

run: .venv/installed
	@if [ -n "$$DIR" ]; then $(BIN)/docorg open -- "$$DIR"; else $(BIN)/docorg --demo; fi

test: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --platform linux
	$(BIN)/mypy --platform darwin --cache-dir .mypy_cache/darwin
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/lint-imports --no-logo
	$(BIN)/pytest --quiet --numprocesses auto --maxprocesses 4

# These two need the network: one for the model, one for the wheel's dependencies.
test-model: .venv/installed-dev
	$(BIN)/pytest --quiet -m model

test-wheel: .venv/installed-dev
	$(BIN)/pytest --quiet -m wheel

bench: .venv/installed-dev
	$(BIN)/python -m tests.bench "$$DIR" $(ONLY)

kill-test: .venv/installed-dev
	$(BIN)/python -m tests.bench.kills

screenshots: .venv/installed-dev
	$(BIN)/python -m tests.screenshots

constraints: .venv/installed-dev
	$(BIN)/python -m pip freeze --exclude-editable > constraints.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable ".[dev]"
	@touch $@ .venv/installed
