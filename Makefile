# Every target sets up what it needs in .venv. Choose a Python with: make test PYTHON=python3.13
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
PYTEST := $(BIN)/python -m pytest --dist worksteal
HEAVY := browser or postgres or process or slow

.PHONY: help demo run test test-all lint words screenshots bench pins

help: ## List the targets
	@sed -n 's/^\([a-z-]*\):.*## /\1:/p' Makefile | awk -F: '{ printf "make %-14s %s\n", $$1, $$2 }'

demo: $(VENV)/has-demo ## Play in a browser, with no token
	@$(BIN)/bastion demo

run: $(VENV)/has-demo ## Run the bot on Discord, asking for a token the first time
	@$(BIN)/bastion run

test: $(VENV)/has-dev ## Run the quick tests, which need only Python
	$(PYTEST) --numprocesses 3 -m "not ($(HEAVY))"

test-all: $(VENV)/has-dev node_modules ## Run the rest: browsers, real processes, long sweeps and PostgreSQL
	$(PYTEST) --numprocesses 2 -m "$(HEAVY)"
	$(PYTEST) --numprocesses 2 --postgres

lint: $(VENV)/has-dev node_modules ## Check style, types and imports (needs Node.js)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports
	npm run --silent lint

words: $(VENV)/has-dev ## Bring the catalogues up to date with the sentences in the code
	$(BIN)/python -m tests.words.extract

screenshots: $(VENV)/has-dev ## Take docs/screenshots again from the demo (needs Chromium)
	$(BIN)/python -m tests.bot.screenshots docs/screenshots

bench: $(VENV)/has-dev ## Measure speed and memory
	$(BIN)/python -m benchmarks

pins: ## Pin the newest versions in constraints.txt (needs uv)
	uv pip compile pyproject.toml --quiet --upgrade --universal --all-extras --python-version 3.11 \
		--no-annotate --custom-compile-command "make pins" --output-file constraints.txt

node_modules: package-lock.json
	npm ci --no-audit --no-fund --silent
	@touch $@

# The demo installs less than the tests, so that a first game starts sooner.
$(VENV)/has-%: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or \
		sys.exit("Bastion needs Python 3.11 or newer. Name one, as in: make demo PYTHON=python3.12")'
	@echo "Installing into $(VENV) ..."
	@$(BIN)/python -m pip --version >/dev/null 2>&1 || $(PYTHON) -m venv $(VENV)
	$(INSTALL) --editable ".[$*]"
	@touch $@
