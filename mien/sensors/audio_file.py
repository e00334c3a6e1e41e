"""A sound file in place of a microphone, at any rate and with any number of channels."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import soundfile

from mien.sensors.audio_blocks import BLOCK_S, BlockCutter
from mien.signals import AudioBlock, MienError, Samples

if TYPE_CHECKING:
    from mien.sensors.soundtrack import Soundtrack

FFMPEG_SUFFIXES = {".m4a", ".aac", ".wma", ".mp4", ".mov", ".mkv", ".webm", ".avi"}
RATES_HZ = range(4_000, 768_001)
READ_S = 16 * BLOCK_S

# libsndfile reads what is left of a truncated file, and mentions the loss only in its log.
SHORT_CHUNK = re.compile(r"(?:data|SSND) : (\d+) \(should be \d+\)")
UNFINISHED_OGG = "Last page lacks an end-of-stream bit"
# A program that writes to a pipe cannot know the length, and declares about 2 or 4 GB.
UNKNOWN_LENGTH_BYTES = 0x7F00_0000


def open_sound_file(path: Path) -> "AudioFile | Soundtrack":
    if path.suffix.lower() not in FFMPEG_SUFFIXES:
        return AudioFile(path)
    from mien.sensors.soundtrack import Soundtrack  # FFmpeg is slow to load

    return Soundtrack(path)


class AudioFile:
    """What libsndfile reads: WAV, FLAC, OGG, MP3 and AIFF."""

    live = False

    def __init__(self, path: Path) -> None:
        self._path = path
        self._closed = False
        with _open(path) as sound:
            _check_whole(path, sound)

    def read(self) -> Iterator[AudioBlock]:
        with _open(self._path) as sound:
            cutter = BlockCutter(sound.samplerate, start_s=0.0)
            while not self._closed and len(frames := self._next_frames(sound)):
                yield from cutter.feed(frames)
            if not self._closed:
                yield from cutter.finish()

    def close(self) -> None:
        self._closed = True

    def _next_frames(self, sound: soundfile.SoundFile) -> Samples:
        at_s = sound.tell() / sound.samplerate
        try:
            frames: Samples = sound.read(round(READ_S * sound.samplerate), dtype="float32", always_2d=True)
        except soundfile.LibsndfileError:
            raise MienError(f"{self._path}: the sound is damaged after {at_s:.1f} s") from None
        if not np.isfinite(frames).all():
            raise MienError(f"{self._path}: samples after {at_s:.1f} s are not numbers")
        return frames


def read_audio(path: Path) -> Samples:
    """A whole file, mono, at the hearing rate."""
    return np.concatenate([block.samples for block in open_sound_file(path).read()])


def _open(path: Path) -> soundfile.SoundFile:
    try:
        with path.open("rb") as stream:
            if not stream.read(1):
                raise MienError(f"{path}: the file is empty")
        return soundfile.SoundFile(path)
    except OSError as error:
        raise MienError(f"{path}: {error.strerror}") from None
    except (soundfile.LibsndfileError, TypeError):  # TypeError: a headerless .raw file
        raise MienError(f"{path}: not a WAV, FLAC or OGG sound file, or its header is damaged") from None


def _check_whole(path: Path, sound: soundfile.SoundFile) -> None:
    if sound.samplerate not in RATES_HZ:
        raise MienError(f"{path}: its rate of {sound.samplerate} Hz is outside 4 to 768 kHz")
    if _is_truncated(sound):
        raise MienError(f"{path}: the file is truncated; it holds less sound than it declares")
    if sound.frames * 1000 < sound.samplerate:
        raise MienError(f"{path}: the file holds no sound")


def _is_truncated(sound: soundfile.SoundFile) -> bool:
    short_chunk = SHORT_CHUNK.search(sound.extra_info)
    if (short_chunk and int(short_chunk[1]) < UNKNOWN_LENGTH_BYTES) or UNFINISHED_OGG in sound.extra_info:
        return True
    if not sound.frames or not sound.seekable():
        return False
    try:
        sound.seek(sound.frames - 1)
        return not len(sound.read(1))
    except soundfile.LibsndfileError:
        return True
