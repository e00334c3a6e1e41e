"""Sound laid out in time."""

import threading

import numpy as np

from mien.actuators.voice.clips import FADE_S, faded
from mien.signals import Samples


class Timeline:
    """Safe to use from several threads. Places are counted in samples from time zero."""

    def __init__(self, rate_hz: int) -> None:
        self.rate_hz = rate_hz
        self._pieces: list[tuple[int, Samples]] = []
        self._lock = threading.Lock()

    def place_of(self, at_s: float) -> int:
        return round(at_s * self.rate_hz)

    def add(self, start_s: float, samples: Samples) -> None:
        with self._lock:
            self._pieces = [*self._pieces, (self.place_of(start_s), samples)]

    def cut(self, at_s: float) -> None:
        """Fades out whatever sounds then, and drops all that follows."""
        place, end = self.place_of(at_s), self.place_of(at_s + FADE_S)
        with self._lock:
            begun = [(start, samples) for start, samples in self._pieces if start < place]
            self._pieces = [(start, self._at_most(samples, end - start)) for start, samples in begun]

    def _at_most(self, samples: Samples, count: int) -> Samples:
        return samples if len(samples) <= count else faded(samples[:count], self.rate_hz)

    def forget_before(self, place: int) -> None:
        with self._lock:
            self._pieces = [(start, each) for start, each in self._pieces if start + len(each) > place]

    def first_place(self) -> int | None:
        """Where the earliest piece that is not forgotten starts."""
        return min((start for start, _ in self._pieces), default=None)

    def read(self, place: int, count: int) -> Samples:
        result = np.zeros(count, np.float32)
        for start, samples in self._pieces:
            first, after = max(start, place), min(start + len(samples), place + count)
            if first < after:
                result[first - place : after - place] += samples[first - start : after - start]
        return result
