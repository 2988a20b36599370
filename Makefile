PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test fuzz lint

$(BIN)/planls: pyproject.toml
	test -d .venv || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

$(BIN)/pytest: $(BIN)/planls
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $< $@

demo: $(BIN)/planls
	$(BIN)/planls check --exit-zero docs/examples

test: $(BIN)/pytest
	$(BIN)/pytest

# The property tests on new random input, for about ten minutes.
fuzz: $(BIN)/pytest
	$(BIN)/pytest -m hypothesis --hypothesis-profile long

lint: $(BIN)/pytest
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

.PHONY: lint-workflows

ACTIONLINT := .tools/actionlint

$(ACTIONLINT)/bin/actionlint:
	@command -v micromamba >/dev/null || { echo "Install micromamba, which fetches actionlint."; exit 1; }
	micromamba create --quiet --yes --prefix $(abspath $(ACTIONLINT)) --channel conda-forge 'actionlint=1.7'

lint-workflows: $(ACTIONLINT)/bin/actionlint
	$< .github/workflows/*.yml

.PHONY: docs test-install

# The rule page, the manual's sample output, and the rule names on VS Code's Settings screen.
docs: $(BIN)/planls
	$(BIN)/python -m tests.docs.pages
	$(BIN)/python -m tests.client.rule_settings

$(BIN)/pre-commit: $(BIN)/pytest
	$(BIN)/pip install --quiet --editable '.[dev,packaging]'
	touch $(BIN)/planls $< $@

# Installs with pip and uv, pre-commit, and the SARIF schema. Needs git, npm and their registries.
test-install: $(BIN)/pre-commit
	$(BIN)/pytest tests/install

# The VS Code extension, and the tests that drive real editors.

.PHONY: vsix lint-client test-client test-editors browser-and-terminal

CLIENT := vscode-client
NODE_MODULES := $(CLIENT)/node_modules/.package-lock.json
EDITORS := .tools/editors

$(NODE_MODULES): $(CLIENT)/package-lock.json
	@command -v npm >/dev/null || { echo "Install Node.js 20.19 or later, with npm."; exit 1; }
	cd $(CLIENT) && npm ci --ignore-scripts --loglevel error

vsix: $(BIN)/planls $(NODE_MODULES)
	rm -rf $(CLIENT)/dist
	mkdir -p dist
	$(BIN)/pip wheel --quiet --no-deps --wheel-dir $(CLIENT)/dist/wheel .
	cd $(CLIENT) && npm run --silent package

lint-client: $(NODE_MODULES)
	cd $(CLIENT) && npm run --silent lint

test-client: $(NODE_MODULES)
	cd $(CLIENT) && npm test --silent

$(EDITORS)/bin/code-server:
	@command -v micromamba >/dev/null || { echo "Install micromamba, which fetches the editors."; exit 1; }
	micromamba create --quiet --yes --prefix $(abspath $(EDITORS)) --channel conda-forge \
		'nvim=0.12' 'helix=25.07' 'code-server=4.114'

$(BIN)/playwright: $(BIN)/pytest
	$(BIN)/pip install --quiet --editable '.[dev,editors]'
	touch $(BIN)/planls $< $@

browser-and-terminal:
	@if command -v chromium >/dev/null && command -v tmux >/dev/null; then :; \
	elif [ "$$(id -u)" = 0 ] && command -v apt-get >/dev/null; then \
		apt-get update -qq && DEBIAN_FRONTEND=noninteractive \
		apt-get install -qq --no-install-recommends chromium tmux fonts-dejavu-core >/dev/null; \
	else echo "Install chromium and tmux, and put them on PATH."; exit 1; fi

test-editors: vsix $(EDITORS)/bin/code-server $(BIN)/playwright browser-and-terminal
	$(BIN)/pytest tests/editors

# The Python tests on Windows Python, under Wine. `make test-windows ONLY=tests/lsp` picks tests.

.PHONY: test-windows wine

WINDOWS := $(abspath .tools/windows)
# The override selects Microsoft's C library, which comes with Python, in place of Wine's.
WINE_SETTINGS := WINEPREFIX='$(WINDOWS)/wine' WINEPATH='Z:$(WINDOWS)/python/Scripts' \
	WINEDLLOVERRIDES=ucrtbase=n,b WINEDEBUG=-all
# Under Wine, Python cannot start if its output goes straight to a file, so it goes through a pipe.
WINDOWS_PYTHON := $(WINE_SETTINGS) bash -o pipefail -c 'wine "$$@" 2>&1 | cat' - '$(WINDOWS)/python/python.exe'
RANDOM_DLL := $(WINDOWS)/wine/drive_c/windows/system32/bcryptprimitives.dll

wine:
	@if command -v wine >/dev/null && command -v ld >/dev/null; then :; \
	elif [ "$$(id -u)" = 0 ] && command -v apt-get >/dev/null; then \
		apt-get update -qq && DEBIAN_FRONTEND=noninteractive \
		apt-get install -qq --no-install-recommends wine wine64 binutils >/dev/null; \
	else echo "Install Wine 8 or later and binutils, and put them on PATH."; exit 1; fi

# micromamba puts pip in `lib`, as on Linux. Wine would confuse that folder with Python's `Lib`.
.tools/windows/python/Scripts/pip3.exe: | wine
	@command -v micromamba >/dev/null || { echo "Install micromamba, which fetches Python."; exit 1; }
	rm -rf '$(WINDOWS)'
	CONDA_OVERRIDE_WIN=10 micromamba create --quiet --yes --platform win-64 \
		--prefix '$(WINDOWS)/python' --channel conda-forge 'python=3.11'
	rm -rf '$(WINDOWS)/python/lib'
	$(WINE_SETTINGS) wine winecfg -v win10
	test -e '$(RANDOM_DLL)' || \
		ld -m i386pep --shared --entry 0 -o '$(RANDOM_DLL)' tests/windows/bcryptprimitives.def
	$(WINDOWS_PYTHON) -m ensurepip

.tools/windows/installed: pyproject.toml .tools/windows/python/Scripts/pip3.exe
	$(WINDOWS_PYTHON) -m pip install --quiet --editable '.[dev]'
	touch $@

test-windows: .tools/windows/installed
	$(WINDOWS_PYTHON) -m pytest -rsfE $(ONLY)

# The real coding agents, each cut off from the network and run against a scripted model.

.PHONY: test-agents

AGENTS := .tools/agents

$(AGENTS)/package.json:
	@command -v npm >/dev/null || { echo "Install Node.js 20.19 or later, with npm."; exit 1; }
	npm install --prefix $(AGENTS) --ignore-scripts --loglevel error \
		@anthropic-ai/claude-code@2.1.358 @openai/codex@0.177.3 \
		@google/gemini-cli@0.72.0 opencode-ai@1.19.5

test-agents: $(BIN)/pytest $(AGENTS)/package.json
	$(BIN)/pytest tests/agents

# planls, installed as a user has it, against its peers. `make bench ONLY="start cpu"` picks measures.

.PHONY: bench

BENCH := .tools/bench

$(BENCH)/marksman/bin/marksman:
	@command -v micromamba >/dev/null || { echo "Install micromamba, which fetches marksman."; exit 1; }
	micromamba create --quiet --yes --prefix $(abspath $(BENCH))/marksman --channel conda-forge \
		marksman=2025_11_30

$(BENCH)/npm/package.json:
	@command -v npm >/dev/null || { echo "Install Node.js 20.19 or later, with npm."; exit 1; }
	npm install --prefix $(BENCH)/npm --ignore-scripts --loglevel error \
		yaml-language-server@1.25.0 vscode-langservers-extracted@4.10.0 @opengsd/gsd-core@1.14.0

# Some goals are a share of the time that this commit takes.
BASELINE := 15275fc

$(BENCH)/baseline/python/bin/planls:
	mkdir -p $(BENCH)/baseline/source
	git archive $(BASELINE) | tar -x -C $(BENCH)/baseline/source
	$(PYTHON) -m venv $(BENCH)/baseline/python
	$(BENCH)/baseline/python/bin/pip install --quiet $(BENCH)/baseline/source

bench: $(BENCH)/marksman/bin/marksman $(BENCH)/npm/package.json $(BENCH)/baseline/python/bin/planls
	test -d $(BENCH)/python || $(PYTHON) -m venv $(BENCH)/python
	$(BENCH)/python/bin/pip install --quiet '.[bench]'
	$(BENCH)/python/bin/python -m tests.bench $(ONLY)
