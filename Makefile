PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

NPM := $(shell command -v npm)
CHROMIUM ?= $(firstword $(foreach name,chromium chromium-browser google-chrome,$(shell command -v $(name))))
CAN_BROWSE := $(and $(NPM),$(CHROMIUM))

.PHONY: play web test lint lint-python lint-js fast clean

play: $(VENV)/.base
	$(BIN)/undercut $(ARGS)

# The same in a browser, served to this computer alone. It needs npm.
web: $(VENV)/.base
	$(BIN)/undercut web $(ARGS)

test: $(VENV)/.test $(if $(CAN_BROWSE),$(VENV)/.web node_modules/.installed)
	$(BIN)/python -m pytest --numprocesses auto $(ARGS)
	@$(if $(CAN_BROWSE),:,echo "Left out the tests in a browser. They need npm and Chromium on the path.")

lint: lint-python lint-js

lint-python: $(VENV)/.lint $(VENV)/.test $(VENV)/.web
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# ESLint, Prettier and TypeScript's check, on all the JavaScript.
lint-js: node_modules/.installed emu/web/node_modules/.installed
	npm run --silent lint

# The compiled 6502 core, for running a ROM.
fast: $(VENV)/.fast

clean:
	rm -rf $(VENV) node_modules emu/web/node_modules .pytest_cache .mypy_cache .ruff_cache .hypothesis

$(VENV)/.base: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Undercut needs Python 3.11 or later; name one, as in: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@$(BIN)/python -m compileall -q emu pyundercut
	@touch $@

$(VENV)/.test $(VENV)/.lint $(VENV)/.fast $(VENV)/.web: $(VENV)/.%: $(VENV)/.base
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@

node_modules/.installed: package-lock.json
emu/web/node_modules/.installed: emu/web/package-lock.json
node_modules/.installed emu/web/node_modules/.installed:
	@$(if $(NPM),:,echo "This needs npm, which comes with Node.js. 'make lint-python' does not." && false)
	cd $(dir $(@D)) && npm ci --ignore-scripts --no-audit --no-fund
	@touch $@
