PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test pytest lint models speaker-model

demo: .venv/installed
	$(BIN)/mien demo

test: lint speaker-model models pytest

# In the order of their folders, the slow files come early, and both workers end together.
pytest: .venv/installed-for-tests
	$(BIN)/python -m compileall -q mien
	$(BIN)/pytest -n 2 --dist loadfile --no-loadscope-reorder $(PYTEST_FLAGS)

# With MIEN_MODELS set, the face model is never fetched; the tests that need it skip without it.
models: .venv/installed
	MIEN_MODELS=../shared/models $(BIN)/mien models fetch --profile small

lint: .venv/installed-for-tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --upgrade pip
	$(BIN)/pip install --quiet --editable .
	$(BIN)/python -m compileall -q mien
	touch $@

# The makers' wheel holds the same file as their repository. It is converted into the model cache.
speaker-model: .venv/speaker-model/resemblyzer/pretrained.pt
	MIEN_MODELS=.venv/speaker-model $(BIN)/python -c \
		"from mien.models.speakers.specs import ModelStore, speaker_folder; assert speaker_folder(ModelStore())"

.venv/speaker-model/resemblyzer/pretrained.pt: | .venv/installed
	$(BIN)/pip install --quiet --no-deps --only-binary :all: --target .venv/speaker-model resemblyzer==0.1.4

.venv/installed-for-tests: .venv/installed
	$(BIN)/pip install --quiet --group test
	touch $@
