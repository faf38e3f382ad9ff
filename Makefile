# Each target makes the virtual environment that it needs. `make test PYTHON=python3.13 VENV=~/venv313` uses another.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run practice test check check-wheel check-git-install bench docs

run: $(VENV)/.practice
	@$(BIN)/python bot.py --practice-without-token

practice: $(VENV)/.practice
	@$(BIN)/python bot.py practice

test: $(VENV)/.dev
	$(BIN)/python -m pytest -q -n auto

check: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

check-wheel: $(VENV)/.dev
	$(BIN)/python -m tests.check_install wheel

check-git-install: $(VENV)/.dev
	$(BIN)/python -m tests.check_install git

docs: $(VENV)/.dev
	$(BIN)/python -m tests.support.reference

bench: $(VENV)/.dev
	$(BIN)/python -m tests.benchmarks

$(VENV)/.practice $(VENV)/.dev: $(VENV)/.%: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Riposte needs Python 3.11 or later. Name one, as in: make run PYTHON=python3.12")'
	@echo "Installing into $(VENV). The first time takes a minute or two."
	@test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@
