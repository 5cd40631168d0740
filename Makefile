PYTHON ?= python3
BIN := .venv/bin
PIN := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-annotate \
	--custom-compile-command "make pins" pyproject.toml
UPGRADE ?= --upgrade

.PHONY: run test scripts catalogs bench pins

run: .venv/has-requirements
	$(BIN)/python -m bpe.cli

test: .venv/has-requirements-dev scripts
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports --no-logo
	$(BIN)/mypy
	$(BIN)/pytest -n 3 --dist worksteal

scripts:
ifeq ($(shell command -v npm),)
	@echo "Node is not installed, so the browser scripts are not linted or type-checked."
else
	npm install --silent --no-audit --no-fund
	npm run --silent check
endif

catalogs: .venv/has-requirements-dev
	$(BIN)/python -m scripts.catalogs

bench: .venv/has-requirements-dev
	$(BIN)/python -m benchmarks.speed
	$(BIN)/python -m benchmarks.stepping
	$(BIN)/python -m benchmarks.playground
	$(BIN)/python -m benchmarks.heavy_texts
	$(BIN)/python -m benchmarks.model
	$(BIN)/python -m benchmarks.marking
	$(BIN)/python -m benchmarks.visit
	$(BIN)/python -m benchmarks.web_page
	$(BIN)/python -m benchmarks.opening
	$(BIN)/python -m benchmarks.classroom
	$(BIN)/python -m benchmarks.classroom --students 30 --cap 1024
	$(BIN)/python -m benchmarks.languages

# Moves every pin to the newest version that pyproject.toml allows. `make pins UPGRADE=` moves
# only those that it must, as after a dependency is added.
pins: .venv/has-requirements-dev
	$(PIN) $(UPGRADE) --group dev --output-file requirements-dev.txt
	$(PIN) --upgrade --constraints requirements-dev.txt --output-file requirements.txt

.venv/has-%: %.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "BPE Lab needs Python 3.11 or newer. Try: make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r $<
	touch $@
