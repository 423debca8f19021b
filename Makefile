PYTHON ?= python3
BENCHMARKS ?= next_sentence segments terminology termbase_import concreteness wsi

BIN := .venv/bin
PIP_INSTALL := -m pip install --constraint constraints.txt

.PHONY: run install test lint bench

run: install
	@exec $(BIN)/cotext serve

install: .venv/.product
	@$(BIN)/cotext models build

test: install .venv/.tools
	$(BIN)/python -m pytest

lint: .venv/.tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: install .venv/.tools .venv-peers/.installed
	@test -d "$(COTEXT_DATA)" || { echo "Set COTEXT_DATA to the folder of public data sets."; exit 1; }
	@set -e; for name in $(BENCHMARKS); do $(BIN)/python -m tests.benchmarks.$$name; done

.venv/.product: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("cotext needs Python 3.11 or newer. Name one: make run PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python $(PIP_INSTALL) --editable '.[all]'
	@touch $@

.venv/.tools: .venv/.product
	$(BIN)/python $(PIP_INSTALL) --editable '.[all,dev]'
	@touch $@

.venv-peers/.installed: tests/benchmarks/peers/requirements.txt
	$(PYTHON) -m venv .venv-peers
	.venv-peers/bin/python -m pip install --requirement $<
	@touch $@
