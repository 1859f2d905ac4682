PYTHON ?= python3
UV := $(or $(shell command -v uv),.tools/uv/bin/uv)
BIN := .venv/bin
SYNAPSE := matrix-synapse==1.163.2

.PHONY: run test lint bench install develop servers

run: install
	@$(BIN)/senescal run

# Many tests wait for a server, so three workers are quicker than two even on two cores.
test: lint servers
	$(BIN)/pytest -q -n 3 --dist worksteal

lint: develop
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: develop servers
	$(BIN)/python -m tests.benchmarks

install: $(UV)
	@$(UV) sync --quiet --frozen --no-dev --inexact

develop: $(UV)
	$(UV) sync --quiet --frozen
	$(BIN)/python -m compileall -q core adapters plugins

servers: .tools/synapse/installed .tools/element/installed
	@sh tests/support/servers/install-redis.sh

.tools/element/installed: $(wildcard tests/support/element/package*.json)
	sh tests/support/element/install.sh
	touch $@

.tools/synapse/installed: | develop
	$(UV) venv --quiet --clear --python $(BIN)/python .tools/synapse
	$(UV) pip install --quiet --compile-bytecode --python .tools/synapse $(SYNAPSE)
	touch $@

.tools/uv/bin/uv:
	$(PYTHON) -m venv .tools/uv
	.tools/uv/bin/pip install --quiet uv
