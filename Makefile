PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench messages pictures

run: .venv/installed
	$(BIN)/lmedu $(ARGS)

test: .venv/installed-for-tests
	$(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=loadfile $(ARGS)

lint: .venv/installed-for-tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench:
	PYTHON=$(PYTHON) bash benchmarks/install_peers.sh .venv-bench
	.venv-bench/bin/python -m benchmarks $(ARGS)

messages: .venv/installed
	$(BIN)/python scripts/messages.py

pictures: .venv/installed-for-tests
	$(BIN)/python scripts/pictures.py

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml requirements.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/installed-for-tests: pyproject.toml requirements.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[test,lint]'
	touch $@ .venv/installed
