"""Tells a word that a person said over Mien's voice from what the canceller left of that voice.

The canceller's leavings are chopped, and the stop spotter often takes them for "stop". But the last seconds
that were played explain an echo, and cannot explain a person.
"""

from collections import deque

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from mien.signals import HEARING_RATE_HZ, Samples

KEPT_SAMPLES = 4 * HEARING_RATE_HZ
WINDOW, HOP_SAMPLES = np.hanning(2048).astype(np.float32), 512
BINS = slice(25, 260)  # 200 to 2000 Hz, where a voice is loudest
ECHO_HOPS = 20  # the speaker's delay and the room's ring, 0.64 s
WORD_HOPS = 12
# Of the microphone's usual power. A person 10 dB under the echo passes.
LEAST_UNEXPLAINED_SHARE = 10 ** (-14.5 / 10)


class EchoCheck:
    def __init__(self) -> None:
        self._blocks: deque[Samples] = deque([np.zeros((2, KEPT_SAMPLES), np.float32)])
        self._count = KEPT_SAMPLES

    def feed(self, heard: Samples, played: Samples) -> None:
        self._blocks.append(np.array([heard, played]))
        self._count += len(heard)
        while self._count - self._blocks[0].shape[1] >= KEPT_SAMPLES:
            self._count -= self._blocks.popleft().shape[1]

    def is_only_echo(self, ended_ago_s: float) -> bool:
        """Of the word that ended so long before the last sample."""
        heard, played = map(_spectra, np.concatenate(self._blocks, axis=1)[:, -KEPT_SAMPLES:])
        causes = sliding_window_view(played, ECHO_HOPS, axis=1)
        heard = heard[:, -causes.shape[1] :, None]
        adjoint = causes.conj().swapaxes(1, 2)
        gram = adjoint @ causes
        ridge = 1e-3 * np.einsum("bii->b", gram).real[:, None, None] / ECHO_HOPS + 1e-9
        echo = causes @ np.linalg.solve(gram + ridge * np.eye(ECHO_HOPS), adjoint @ heard)
        unexplained, whole = ((np.abs(part) ** 2).sum(axis=(0, 2)) for part in (heard - echo, heard))
        ago_hops = np.clip(int(ended_ago_s * HEARING_RATE_HZ / HOP_SAMPLES), 0, len(whole) - WORD_HOPS)
        word = unexplained[: len(whole) - ago_hops][-WORD_HOPS:]
        return bool(word.mean() < LEAST_UNEXPLAINED_SHARE * np.percentile(whole, 75))


def _spectra(samples: Samples) -> NDArray[np.complex64]:
    """Bins by hops. The last is centred on the last sample."""
    frames = sliding_window_view(np.pad(samples, (0, len(WINDOW) // 2)), len(WINDOW))[::HOP_SAMPLES]
    return np.fft.rfft(frames * WINDOW)[:, BINS].T.astype(np.complex64)
