from dataclasses import replace

import numpy as np
import pytest

from mien.config.settings import Settings
from mien.dialogue.turn_taking.taker import STOP_READING
from mien.models.hearing.completeness import EndingHead
from mien.models.hearing.specs import open_whisper, whisper_folder
from mien.models.hearing.whisper import STATE_SAMPLES, Whisper
from mien.models.hearing.words import words_of
from mien.runtime.parts.hearing.ears import Ears
from mien.signals import Sound, StopSpotted, Transcribe, Transcription
from tests.doubles.room import synthetic_speech

SMALL = Settings(profile="small")
SAID = "Please put the small box back on the kitchen table."


@pytest.fixture(scope="module")
def whisper(store):
    return open_whisper(SMALL, store)


@pytest.fixture(scope="module")
def states(whisper):
    return whisper.encode(synthetic_speech(SAID))


def test_the_graphs_agree_with_ctranslate2(store, whisper, states):
    peer = Whisper(whisper_folder(SMALL, store))
    peers_states = peer.encode(synthetic_speech(SAID))
    wordings = [SAID, SAID.replace("box", "fox")]

    assert np.corrcoef(states.ravel(), peers_states.ravel())[0, 1] > 0.98
    assert (
        words_of(whisper.transcribe(states).text) == words_of(peer.transcribe(states).text) == words_of(SAID)
    )
    assert whisper.log_probabilities(states, wordings, "") == pytest.approx(
        peer.log_probabilities(states, wordings, ""), abs=1
    )


@pytest.mark.parametrize(
    "guess",
    [SAID, "Please put the tall fox back on the", "Nothing like it at all, I fear.", f"{SAID} " * 40],
    ids=["right", "partly wrong", "wrong", "too long"],
)
def test_no_guess_changes_what_is_heard(whisper, states, guess):
    assert words_of(whisper.transcribe(states, guess=guess).text) == words_of(SAID)


def test_a_right_guess_saves_most_passes_of_the_decoder(whisper, states, monkeypatch):
    table, passes = whisper._network.table, []
    vectors = table.vectors
    monkeypatch.setattr(table, "vectors", lambda tokens: passes.append(tokens) or vectors(tokens))

    whisper.transcribe(states)
    unaided = len(passes)
    whisper.transcribe(states, guess=SAID)

    assert len(passes) - unaided <= unaided / 2


def test_a_sentence_that_is_cut_short_sounds_less_finished_than_a_whole_one(whisper):
    head = EndingHead.load("openai/whisper-tiny")

    def log_odds(speech):
        speech = np.pad(np.trim_zeros(np.round(speech, 3), "b"), (0, 800))
        return head.log_odds(whisper.encode(speech), len(speech) // STATE_SAMPLES)

    for said in (SAID, "Can you tell me where the spare gloves are kept?"):
        speech = synthetic_speech(said)
        assert log_odds(speech[: len(speech) // 2]) < 0 < log_odds(speech)


def test_a_search_for_a_stop_gives_way_only_to_the_whole_of_its_own_phrase(store):
    speech = synthetic_speech("Stop. Stop. Stop.")
    sounds = tuple(Sound(at / 16_000, speech[at : at + 512], True) for at in range(0, len(speech), 512))
    search = Transcribe(sounds, only_stop=True)
    ears = Ears(SMALL, store, lambda _: STOP_READING)

    assert ears.transcribe(search).stop
    assert ears.transcribe(search, is_wanted=lambda: False) == Transcription(search)
    assert Transcribe(sounds).outdates(search)
    assert not Transcribe(sounds[5:]).outdates(search)
    assert not Transcribe(sounds).outdates(replace(search, spotted=StopSpotted(1.0, lone=False, sure=True)))
