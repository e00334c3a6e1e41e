"""Takes Mien's own voice out of what the microphone hears."""

from typing import Any

import numpy as np

from mien.signals import HEARING_RATE_HZ, Samples

CANCELLER_SAMPLES = HEARING_RATE_HZ // 100  # WebRTC takes 10 ms at a time
CANCELLER_DELAY_SAMPLES = 128
ECHO_LASTS_SAMPLES = round(0.7 * HEARING_RATE_HZ)
AUDIBLE = 1e-3

WINDOW_SAMPLES = HEARING_RATE_HZ
MAX_DELAY_SAMPLES = round(0.6 * HEARING_RATE_HZ)
CHECK_SAMPLES = round(0.12 * HEARING_RATE_HZ)
FFT_SAMPLES = 32_768
LEAK_PEAK = 12.0  # in standard deviations of the correlation
# Checks without a trace of the speaker before it counts as sealed off: at first, and after a leak.
FIRST_DOUBT, LATER_DOUBT = 2, 30


class LeakDetector:
    """Whether the speaker reaches the microphone at all.

    With headphones there is no echo to learn from, and WebRTC then mutes a person who interrupts.
    """

    def __init__(self) -> None:
        self._heard: Samples = np.zeros(WINDOW_SAMPLES, np.float32)
        self._played: Samples = np.zeros(WINDOW_SAMPLES + MAX_DELAY_SAMPLES, np.float32)
        self._unchecked = 0
        self._doubt = FIRST_DOUBT

    @property
    def leaking(self) -> bool:
        return self._doubt > 0

    def feed(self, heard: Samples, played: Samples) -> None:
        self._heard = np.concatenate([self._heard, heard])[-len(self._heard) :]
        self._played = np.concatenate([self._played, played])[-len(self._played) :]
        self._unchecked += len(heard)
        if self._unchecked < CHECK_SAMPLES:
            return
        self._unchecked = 0
        if np.count_nonzero(self._played) < WINDOW_SAMPLES / 3:
            return  # a moment of sound correlates with anything
        # Whatever the delay, the echo of this part lies within what was heard.
        surely_echoed = self._played[MAX_DELAY_SAMPLES:WINDOW_SAMPLES]
        if self._correlation_peak() > LEAK_PEAK:
            self._doubt = LATER_DOUBT
        elif np.mean(np.abs(surely_echoed) > 10 * AUDIBLE) > 0.1:
            self._doubt = max(0, self._doubt - 1)

    def _correlation_peak(self) -> float:
        """Of the whitened cross-correlation, which an echo turns into a spike at its delay."""
        heard, played = (np.fft.rfft(_faded(sound), FFT_SAMPLES) for sound in (self._heard, self._played))
        cross = played * heard.conj()
        correlation = np.abs(np.fft.irfft(cross / (np.abs(cross) + 1e-9))[:MAX_DELAY_SAMPLES])
        return float(correlation.max() / (np.sqrt(np.mean(correlation**2)) + 1e-12))


def _faded(sound: Samples) -> Samples:
    """Sharp edges would correlate with each other."""
    ramp = np.linspace(0, 1, 320, dtype=np.float32) ** 2
    return np.concatenate([sound[:320] * ramp, sound[320:-320], sound[-320:] * ramp[::-1]])


class EchoFilter:
    """`mode` is `hearing.echo`. While Mien is silent, or unheard, the sound passes untouched."""

    def __init__(self, mode: str) -> None:
        self._canceller = _canceller() if mode == "cancel" else None
        self.half_duplex = mode != "none" and self._canceller is None
        self._enabled = mode != "none"
        self._leak = LeakDetector()
        self._since_played = ECHO_LASTS_SAMPLES
        self._waiting: Samples = np.zeros((2, 0), np.float32)
        self._delayed: Samples = np.zeros(CANCELLER_DELAY_SAMPLES, np.float32)

    @property
    def echoing(self) -> bool:
        """Whether Mien's voice may be in the microphone now."""
        return self._enabled and self._leak.leaking and self._since_played < ECHO_LASTS_SAMPLES

    @property
    def held_samples(self) -> int:
        """How far the output lags the input."""
        return len(self._waiting[0]) + (CANCELLER_DELAY_SAMPLES if self._canceller else 0)

    def feed(self, heard: Samples, played: Samples) -> Samples:
        """Two rows: the sound as it was heard, and without the echo."""
        audible = np.abs(played).max(initial=0) > AUDIBLE
        self._since_played = 0 if audible else min(ECHO_LASTS_SAMPLES, self._since_played + len(played))
        if self._enabled and self._since_played < ECHO_LASTS_SAMPLES:
            self._leak.feed(heard, played)
        if self._canceller is None:
            return np.array([heard, heard])
        waiting = np.concatenate([self._waiting, np.array([heard, played])], axis=1)
        count = waiting.shape[1] // CANCELLER_SAMPLES * CANCELLER_SAMPLES
        self._waiting = waiting[:, count:]
        if not count:
            return waiting[:, :0]
        delayed = np.concatenate([self._delayed, waiting[0, :count]])
        raw, self._delayed = delayed[:count], delayed[count:]
        if self._since_played == ECHO_LASTS_SAMPLES:
            return np.array([raw, raw])  # the canceller rests, and keeps what it has learned
        cancelled = self._canceller.process(waiting[0, :count].copy(), waiting[1, :count].copy())
        return np.array([raw, cancelled if self.echoing else raw])


def _canceller() -> Any:
    try:
        from pywebrtc_audio import EchoCanceller
    except ImportError:
        return None
    return EchoCanceller(HEARING_RATE_HZ)
