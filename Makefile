# Needs Python 3.11 or newer. Everything is installed into .venv.
PYTHON ?= python3
BIN = .venv/bin
INSTALL = $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e

.PHONY: demo test lint benchmark

demo: .venv/has-pacgrade
	$(BIN)/pacgrade demo

test: .venv/has-dev
	$(BIN)/pytest -q -n auto --dist loadfile

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: .venv/has-benchmark
	$(BIN)/python -m benchmarks.side_by_side

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/has-pacgrade: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) .
	touch $@

.venv/has-%: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[$*]'
	touch $@
