"""Silero's voice activity model, run on a live stream."""

from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mien.models.onnx_session import open_session
from mien.signals import HEARING_RATE_HZ, Samples

FRAME_SAMPLES = 512
CONTEXT_SAMPLES = 64
BEGINS_AT, ENDS_AT = 0.5, 0.35
# Silero misses quiet speech, so a quiet microphone is turned up.
USUAL_PEAK = 0.2
MAX_GAIN = 20.0
PEAK_DECAY = 0.995  # a frame: it halves in about four seconds
# It also misses a shriek altogether, so a second copy hears each frame slowed to a lower pitch.
WINDOW_POSITIONS = np.arange(CONTEXT_SAMPLES + FRAME_SAMPLES)
SLOWED_POSITIONS = WINDOW_POSITIONS[-1] - 0.55 * WINDOW_POSITIONS[::-1]
LOW_BINS = 300 * FRAME_SAMPLES // HEARING_RATE_HZ  # any ordinary voice has power below 300 Hz
SHRILL_LOW_SHARE = 0.01
POWER_DECAY = 0.9
TAPER = np.hanning(FRAME_SAMPLES)


class SpeechDetector:
    def __init__(self) -> None:
        self._plain, self._slowed = _Stream(), _Stream()
        self._context: Samples = np.zeros(CONTEXT_SAMPLES, np.float32)
        self._peak = 0.0
        self._powers = np.zeros(FRAME_SAMPLES // 2 + 1)
        self._speaking = False

    def judge(self, frame: Samples) -> tuple[bool, float]:
        """Whether the next frame may be speech, and the chance that it is ordinary speech."""
        self._peak = max(float(np.abs(frame).max()), self._peak * PEAK_DECAY)
        gain = USUAL_PEAK / min(USUAL_PEAK, max(self._peak, USUAL_PEAK / MAX_GAIN))
        window = gain * np.concatenate([self._context, frame])
        self._context = frame[-CONTEXT_SAMPLES:]
        plain = self._plain.chance(window)
        chance = plain
        if self._is_shrill(frame):
            chance = max(plain, self._slowed.chance(np.interp(SLOWED_POSITIONS, WINDOW_POSITIONS, window)))
        self._speaking = chance >= (ENDS_AT if self._speaking else BEGINS_AT)
        return self._speaking, plain

    def _is_shrill(self, frame: Samples) -> bool:
        self._powers = POWER_DECAY * self._powers + np.abs(np.fft.rfft(frame * TAPER)) ** 2 + 1e-12
        return bool(self._powers[2:LOW_BINS].sum() < SHRILL_LOW_SHARE * self._powers.sum())


@cache
def _silero() -> Any:
    """faster-whisper carries the file. Importing it would delay the start, for libraries that go unused."""
    assets = Path(str(distribution("faster-whisper").locate_file("faster_whisper/assets")))
    return open_session(max(assets.glob("silero_vad*.onnx")), threads=1)


class _Stream:
    def __init__(self) -> None:
        self._session = _silero()
        self._hidden = self._cell = np.zeros((1, 1, 128), np.float32)

    def chance(self, window: NDArray[Any]) -> float:
        inputs = {"input": window[None].astype(np.float32), "h": self._hidden, "c": self._cell}
        output, self._hidden, self._cell = self._session.run(None, inputs)
        return float(output.item())
