PYTHON ?= python3
BIN := .venv/bin
LOCK := uv pip compile pyproject.toml --quiet --universal --python-version 3.11 \
	--fork-strategy fewest --no-annotate --custom-compile-command "make pins"

# Notebooks must run on this environment's Python, whatever kernels the user has.
export JUPYTER_PREFER_ENV_PATH := 1
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: book serve lab slides stick test lint outputs benchmark pins

book: .venv/requirements.installed
	$(BIN)/jupyter-book build . --warningiserror --keep-going

serve: book
	$(BIN)/python -m http.server 8000 --bind 127.0.0.1 --directory _build/html

lab: .venv/requirements.installed
	$(BIN)/classifier-course start . $(OPTIONS)

slides: .venv/requirements-dev.installed
	$(BIN)/classifier-course start . --instructor $(OPTIONS)

stick: .venv/requirements-dev.installed
	$(BIN)/classifier-course stick _build/stick $(OPTIONS)

test: .venv/requirements-dev.installed
	$(BIN)/pytest

lint: .venv/requirements-dev.installed
	$(BIN)/ruff check . && $(BIN)/ruff format --check .
	$(BIN)/mypy

NOTEBOOKS ?= chapters/*.ipynb homework/source/*/*.ipynb
outputs: .venv/requirements.installed
	$(BIN)/python -m classifier_course.outputs $(NOTEBOOKS)

benchmark: .venv/requirements-dev.installed book
	$(BIN)/python -m benchmarks.tables
	$(BIN)/python -m benchmarks.intervals
	$(BIN)/python -m benchmarks.report
	$(BIN)/python -m benchmarks.sliders
	$(BIN)/python -m benchmarks.waiting
	$(BIN)/python -m benchmarks.site
	$(BIN)/python -m benchmarks.grading

pins:
	$(LOCK) --extra book --output-file requirements.txt
	$(LOCK) --all-extras --constraint requirements.txt --output-file requirements-dev.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/%.installed: %.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --requirement $< --editable .
	touch $@
