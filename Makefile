# Each target sets up what it needs in .venv, and again whenever pyproject.toml changes.
PYTHON ?= python3
WORKERS ?= 2
VENV := .venv
BIN := $(VENV)/bin
# One file, one worker: the cells of a notebook share a kernel.
PYTEST := $(BIN)/python -m pytest -n $(WORKERS) --dist loadfile

.PHONY: run test test-slow test-full lint bench

run: $(VENV)/.has-app
	@$(BIN)/cardlab $(ARGS)

test: $(VENV)/.has-test
	$(PYTEST) -m "not slow and not full" $(ARGS)

test-slow: $(VENV)/.has-test
	$(PYTEST) -m "slow and not full" $(ARGS)

test-full: $(VENV)/.has-test
	$(PYTEST) $(ARGS)

lint: $(VENV)/.has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict cardlab
	$(BIN)/lint-imports
	npx --yes @biomejs/biome@2.6.11 lint --error-on-warnings

bench: $(VENV)/.has-bench
	@for script in benchmarks/[a-z]*.py; do $(BIN)/python $$script || exit; done

# pip is the last thing that venv writes, so a half-made environment is made again.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		echo "cardlab needs Python 3.11 or newer, and '$(PYTHON)' is older or missing."; \
		echo "Install one and name it, as in: make $(MAKECMDGOALS) PYTHON=python3.12"; \
		exit 1; }
	$(PYTHON) -m venv $(VENV)

# Compiling matters: without .pyc files each visitor's kernel takes seconds longer to start.
$(VENV)/.has-%: pyproject.toml | $(BIN)/pip
	@echo "Installing into $(VENV). The first time takes a minute or two."
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --compile \
		--editable ".$(if $(filter app,$*),,[$*])"
	@$(BIN)/python -m compileall -q cardlab
	@touch $@ $(VENV)/.has-app
