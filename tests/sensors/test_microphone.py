"""The microphone on a private PulseAudio server, whose null sinks stand for sound cards."""

import subprocess
import threading
import time
from contextlib import ExitStack, contextmanager

import numpy as np
import pytest
import soundfile

from mien.config.loading import load_settings
from mien.runtime.parts.sensing.sources import open_sources
from mien.sensors.audio_blocks import BLOCK_S, BlockCutter
from mien.sensors.microphone import BlockClock, open_microphone
from mien.sensors.microphone_process import supported_format
from mien.signals import HEARING_RATE_HZ, AudioBlock, MienError, PartStatus
from tests.actuators.voice.test_device import sound, wait_for  # noqa: F401

CARD = "pcm.{name}_mic {{ type pulse device {name}.monitor hint.show on }}\n"


@pytest.fixture
def cards(sound):  # noqa: F811
    def plug_in(*names):
        sound.plug_in(**dict.fromkeys(names, 2))
        (sound.home / ".asoundrc").write_text("".join(CARD.format(name=name) for name in names))

    def play_tone(card):
        wave = 0.3 * np.sin(2 * np.pi * 440 * np.arange(48_000) / 48_000)
        soundfile.write(sound.home / "tone.wav", np.stack([wave, wave], axis=1), 48_000)
        subprocess.run(["paplay", f"--device={card}", sound.home / "tone.wav"], check=True)

    plug_in.play_tone, plug_in.unplug = play_tone, sound.unplug
    return plug_in


@contextmanager
def reading(microphone):
    received = []
    reader = threading.Thread(target=lambda: [received.append(item) for item in microphone.read()])
    reader.start()
    try:
        wait_for(lambda: received)
        yield received
    finally:
        microphone.close()
        reader.join(30)
    assert not reader.is_alive()


def tone_in(received):
    """Once it has ended."""
    samples = np.concatenate([item.samples for item in received[:] if isinstance(item, AudioBlock)])
    loud = np.flatnonzero(np.abs(samples) > 0.1)
    return [samples[loud[0] : loud[-1]]] if len(loud) and loud[-1] < len(samples) - 8_000 else []


def test_the_named_card_is_heard_with_the_right_length_and_pitch(cards):
    cards("desk", "headset")
    with reading(open_microphone("headset_mic", time.monotonic)) as received:
        cards.play_tone("desk")
        cards.play_tone("headset")
        [tone] = wait_for(lambda: tone_in(received))

    assert len(tone) / HEARING_RATE_HZ == pytest.approx(1, abs=0.15)
    assert np.abs(np.fft.rfft(tone, HEARING_RATE_HZ)).argmax() == pytest.approx(440, abs=4)


def test_an_unplugged_microphone_is_reported_once_and_found_again_at_another_index(cards, sound):  # noqa: F811
    def statuses():
        return [item.working for item in received if isinstance(item, PartStatus)]

    cards("desk", "headset")
    with reading(open_microphone("headset_mic", time.monotonic)) as received:
        cards.unplug()
        wait_for(statuses)
        cards("headset", "desk")
        wait_for(lambda: True in statuses())
        cards.play_tone("headset")
        wait_for(lambda: tone_in(received))

        assert statuses() == [False, True]

        sound.pull_out("headset")  # the server moves the stream to the desk
        wait_for(lambda: len(statuses()) == 3)
        assert statuses() == [False, True, False]


def test_the_default_microphone_is_picked_up_when_it_is_plugged_in_after_the_start(cards, monkeypatch):
    monkeypatch.setattr("mien.sensors.microphone.LOOK_EVERY_S", 0.1)
    monkeypatch.setattr("mien.sensors.microphone.RETRY_S", 0.1)
    with ExitStack() as cleanup:
        sources = open_sources(cleanup, load_settings(), time.monotonic)
        if not sources.mic_is_absent:
            pytest.skip("this machine has a sound card of its own")
        received = cleanup.enter_context(reading(sources.mic))
        cards("desk")
        wait_for(lambda: isinstance(received[-1], AudioBlock))

        assert [item.working for item in received[:] if isinstance(item, PartStatus)] == [False, True]


def test_a_run_on_files_does_not_wait_for_an_absent_microphone(cards, tmp_path):
    np.savetxt(tmp_path / "ecg.txt", np.sin(np.arange(2500)))
    settings = load_settings(None, {"ecg.device": str(tmp_path / "ecg.txt"), "ecg.rate_hz": 250})
    with ExitStack() as cleanup:
        assert not open_sources(cleanup, settings, time.monotonic).mic_is_absent


def test_an_unknown_name_is_refused_with_the_names_that_there_are(cards):
    cards("desk")

    with pytest.raises(MienError, match=r"microphone Mic/Line: no such device.*desk_mic"):
        open_microphone("Mic/Line", time.monotonic)


@pytest.mark.parametrize("speed", [0.999, 1.0, 1.001])
def test_block_times_ignore_jitter_and_follow_a_drifting_device(speed):
    true_s = np.arange(20_000) * BLOCK_S / speed
    arrivals_s = np.maximum.accumulate(
        true_s + BLOCK_S + np.random.default_rng(0).exponential(0.01, len(true_s))
    )
    clock = BlockClock()

    stamps_s = np.array([clock.stamp(arrived_s) for arrived_s in arrivals_s])

    assert np.abs(stamps_s - true_s).max() < 0.05
    assert np.count_nonzero(~np.isclose(np.diff(stamps_s), BLOCK_S)) < 20


def test_a_device_that_opens_only_at_48_khz_stereo_is_converted():
    device = {"default_samplerate": 48_000, "max_input_channels": 2}
    rate_hz, channels = supported_format(device, lambda *form: form == (48_000, 2))
    wave = np.sin(2 * np.pi * 440 * np.arange(rate_hz) / rate_hz, dtype=np.float32)
    cutter = BlockCutter(rate_hz, start_s=0.0)

    blocks = [b for part in np.split(np.tile(wave[:, None], channels), 100) for b in cutter.feed(part)]

    samples = np.concatenate([block.samples for block in blocks + cutter.finish()])
    assert (rate_hz, channels, len(samples)) == (48_000, 2, HEARING_RATE_HZ)
    assert np.abs(np.fft.rfft(samples)).argmax() == 440
