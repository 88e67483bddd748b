PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: demo test

demo: .venv/core-installed
	$(BIN)/wayword run "bring the blue mug to the desk without stepping on the rug"

test: .venv/all-installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	OMP_NUM_THREADS=1 $(BIN)/pytest -n 2 --dist loadfile

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/core-installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable ".[physics]"
	touch $@

.venv/all-installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable ".[physics,learn,web,babyai,video,cluster,test]"
	touch $@
