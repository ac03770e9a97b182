PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: play test lint bench

play: .venv/has-noughts
	@$(BIN)/noughts $(ARGS)

test: .venv/has-test
	$(BIN)/pytest $(ARGS)

lint: .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/has-bench
	$(BIN)/python benchmarks/first_move.py

.venv/has-noughts: pyproject.toml constraints.txt
	@echo "Setting up .venv ..."
	@$(PYTHON) -m venv .venv
	@$(INSTALL) -e .
	@touch $@

# One stamp for each extra in pyproject.toml.
.venv/has-%: .venv/has-noughts
	$(INSTALL) -e ".[$*]"
	@touch $@
