import tracemalloc
from contextlib import suppress

import av
import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st

from mien.sensors.audio_file import AudioFile, read_audio
from mien.sensors.microphone import open_microphone
from mien.signals import HEARING_RATE_HZ, MienError


def tone(seconds, rate_hz, channels=1):
    wave = 0.3 * np.sin(2 * np.pi * 440 * np.arange(seconds * rate_hz) / rate_hz)
    return np.tile(wave[:, None], channels)


@pytest.mark.parametrize("suffix", ["wav", "flac", "ogg"])
@pytest.mark.parametrize(("rate_hz", "channels"), [(8_000, 1), (16_000, 1), (44_100, 2), (96_000, 6)])
def test_a_tone_keeps_its_length_and_pitch(tmp_path, suffix, rate_hz, channels):
    file = tmp_path / f"tone.{suffix}"
    soundfile.write(file, tone(1, rate_hz, channels), rate_hz)

    samples = read_audio(file)

    assert len(samples) == HEARING_RATE_HZ
    assert np.abs(np.fft.rfft(samples)).argmax() == 440


def write_memo(file, codec):
    with av.open(str(file), "w") as memo:
        stream = memo.add_stream(codec, 48_000, layout="mono")
        frame = av.AudioFrame.from_ndarray(tone(4, 48_000).T.astype(np.float32), "fltp", "mono")
        frame.sample_rate, frame.pts = 48_000, 0
        memo.mux([*stream.encode(frame), *stream.encode(None)])
    return file.read_bytes()


@pytest.mark.parametrize(("name", "codec"), [("memo.M4A", "aac"), ("call.webm", "libopus")])
def test_a_voice_memo_is_read_whole_and_refused_when_cut_short(tmp_path, name, codec):
    whole = write_memo(tmp_path / name, codec)

    samples = read_audio(tmp_path / name)

    assert len(samples) / HEARING_RATE_HZ == pytest.approx(4, abs=0.05)
    assert np.abs(np.fft.rfft(samples[:HEARING_RATE_HZ])).argmax() == 440
    (tmp_path / name).write_bytes(whole[: len(whole) // 2])
    with pytest.raises(MienError, match=f"{name}: .*cut short"):
        read_audio(tmp_path / name)


def test_a_video_without_sound_is_refused_as_a_microphone(data):
    with pytest.raises(MienError, match=r"again\.mkv: the file holds no sound"):
        open_microphone(str(data / "face/webcam/again.mkv"), lambda: 0.0)


def test_blocks_follow_one_another_from_zero(tmp_path):
    soundfile.write(tmp_path / "a.wav", tone(1, 44_100), 44_100)

    blocks = list(open_microphone(str(tmp_path / "a.wav"), lambda: 99.0).read())

    starts = np.cumsum([0, *(len(block.samples) for block in blocks[:-1])]) / HEARING_RATE_HZ
    assert [block.at_s for block in blocks] == pytest.approx(starts)


def test_a_long_file_streams_in_constant_memory(tmp_path):
    soundfile.write(tmp_path / "long.wav", tone(120, 16_000), 16_000)

    tracemalloc.start()
    count = sum(len(block.samples) for block in AudioFile(tmp_path / "long.wav").read())
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()

    assert count == 120 * HEARING_RATE_HZ
    assert peak_bytes < 1_000_000


@pytest.mark.parametrize("suffix", ["wav", "flac", "ogg"])
def test_a_truncated_file_is_refused_before_it_plays(tmp_path, suffix):
    file = tmp_path / f"cut.{suffix}"
    soundfile.write(file, np.random.default_rng(0).uniform(-0.3, 0.3, 80_000), 16_000)
    file.write_bytes(file.read_bytes()[: file.stat().st_size * 2 // 3])

    with pytest.raises(MienError, match=f"cut.{suffix}: the file is truncated"):
        AudioFile(file)


def test_a_wav_that_was_written_to_a_pipe_is_not_truncated(tmp_path):
    file = tmp_path / "piped.wav"
    soundfile.write(file, tone(1, 16_000), 16_000)
    content = file.read_bytes()
    file.write_bytes(content[:4] + b"\xff" * 4 + content[8:40] + b"\xff" * 4 + content[44:])

    assert len(read_audio(file)) == HEARING_RATE_HZ


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "No such file"), (b"", "is empty"), (b"time,value\n" * 50, "not a WAV")]
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "bad.wav").write_bytes(content)

    with pytest.raises(MienError, match=f"bad.wav: .*{cause}"):
        open_microphone(str(tmp_path / "bad.wav"), lambda: 0.0)


@pytest.mark.parametrize(("samples", "cause"), [([], "holds no sound"), ([np.nan] * 999, "not numbers")])
def test_a_file_without_real_samples_is_refused(tmp_path, samples, cause):
    soundfile.write(tmp_path / "odd.wav", np.array(samples), 16_000, subtype="FLOAT")

    with pytest.raises(MienError, match=cause):
        read_audio(tmp_path / "odd.wav")


@given(suffix=st.sampled_from(["wav", "flac"]), place=st.integers(0, 120), byte=st.integers(0, 255))
def test_a_damaged_header_is_read_or_refused_and_never_crashes(tmp_path_factory, suffix, place, byte):
    file = tmp_path_factory.getbasetemp() / f"damaged.{suffix}"
    soundfile.write(file, tone(1, 8_000), 8_000)
    content = bytearray(file.read_bytes())
    content[place] = byte
    file.write_bytes(content)

    with suppress(MienError):
        assert np.isfinite(read_audio(file)).all()
