# Each target sets up all that it needs, in .venv and node_modules.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
QUICK := engine test_messages.py course/test_chapters.py \
	$(addprefix sim/test_,one_verdict.py slips.py styles.py puzzle_files.py teaching.py steps.py)

.PHONY: board demo web quick test lint bench pictures

board: $(VENV)/.has-karel
	$(BIN)/karel board $(ARGS)

demo: $(VENV)/.has-karel
	$(BIN)/karel demo

web: $(VENV)/.has-karel
	$(BIN)/karel web $(ARGS)

# The engine, the runner and the course, with no browser, board or sandbox.
quick: $(VENV)/.has-test
	$(BIN)/pytest -n auto $(addprefix tests/,$(QUICK)) $(ARGS)

# Without npm, the tests that need it are skipped.
test: $(VENV)/.has-test $(if $(shell command -v npm),node_modules)
	$(BIN)/pytest -n auto $(ARGS)

lint: $(VENV)/.has-lint node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

bench: $(VENV)/.has-test $(VENV)/.has-bench
	$(BIN)/python -m tests.benchmarks $(ARGS)

pictures: $(VENV)/.has-test
	$(BIN)/python -m art
	$(BIN)/python -m art.doc_pictures
	$(BIN)/python -m art.web_picture
	$(BIN)/python -m art.chapter_table

node_modules: package-lock.json
	npm ci --silent
	@touch $@

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo 'Karel needs Python 3.11 or later. Name one: make PYTHON=python3.12'; exit 1; }
	$(PYTHON) -m venv $(VENV) || { rm -f $@; exit 1; }

$(VENV)/.has-karel: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

$(VENV)/.has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	@touch $@
