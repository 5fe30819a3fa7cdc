PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-all lint gallery bench

run: .venv/installed
	$(BIN)/derive fit examples/quadratic.csv --degree 2

test: .venv/installed-dev
	$(BIN)/pytest --numprocesses auto --dist worksteal $(PYTEST_FLAGS)

test-all:
	DERIVE_THOROUGH=1 $(MAKE) test

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

gallery: .venv/installed
	$(BIN)/python -m examples.gallery

bench: .venv/installed
	$(BIN)/python -m benchmarks $(TOPIC)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@$(BIN)/python -m compileall -q derive
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@$(BIN)/python -m compileall -q derive
	@touch .venv/installed $@
