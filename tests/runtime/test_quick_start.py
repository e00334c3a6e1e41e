"""What the first seconds do not need loads behind them, or not at all; and freed memory goes back."""

import subprocess
import sys
import threading
from itertools import islice

import pytest

from mien.config.sections.llm import LlmSettings
from mien.config.settings import Settings
from mien.models.language.choose import open_language_model
from mien.models.language.embedded import EmbeddedModel
from mien.models.language.late import LateModel
from mien.runtime.lanes import InlineLane
from mien.runtime.parts.upkeep.tidying import Tidying
from mien.signals import MienError, Tick
from tests.models.language.asking import PERSONA, ask, reply

SETTINGS = Settings(profile="small", llm={"reply_tokens": 8, "context_tokens": 512, "threads": 1})
QUESTION = "Name the capital of France."


def held_back(load):
    may_load = threading.Event()
    return LateModel(lambda: may_load.wait(60) and load(), awaited=False), may_load


def test_a_run_imports_no_library_that_only_conversions_documents_or_chinese_need():
    parts = "mien.cli.run, mien.cli.run_output, mien.runtime.parts.hearing.ears, mien.models.face.estimator"
    listing = subprocess.check_output([sys.executable, "-c", f"import sys, {parts}; print(*sys.modules)"])

    slow = {"cn2an", "docx", "huggingface_hub", "ml_dtypes", "onnx", "pdfplumber", "scipy"}
    assert not slow & set(listing.decode().split())


def test_a_question_put_before_the_model_has_loaded_gets_the_reply_that_it_would_get_later(store):
    model, may_load = held_back(lambda: open_language_model(SETTINGS, store))
    model.check()
    pieces = model.stream(ask(QUESTION))

    assert list(islice(pieces, 2)) == ["", ""]
    may_load.set()
    assert "".join(pieces) == reply(model, QUESTION) != ""


def test_a_model_that_fails_after_the_start_says_so_once_and_fails_each_request(tmp_path, caplog):
    model, may_load = held_back(lambda: EmbeddedModel(tmp_path, LlmSettings()))
    may_load.set()

    for _ in range(2):
        list(model.warm([PERSONA]))
        with pytest.raises(MienError, match="cannot be loaded"):
            reply(model, QUESTION)

    assert caplog.text.count("cannot be loaded") == 1


def test_freed_memory_is_given_back_only_once_the_talk_has_paused():
    trimmed_at_s = []
    lane = InlineLane(lambda job: trimmed_at_s.append(now_s) or list(job))
    tidying = Tidying(lambda: not (5 <= now_s <= 10 or now_s == 16), lane)

    for now_s in range(60):
        tidying.tick(Tick(now_s))

    assert trimmed_at_s == [24]


def test_the_start_waits_for_a_model_that_the_user_named_and_fails_with_it(tmp_path):
    with pytest.raises(MienError, match="cannot be loaded"):
        LateModel(lambda: EmbeddedModel(tmp_path, LlmSettings()), awaited=True).check()
