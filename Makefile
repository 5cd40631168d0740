PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test scripts bench

run: .venv/has-requirements
	$(BIN)/streamlit run app.py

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

bench: .venv/has-requirements-dev
	$(BIN)/python -m benchmarks.speed
	$(BIN)/python -m benchmarks.stepping
	$(BIN)/python -m benchmarks.playground
	$(BIN)/python -m benchmarks.model
	$(BIN)/python -m benchmarks.marking
	$(BIN)/python -m benchmarks.visit
	$(BIN)/python -m benchmarks.classroom

.venv/has-%: %.txt requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "BPE Lab needs Python 3.11 or newer. Try: make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r $<
	touch $@
