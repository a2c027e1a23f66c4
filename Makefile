PYTHON ?= python3
BIN := .venv/bin
LOCK := uv pip compile pyproject.toml --quiet --universal --python-version 3.11 \
	--fork-strategy fewest --no-annotate --custom-compile-command "make pins"
ON_ALL_CORES := $(BIN)/pytest --numprocesses logical --dist loadgroup
# WebKit cannot run without one.
WITH_A_DISPLAY := $(if $(shell command -v xvfb-run),xvfb-run --auto-servernum)

# Notebooks must run on this environment's Python, whatever kernels the user has.
export JUPYTER_PREFER_ENV_PATH := 1
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: book serve lab slides stick test test-slow check lint outputs benchmark pins

book: .venv/requirements.installed
	$(BIN)/python -m classifier_course.site

serve: book
	$(BIN)/python -m http.server 8000 --bind 127.0.0.1 --directory _build/html

lab: .venv/requirements.installed
	$(BIN)/classifier-course start . $(OPTIONS)

slides: .venv/requirements-dev.installed
	$(BIN)/classifier-course start . --instructor $(OPTIONS)

stick: .venv/requirements-dev.installed
	rm -rf _build/stick
	$(BIN)/classifier-course stick _build/stick $(OPTIONS)

test: .venv/requirements-dev.installed
	$(ON_ALL_CORES) -m "not slow"

test-slow: .venv/requirements-dev.installed
	$(WITH_A_DISPLAY) $(ON_ALL_CORES) -m slow

# Each test of one chapter has the chapter's file name in its id.
CHAPTER = $(or $(wildcard chapters/$(CH)-*.ipynb),$(error Name a chapter, as in: make check CH=05))
check: .venv/requirements-dev.installed
	$(ON_ALL_CORES) -m "not slow" -k $(basename $(notdir $(CHAPTER))) \
		$(CHAPTER) tests/chapters tests/helpers/exercises tests/teaching

lint: .venv/requirements-dev.installed
	$(BIN)/ruff check . && $(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/deptry .

NOTEBOOKS ?= chapters/*.ipynb homework/source/*/*.ipynb
outputs: .venv/requirements.installed
	$(BIN)/python -m classifier_course.outputs $(NOTEBOOKS)

benchmark: .venv/requirements-dev.installed book
	$(BIN)/python -m benchmarks.tables
	$(BIN)/python -m benchmarks.intervals
	$(BIN)/python -m benchmarks.report
	$(BIN)/python -m benchmarks.sliders
	$(BIN)/python -m benchmarks.exercises
	$(BIN)/python -m benchmarks.waiting
	$(BIN)/python -m benchmarks.site
	$(BIN)/python -m benchmarks.grading
	$(BIN)/python -m benchmarks.hub

pins:
	$(LOCK) --extra book --output-file requirements.txt
	$(LOCK) --all-extras --constraint requirements.txt --output-file requirements-dev.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/%.installed: %.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --requirement $< --editable .
	touch $@
