PYTHON ?= python3
TEST_PROCESSES ?= 2
# Only training uses torch's CUDA build, so a machine without NVIDIA's driver has no use for it.
TORCH ?= $(if $(shell command -v nvidia-smi),cuda,cpu)
BENCHMARKS ?= next_sentence precision concreteness wsi segments pairs passages retrieval large_requests terminology verdicts \
	ranking documents termbase_import termbase_edits corpus sentences text_encodings gateway_hop overload goodput \
	worst_requests checks_beside_imports sizing commands endpoints wsi_corpus wsi_languages wsi_parts_of_speech

BIN := .venv/bin
PIP_INSTALL := -m pip install --constraint constraints.txt

.PHONY: run install test test-tools lint fuzz bench bench-gpu images try-images

run: .venv/.product
	@$(BIN)/cotext models build --startup-only
	@exec $(BIN)/cotext serve

install: .venv/.product
	@$(BIN)/cotext models build

test: install .venv/.tools
	$(BIN)/python -m pytest --numprocesses $(TEST_PROCESSES) --dist loadfile

test-tools:
	deploy/install-test-tools

lint: .venv/.tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# atheris has wheels for few platforms, so the tests do without it.
fuzz: .venv/.tools
	$(BIN)/python $(PIP_INSTALL) atheris
	$(BIN)/python -m tests.fuzzing $(TARGETS)

bench: install .venv/.tools .venv-peers/.installed
	@test -d "$(COTEXT_DATA)" || { echo "Set COTEXT_DATA to the folder of public data sets."; exit 1; }
	@status=0; for name in $(BENCHMARKS); do $(BIN)/python -m tests.benchmarks.$$name || status=1; done; exit $$status

# ONNX Runtime's two builds cannot share an environment.
bench-gpu: .venv-gpu/.installed
	@test -d "$(COTEXT_DATA)" || { echo "Set COTEXT_DATA to the folder of public data sets."; exit 1; }
	.venv-gpu/bin/cotext models build boundary
	.venv-gpu/bin/python -m tests.benchmarks.gpu

images:
	deploy/build-images $(TARGETS)

try-images: .venv/.tools
	deploy/build-images
	unshare --net $(BIN)/python -m pytest --verbose tests/images

.venv/.product: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("cotext needs Python 3.11 or newer. Name one: make run PYTHON=python3.11")'
	@$(PYTHON) -I shared/cotext/cli/platforms.py
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(if $(filter cpu,$(TORCH)),deploy/install-cpu-torch $(BIN)/python $(PIP_INSTALL))
	$(BIN)/python $(PIP_INSTALL) --editable '.[all]'
	@touch $@

.venv/.tools: .venv/.product
	$(BIN)/python $(PIP_INSTALL) --editable '.[all,dev]'
	@touch $@

.venv-peers/.installed: tests/benchmarks/peers/requirements.txt
	$(PYTHON) -m venv .venv-peers
	.venv-peers/bin/python -m pip install --requirement $<
	@touch $@

.venv-gpu/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv-gpu
	.venv-gpu/bin/python $(PIP_INSTALL) --editable '.[boundary,gpu,export]'
	@touch $@
