import numpy as np
import pytest

from mien.models.hearing.stop_spotter import StopSpotter
from mien.signals import HEARING_RATE_HZ, Sound
from tests.doubles.room import synthetic_speech

BEFORE_S = 1.0


def spotted(samples, language="en", block=512, noise=0.0):
    """Each signal with the time at which it came. The samples begin at `BEFORE_S`."""
    sound = np.pad(samples, round(BEFORE_S * HEARING_RATE_HZ))
    sound = (sound + np.random.default_rng(0).normal(0, noise, len(sound))).astype(np.float32)
    spotter = StopSpotter(language)
    sounds = [
        Sound(at / HEARING_RATE_HZ, sound[at : at + block], False) for at in range(0, len(sound), block)
    ]
    return [(sound.end_s, signal) for sound in sounds for signal in spotter.feed(sound)]


def lone_ones(samples, **options):
    return [signal for _, signal in spotted(samples, **options) if signal.lone]


def test_a_lone_stop_first_pauses_and_then_trips_once():
    stop = synthetic_speech("Stop!")
    end_s = BEFORE_S + np.flatnonzero(np.abs(stop) > 0.2 * stop.max())[-1] / HEARING_RATE_HZ

    (first_s, first), *_, (_, last) = signals = spotted(stop)

    assert not first.lone
    assert first_s < end_s + 0.25
    assert [signal for _, signal in signals if signal.lone] == [last]
    assert last.sure
    assert last.at_s == pytest.approx(end_s, abs=0.2)


def test_a_stop_in_the_first_moments_of_listening_is_as_clear_as_a_later_one():
    stop = np.pad(synthetic_speech("Stop!"), (HEARING_RATE_HZ // 5, HEARING_RATE_HZ))
    sound = (stop + np.random.default_rng(0).normal(0, 2e-3, len(stop))).astype(np.float32)

    assert any(signal.lone for signal in StopSpotter("en").feed(Sound(0.0, sound, False)))


@pytest.mark.parametrize("gain", [0.003, 0.1, 5])
def test_the_microphones_gain_does_not_matter(gain):
    assert lone_ones((gain * synthetic_speech("Stop!")).clip(-1, 1), noise=gain * 1e-3)


@pytest.mark.parametrize("text", ["Stop the timer.", "Stop talking.", "Please don't stop."])
def test_a_stop_among_other_words_pauses_but_is_not_lone(text):
    assert spotted(synthetic_speech(text))
    assert not lone_ones(synthetic_speech(text))


@pytest.mark.parametrize("text", ["Up.", "Off.", "Go!", "No.", "What time is it?", "Tell me a story."])
def test_other_words_are_never_taken_for_sure(text):
    assert not [signal for _, signal in spotted(synthetic_speech(text)) if signal.sure]


@pytest.mark.parametrize("noise", [0.0, 0.3])
def test_silence_and_hiss_give_nothing(noise):
    assert not spotted(np.zeros(3 * HEARING_RATE_HZ), noise=noise)


def test_the_size_of_the_blocks_does_not_matter():
    stop = synthetic_speech("Stop!")

    [small], [large] = lone_ones(stop, block=100), lone_ones(stop, block=5000)

    assert small.at_s == pytest.approx(large.at_s)


def test_wild_samples_do_not_deafen_it():
    wild = np.pad([np.nan, np.inf, -1e30], (0, 3 * HEARING_RATE_HZ))

    assert lone_ones(np.concatenate([wild, synthetic_speech("Stop!")]))
