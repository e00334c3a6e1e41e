"""The fold behind every page."""

import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mien.console import history
from mien.console.history import History
from mien.signals import (
    CALM,
    Affect,
    EcgBlock,
    Feedback,
    Heard,
    Ignition,
    Latency,
    LineDropped,
    Say,
    SpeechEnded,
    Turn,
    Typed,
    ViewerErased,
    ViewerHeard,
    ViewerTurn,
    WordsErased,
)
from tests.avatar_bridge.samples import state
from tests.mind.harness import reading

MAKERS = [
    lambda at_s, _: state(at_s),
    lambda at_s, _: EcgBlock(at_s, 1, np.zeros(1, np.float32)),
    lambda at_s, word: Latency(at_s, word, at_s),
    lambda at_s, word: Ignition(at_s, word, (), CALM, Affect(1, 1, 1) if word else CALM, word == "a"),
    lambda _, word: Typed(word),
    lambda _, word: LineDropped(word, "a test"),
    lambda at_s, word: Heard(at_s, word, reading()),
    lambda _, word: Say(len(word), word, CALM),
    lambda at_s, word: SpeechEnded(at_s, len(word), word),
    lambda at_s, word: Turn(at_s, word, word, Feedback.NONE),
    lambda *_: WordsErased(),
]
steps = st.tuples(st.sampled_from(MAKERS), st.sampled_from([0.1, 5, 70]), st.sampled_from(["", "a", "bb"]))


def as_held(snapshot):
    return {message["key"]: message for message in snapshot["messages"]}, snapshot["chart"]


@settings(max_examples=15)
@given(st.lists(steps, min_size=20, max_size=60))
def test_a_client_that_does_as_each_change_says_holds_the_snapshot(steps):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(history, "MOST", dict.fromkeys(history.MOST, 3))
        fold, held, chart, at_s = History(), {}, [], 0.0
        for make, elapsed_s, word in steps:
            before, as_it_was = fold.fork(), json.dumps(fold.snapshot())
            change = fold.fold(make(at_s := at_s + elapsed_s, word))
            if change and change.wipes:
                held, chart = as_held(fold.snapshot())
            elif change and "key" in (message := change.message()):
                for key in message.pop("drops", ()):
                    del held[key]
                if plot := message.pop("chart", None):
                    chart = [*chart, plot["row"]][-plot["length"] :]
                held[message["key"]] = message

            assert (held, chart) == as_held(fold.snapshot())
            assert json.dumps(before.snapshot()) == as_it_was


def test_a_reply_from_memory_that_is_under_way_does_not_bring_erased_words_back():
    fold = History()
    for signal in (
        Heard(1, "What is my code?", reading()),
        Say(1, "It is 4471.", CALM),
        WordsErased(),
        Turn(2, "What is my code?", "It is 4471.", Feedback.NONE, ("My code is 4471",)),
    ):
        fold.fold(signal)

    assert "4471" not in json.dumps(fold.snapshot())


def test_a_forgotten_viewers_lines_go_with_their_replies_and_no_others():
    fold = History()
    for turn, (viewer, text) in enumerate([("ada", "I live in Leeds"), ("bo", "hello")]):
        fold.fold(ViewerHeard(1, turn, viewer, "", text))
        fold.fold(Say(turn, text, CALM))
        fold.fold(ViewerTurn(viewer, Turn(2, text, text, Feedback.NONE)))

    assert fold.fold(ViewerErased("ada")).wipes
    assert "Leeds" not in json.dumps(fold.snapshot())
    assert len(fold.snapshot()["messages"]) == 3
