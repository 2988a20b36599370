PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint

$(BIN)/planls: pyproject.toml
	test -d .venv || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

$(BIN)/pytest: $(BIN)/planls
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $< $@

demo: $(BIN)/planls
	$(BIN)/planls check --exit-zero docs/examples

test: $(BIN)/pytest
	$(BIN)/pytest

lint: $(BIN)/pytest
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
