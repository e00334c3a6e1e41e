"""The features of real voices, computed as the ears compute them, and kept between runs."""

import csv
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soxr
from scipy.signal import fftconvolve

from mien.config.folders import cache_folder
from mien.config.settings import Settings
from mien.dialogue.turn_taking.taker import TRANSCRIBE_AFTER_S
from mien.dialogue.turn_taking.utterance import LEAD_IN_S
from mien.models.hearing.front_end import FrontEnd
from mien.models.hearing.pitch import contour_of
from mien.models.hearing.specs import open_whisper
from mien.models.hearing.whisper import Whisper
from mien.models.store import ModelStore
from mien.models.voice_affect.features import acoustics, state_summary
from mien.sensors.audio_file import read_audio
from mien.signals import HEARING_RATE_HZ, AudioBlock, Samples, Sound

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
PHRASE_S = 3

Clip = tuple[str, str, Samples]  # its emotion, its speaker and its sound


@dataclass(frozen=True)
class Clips:
    emotions: np.ndarray
    speakers: np.ndarray
    acoustics: np.ndarray
    states: np.ndarray

    @property
    def features(self) -> np.ndarray:
        return np.hstack([self.acoustics, self.states])

    def without(self, speaker: str) -> "Clips":
        return Clips(*(column[self.speakers != speaker] for column in vars(self).values()))


def acted() -> Iterator[Clip]:
    for row, samples in labelled("voice/emodb"):
        yield row["emotion"], row["speaker"], samples


def read_aloud() -> Iterator[Clip]:
    for row, samples in (*labelled("speech/english"), *labelled("speech/mandarin")):
        for phrase in np.array_split(samples, max(1, round(len(samples) / HEARING_RATE_HZ / PHRASE_S))):
            yield "neutral", row["speaker"], phrase


def load_clips(corpus: Callable[[], Iterator[Clip]], size: str) -> Clips:
    """Each clip twice: as it is, and as if it had been recorded elsewhere."""
    kept = cache_folder() / f"voice-features-{corpus.__name__}-{size}.npz"
    if not kept.exists():
        whisper = open_whisper(Settings(hearing={"model": size}), ModelStore())
        np.savez(kept, *zip(*_describe(corpus(), whisper), strict=True))
    return Clips(*np.load(kept).values())


def labelled(folder: str) -> Iterator[tuple[dict[str, str], Samples]]:
    with (DATA / folder / "labels.csv").open(encoding="utf-8") as labels:
        for row in csv.DictReader(labels):
            yield row, read_audio(DATA / folder / row["file"])


def _describe(clips: Iterator[Clip], whisper: Whisper) -> Iterator[tuple[str, str, np.ndarray, np.ndarray]]:
    chance = np.random.default_rng(0)
    for emotion, speaker, samples in clips:
        for version in (samples, elsewhere(samples, chance)):
            if sounds := spoken_part(version):
                speech = np.concatenate([sound.samples for sound in sounds])
                states = state_summary(whisper.encode(speech), sounds)
                yield emotion, speaker, acoustics(contour_of(speech)), states


def spoken_part(samples: Samples) -> list[Sound]:
    padded = np.pad(samples, (0, HEARING_RATE_HZ // 2))
    signals = FrontEnd().feed(AudioBlock(0.0, padded), np.zeros_like(padded))
    sounds = [signal for signal in signals if isinstance(signal, Sound)]
    if not (spoken := [sound for sound in sounds if sound.speech]):
        return []
    start_s, end_s = spoken[0].at_s - LEAD_IN_S, spoken[-1].end_s + TRANSCRIBE_AFTER_S
    return [sound for sound in sounds if start_s <= sound.at_s < end_s]


def elsewhere(samples: Samples, chance: np.random.Generator) -> Samples:
    """From a larger or smaller throat, in a room that echoes and hums, through another microphone."""
    voice = soxr.resample(samples, HEARING_RATE_HZ * chance.uniform(0.88, 1.12), HEARING_RATE_HZ)

    decay = np.geomspace(1, 1e-3, round(HEARING_RATE_HZ * chance.uniform(0.1, 0.5)))
    echoes = chance.normal(size=len(decay)) * decay
    echoes *= _gain(chance.uniform(-20, -3)) / np.linalg.norm(echoes)
    in_room = fftconvolve(voice, np.r_[1, echoes])

    frequency_hz = np.fft.rfftfreq(len(in_room), 1 / HEARING_RATE_HZ)
    noise = np.fft.rfft(chance.normal(size=len(in_room))) / np.sqrt(1 + frequency_hz / 100)
    noise *= 4 * in_room.std() * _gain(chance.uniform(-50, -18))
    colour_db = np.interp(
        np.log(frequency_hz + 50), np.log(np.geomspace(50, 8050, 7)), chance.normal(0, 4, 7)
    )
    heard = np.fft.irfft((np.fft.rfft(in_room) + noise) * _gain(colour_db), len(in_room))
    return (0.3 * heard / np.abs(heard).max()).astype(np.float32)


def _gain(decibels: float | np.ndarray) -> float | np.ndarray:
    return 10 ** (decibels / 20)
