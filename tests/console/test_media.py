import struct
from itertools import pairwise

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed

from mien.console.media import SoundStream, decode_jpeg
from mien.signals import MienError, VoiceCut, Voicing
from tests.avatar_bridge.samples import clip
from tests.console.serving import PATIENCE_S, wait_for

JPEG = cv2.imencode(".jpg", np.full((48, 64, 3), (255, 0, 0), np.uint8))[1].tobytes()


def sound(samples, rate_hz):
    return struct.pack("<I", rate_hz) + (samples * 32767).astype("<i2").tobytes()


@pytest.mark.parametrize("rate_hz", [16_000, 44_100, 48_000])
def test_a_tone_keeps_its_pitch_and_its_blocks_join_up_despite_jitter(rate_hz):
    tone = 0.5 * np.sin(2 * np.pi * 440 * np.arange(2 * rate_hz) / rate_hz)
    stream = SoundStream()
    arrivals_s = 5 + 0.04 * np.arange(1, 51) + np.random.default_rng(0).uniform(0, 0.1, 50)

    parts = zip(np.split(tone, 50), arrivals_s, strict=True)
    blocks = [stream.feed(sound(part, rate_hz), at_s) for part, at_s in parts]

    second = np.concatenate([block.samples for block in blocks])[8000:24_000]
    assert np.argmax(np.abs(np.fft.rfft(second))) == 440
    assert blocks[0].at_s == pytest.approx(5, abs=0.15)
    for block, following in pairwise(blocks):
        assert following.at_s == pytest.approx(block.at_s + len(block.samples) / 16_000)


def test_sound_after_a_gap_is_stamped_with_the_present():
    stream = SoundStream()
    stream.feed(sound(np.zeros(160), 16_000), 1.0)

    assert stream.feed(sound(np.zeros(160), 16_000), 9.0).at_s == pytest.approx(8.99)


def test_late_sound_that_no_backlog_follows_is_soon_stamped_with_the_present():
    stream = SoundStream(never_pauses=True)
    stream.feed(sound(np.zeros(160), 16_000), 1.0)

    blocks = [stream.feed(sound(np.zeros(1600), 16_000), at_s) for at_s in (9.0, 9.1, 9.2, 9.3)]

    assert [(block.at_s, len(block.samples)) for block in blocks if len(block.samples)] == [
        (pytest.approx(8.9), 4800),
        (pytest.approx(9.2), 1600),
    ]


@given(st.lists(st.tuples(st.floats(0, 6), st.floats(0, 4)), max_size=3), st.sampled_from([0, 0.001, 0.01]))
def test_the_backlog_of_a_stall_is_kept_whole_and_never_runs_into_the_future(stalls, spacing_s):
    stream, arrival_s, blocks = SoundStream(never_pauses=True), 0.0, []
    for number in range(1, 141):
        made_s = 0.1 * number
        resumes_s = [start_s + 1 + long_s for start_s, long_s in stalls if 0 <= made_s - start_s - 1 < long_s]
        arrival_s = max(made_s, arrival_s + spacing_s, *resumes_s)
        blocks.append(stream.feed(sound(np.zeros(1600), 16_000), arrival_s))
        assert (
            not len(blocks[-1].samples)
            or blocks[-1].at_s + len(blocks[-1].samples) / 16_000 < arrival_s + 0.4
        )

    assert sum(len(block.samples) for block in blocks) == 140 * 1600


def test_a_small_picture_that_claims_a_vast_size_is_refused():
    size_at = JPEG.index(b"\xff\xc0") + 5

    with pytest.raises(MienError, match="at most 1920 by 1080"):
        decode_jpeg(JPEG[:size_at] + struct.pack(">HH", 30_000, 30_000) + JPEG[size_at + 4 :], 0)


@given(st.integers(0, len(JPEG)), st.binary(max_size=8))
def test_a_damaged_picture_is_decoded_or_refused(place, noise):
    try:
        assert decode_jpeg(JPEG[:place] + noise + JPEG[place + len(noise) :], 0).bgr.ndim == 3
    except MienError as error:
        assert "JPEG" in str(error)


def test_the_newer_of_two_cameras_takes_over(served):
    with served.connect("/camera") as older:
        older.send(JPEG)
        wait_for(lambda: served.submitted)
        with served.connect("/camera") as newer:
            with pytest.raises(ConnectionClosed):
                older.recv(PATIENCE_S)
            newer.send(JPEG)
            wait_for(lambda: len(served.submitted) == 2)

    assert served.submitted[1].bgr[0, 0] == pytest.approx([255, 0, 0], abs=3)


def test_sound_in_another_format_is_refused_with_the_right_one(served):
    with served.connect("/microphone") as microphone, pytest.raises(ConnectionClosed, match="16-bit samples"):
        microphone.send(b"RIFF....WAVE")
        microphone.recv(PATIENCE_S)


def test_a_listener_gets_each_clip_with_its_start_and_the_cut(served):
    with served.connect("/voice") as listener:
        listener.ping().wait(PATIENCE_S)
        served.deliver(Voicing(served.now_s() + 100, clip("a")), VoiceCut(0))
        message, cut = listener.recv(PATIENCE_S), listener.recv(PATIENCE_S)

    assert struct.unpack_from("<If", message) == pytest.approx((16_000, 100), abs=PATIENCE_S)
    assert np.frombuffer(message, "<i2", offset=8) / 32767 == pytest.approx(clip("a").samples, abs=1e-4)
    assert cut == "cut"
