PYTHON ?= python3
UV := $(or $(shell command -v uv),.tools/uv/bin/uv)
BIN := .venv/bin
SYNAPSE := matrix-synapse==1.163.2

.PHONY: run test pytest lint bench screens install develop servers redis chromium

run: install
	@$(BIN)/senescal run

# Downloads wait and mypy uses one core, so the steps overlap.
test:
	@$(MAKE) --no-print-directory -j 4 lint pytest

# Many tests wait for a server, so three workers are quicker than two even on two cores.
# They share what pytest compiles, so it may write bytecode.
pytest: develop servers
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -q -n 3 --dist worksteal

lint: develop
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: develop servers
	$(BIN)/python -m tests.benchmarks

screens: develop servers .tools/screens/installed
	$(BIN)/python -m tests.screens

.tools/screens/installed: $(wildcard tests/screens/element/*) | servers
	sh tests/screens/element/install.sh
	touch $@

install: $(UV)
	@$(UV) sync --quiet --frozen --no-dev --inexact

develop: $(UV)
	$(UV) sync --quiet --frozen
	$(BIN)/python -m compileall -q core adapters plugins

servers: .tools/synapse/installed chromium

# Redis, Node and Chromium may all come from apt, which takes one caller at a time.
chromium: .tools/element/installed
	@sh tests/support/servers/install-chromium.sh

redis:
	@sh tests/support/servers/install-redis.sh

.tools/element/installed: $(wildcard tests/support/element/package*.json) | redis
	sh tests/support/element/install.sh
	touch $@

.tools/synapse/installed: | develop
	$(UV) venv --quiet --clear --python $(BIN)/python .tools/synapse
	$(UV) pip install --quiet --compile-bytecode --python .tools/synapse $(SYNAPSE)
	touch $@

.tools/uv/bin/uv:
	$(PYTHON) -m venv .tools/uv
	.tools/uv/bin/pip install --quiet uv
