"""Fits the heads that hear whether a phrase ends its turn, one for each small Whisper.

The ends of clips are ends. Their inner pauses are not, nor are the places between words where they are cut
short. The orders and the readings that benchmarks/latency.py plays are left out.
"""

import argparse
import csv
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import soxr
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold
from voice_clips import DATA, elsewhere, labelled, spoken_part

from mien.config.settings import Settings
from mien.models.hearing.completeness import HEADS, closing_states
from mien.models.hearing.specs import open_whisper
from mien.models.hearing.whisper import STATE_SAMPLES
from mien.models.store import ModelStore
from mien.runtime.parts.speaking.voice import Voice
from mien.signals import HEARING_RATE_HZ, Affect, Samples

SIZES = ("base", "tiny")
BENCHMARK_CLIPS = 30
HEARD_SAMPLES = 4 * HEARING_RATE_HZ  # before each place
LEAST_PAUSE_S = 0.12
STRENGTH = 0.004  # scikit-learn's C
VOICES = ("en_US-ljspeech-medium", "en_US-john-medium")


@dataclass(frozen=True)
class Place:
    corpus: str
    source: str  # the speaker, or the clip where that is not known
    kind: str  # "end", "pause" or "cut"
    samples: Samples  # up to it


def clips() -> Iterator[tuple[str, str, Samples]]:
    for row, samples in list(labelled("speech/orders"))[BENCHMARK_CLIPS:]:
        yield from [("orders", row["file"], samples)] * 2
    readings = sorted(labelled("speech/english"), key=lambda clip: float(clip[0]["seconds"]))
    for row, samples in readings[BENCHMARK_CLIPS:]:
        yield "english", row["speaker"], samples
    for row, samples in labelled("speech/mandarin"):
        yield "mandarin", row["file"], samples
    for corpus, stride in (("voice/emodb", 6), ("speech/words", 15)):
        for row, samples in list(labelled(corpus))[::stride]:
            yield corpus.partition("/")[2], row["speaker"], samples
    yield from spoken_requests()


def spoken_requests() -> Iterator[tuple[str, str, Samples]]:
    """Synthetic, since no recording at hand holds many questions, or talk of timers and lists."""
    with (DATA / "text/requests.csv").open(encoding="utf-8") as table:
        texts = [row["text"] for row in csv.DictReader(table) if row["text"].isascii()][::130]
    for index, name in enumerate(VOICES):
        voice = Voice(Settings(voice={"name": name}), ModelStore())
        for text in texts[index :: len(VOICES)]:
            clip = voice.render(text if text[-1] in ".?!" else f"{text}.", Affect(0, 0.2, 0.4))
            yield "synthetic", text, soxr.resample(clip.samples, clip.rate_hz, HEARING_RATE_HZ)


def places(corpus: str, source: str, samples: Samples, chance: np.random.Generator) -> Iterator[Place]:
    """Each kind gets the same rooms and the same gate, so that neither tells the kinds apart."""

    def heard(sound: Samples) -> list:
        sound = np.pad(sound, HEARING_RATE_HZ // 3)
        room = elsewhere(sound, chance) if chance.random() < 0.4 else sound
        return spoken_part((room + chance.normal(0, 5e-4, len(room))).astype(np.float32))

    def place(kind: str, sounds: list) -> Place:
        return Place(corpus, source, kind, np.concatenate([one.samples for one in sounds])[-HEARD_SAMPLES:])

    levels_db = _levels_db(samples)
    loud = np.flatnonzero(levels_db > levels_db.max() - 28)
    treble_db = _levels_db(np.diff(samples))  # a gate that listens to this clips a last, soft vowel
    closed = np.flatnonzero(treble_db > treble_db.max() - chance.uniform(26, 38))[-1]
    gated = samples[: closed * STATE_SAMPLES // 2]
    if sounds := heard(gated if chance.random() < 0.5 else samples):
        yield place("end", sounds)
    spoken = [index for index, sound in enumerate(sounds) if sound.speech]
    paused = [
        one for one, other in pairwise(spoken) if sounds[other].at_s - sounds[one].end_s > LEAST_PAUSE_S
    ]
    for index in paused[:4]:
        yield place("pause", sounds[: index + 2])
    if corpus != "words":
        share = chance.uniform(0.2, 0.55)
        first, last = np.quantile(loud, [share, share + 0.25]).astype(int)
        gap = first + np.argmin(levels_db[first : last + 1])
        if sounds := heard(samples[: gap * STATE_SAMPLES // 2]):
            yield place("cut", sounds)


def _levels_db(samples: Samples) -> np.ndarray:
    """For each 10 ms, smoothed over a gap between words."""
    step = STATE_SAMPLES // 2
    power = samples[: len(samples) // step * step].reshape(-1, step).var(axis=1)
    return 10 * np.log10(np.convolve(power, np.ones(7) / 7, "same") + 1e-9)


def fit(features: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    mean, spread = features.mean(axis=0), features.std(axis=0)
    model = LogisticRegression(C=STRENGTH, class_weight="balanced", max_iter=500)
    weights = model.fit((features - mean) / spread, ends).coef_[0] / spread
    return weights.astype(np.float32), np.float32(model.intercept_[0] - mean @ weights)


def report(size: str, found: list[Place], features: np.ndarray, ends: np.ndarray) -> None:
    log_odds = np.zeros(len(found))
    for known, unseen in GroupKFold(8).split(features, ends, [place.source for place in found]):
        weights, bias = fit(features[known], ends[known])
        log_odds[unseen] = features[unseen] @ weights + bias
    for corpus, kind in sorted({(place.corpus, place.kind) for place in found}):
        these = np.array([(place.corpus, place.kind) == (corpus, kind) for place in found])
        pair = these | (ends & [place.corpus == corpus for place in found])
        area = f"AUC {roc_auc_score(ends[pair], log_odds[pair]):.2f}" if kind != "end" else ""
        deciles = np.percentile(log_odds[these], [10, 50, 90]).round(1)
        print(f"{size} {corpus:10} {kind:6} {these.sum():4} log odds {deciles} {area}")


def main() -> None:
    chance = np.random.default_rng(0)
    found = [place for clip in clips() for place in places(*clip, chance)]
    ends = np.array([place.kind == "end" for place in found])
    HEADS.mkdir(exist_ok=True)
    for size in SIZES:
        whisper = open_whisper(Settings(hearing={"model": size}), ModelStore())
        steps = (len(place.samples) // STATE_SAMPLES for place in found)
        features = np.array(list(map(closing_states, (whisper.encode(one.samples) for one in found), steps)))
        report(size, found, features, ends)
        weights, bias = fit(features, ends)
        np.savez(HEADS / f"whisper-{size}.npz", weights=weights, bias=bias)


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    main()
