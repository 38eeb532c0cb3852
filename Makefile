PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal
# These start real browsers and servers, and take as long as all the others.
LIVE := tests/browser tests/hosting
NOT_ON_POSTGRES := tests/browser tests/engines tests/rosters

.PHONY: install run test test-engines test-guards test-live test-packs test-postgres check format hooks bench

install: .venv/.app

run: .venv/.app
	$(BIN)/warledger serve --sample $(ARGS)

test: .venv/.dev
	$(PYTEST) $(addprefix --ignore ,$(LIVE)) $(ARGS)

test-engines: .venv/.dev
	$(BIN)/pytest tests/engines $(ARGS)

test-packs: .venv/.dev
	$(BIN)/python -m tests.engines.crusade.packs.reach $(ARGS)

test-guards: .venv/.dev
	$(BIN)/python -m tests.access.remove_checks $(ARGS)

test-live: .venv/.dev
	$(PYTEST) $(LIVE) $(ARGS)

test-postgres: .venv/.dev
	$(BIN)/python -m tests.postgres $(PYTEST) $(addprefix --ignore ,$(NOT_ON_POSTGRES)) $(ARGS)

bench: .venv/.dev
	$(BIN)/python -m tests.benchmark $(ARGS)

check: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/djlint templates --lint
	! LC_ALL=C.UTF-8 grep --recursive --line-number --extended-regexp '.{121}' templates static/js
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

format: .venv/.dev
	$(BIN)/ruff check --fix-only --quiet .
	$(BIN)/ruff format .

hooks: .venv/.dev
	$(BIN)/pre-commit install

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.app: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable .
	touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable '.[dev]'
	touch $@ .venv/.app
