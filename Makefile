PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
TOOLS := $(CURDIR)/.tools
WITH_TOOLS := PATH="$(TOOLS)/node_modules/.bin:$(TOOLS)/python/bin:$$PATH"
BENCHMARKS ?= commit_latency scale after_edit stop_hook daemon_idle crashes lens_speed lens_accuracy lens_false_catches \
	judge_text replay misses long_ledger health_events census team_sync

export PIP_DISABLE_PIP_VERSION_CHECK := 1

.PHONY: demo test lint e2e installs lowest bench

demo: $(VENV)/.runtime
	@$(BIN)/watchtower demo

test: $(VENV)/.dev
	$(BIN)/pytest -q -n auto

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict watchtower
	$(BIN)/lint-imports

# Linux only. Also needs npm, chromium, actionlint, jj, `ip` and `unshare`.
e2e: $(VENV)/.dev .tools/.node .tools/.python
	$(WITH_TOOLS) $(BIN)/pytest -q -m e2e tests/e2e

installs: $(VENV)/.dev
	sh tests/installs.sh $(BIN)/python

# Old releases have wheels only for old Pythons, so run this with the oldest that we support.
lowest: $(VENV)/.dev
	sh tests/lowest.sh $(BIN)/python

bench: $(VENV)/.dev .tools/.python
	@for name in $(BENCHMARKS); do \
		echo "== $$name"; $(WITH_TOOLS) $(BIN)/python -m tests.benchmarks.$$name || exit 1; \
	done

$(VENV)/.runtime: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install -q -e .
	@touch $@

$(VENV)/.dev: $(VENV)/.runtime
	$(BIN)/pip install -q -e '.[dev]'
	@touch $@

# The versions that the docs name as tested.
.tools/.node: Makefile
	npm install --silent --prefix .tools \
		@anthropic-ai/claude-code@2.1.358 @openai/codex@0.177.3 husky@9.1.7 \
		@google/gemini-cli@0.72.0 @github/copilot@1.0.102 opencode-ai@1.19.5
	@touch $@

.tools/.python: Makefile
	$(PYTHON) -m venv .tools/python
	.tools/python/bin/pip install -q lefthook==2.2.2 pre-commit==4.7.0 prek==0.6.1
	@touch $@
