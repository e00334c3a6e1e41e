"""Notices a sudden loud sound that is not speech."""

from collections import deque

import numpy as np

from mien.signals import Samples, Sound

LOUD_DBFS = -20.0
RISE_DB = 18.0  # over the loudest moment of the half second before
BEFORE_FRAMES = 16
SPEECH_CERTAINTY = 0.3
# A word can begin loudly too, and it takes this long to be known for a word.
AFTER_FRAMES = 5
# But no word begins like a crack, so there is no need to wait after one.
CRACK_DBFS = -15.0
CRACK_RISE_DB = 24.0
CRACK_STEP_SAMPLES = 64  # 4 ms


class BangDetector:
    def __init__(self) -> None:
        self._levels_db: deque[float] = deque(maxlen=BEFORE_FRAMES + 2 + AFTER_FRAMES)
        self._certainties: deque[float] = deque(maxlen=1 + AFTER_FRAMES)
        self._previous: Samples = np.zeros(2 * CRACK_STEP_SAMPLES, np.float32)

    def feed(self, sound: Sound) -> bool:
        recent = np.concatenate([self._previous, sound.samples])
        self._previous = recent[-len(self._previous) :]
        self._levels_db.append(float(_decibels(sound.samples.var())))
        self._certainties.append(1.0 if sound.masked else sound.certainty)
        levels_db, certainties = list(self._levels_db), list(self._certainties)
        if len(levels_db) < BEFORE_FRAMES or max(certainties[:-1]) > SPEECH_CERTAINTY or sound.masked:
            return False
        cracked = _has_crack(recent, max(levels_db[-BEFORE_FRAMES:-2]))
        before_db, onset_db = max(levels_db[: -2 - AFTER_FRAMES]), levels_db[-1 - AFTER_FRAMES]
        thudded = onset_db > max(LOUD_DBFS, before_db + RISE_DB) and certainties[-1] <= SPEECH_CERTAINTY
        if cracked or thudded:
            self._levels_db.clear()
        return cracked or thudded


def _has_crack(samples: Samples, before_db: float) -> bool:
    if np.abs(samples).max() < 10 ** (CRACK_DBFS / 20):
        return False  # as nearly always, so the rest is spared
    steps_db = _decibels(samples.reshape(-1, CRACK_STEP_SAMPLES).var(axis=1))
    loud = steps_db[2:] > max(CRACK_DBFS, before_db + RISE_DB)
    return bool(np.any(loud & (steps_db[2:] - steps_db[:-2] > CRACK_RISE_DB)))


def _decibels(power: Samples | np.floating) -> Samples:
    return np.asarray(10 * np.log10(power + 1e-10))
