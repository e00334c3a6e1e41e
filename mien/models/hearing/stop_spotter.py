"""Hears the word "stop" in the sound itself, without waiting for a transcript."""

import numpy as np

from mien.models.hearing.stop_features import STEP_SAMPLES
from mien.models.hearing.stop_network import StopNetwork
from mien.signals import HEARING_RATE_HZ, Samples, Sound, StopSpotted

MAYBE, SURE, LONE = range(3)
# In log odds, as words by verdicts. `training/fit_stop_spotter.py` prints what each choice costs.
THRESHOLDS = np.array([[-0.7, 2.3, 1.2], [-0.5, 3.5, 1.0]])
# Talk seldom holds a word that is even this likely a lone stop. So it counts as sure.
NEARLY_LONE = 0.4
USUAL_LAGS_S = (0.0, 0.1, 0.2)  # of each verdict, after the word's end
SAME_WORD_S = 0.25
SETTLING_STEPS = 64  # for the background, and then all that the network sees
LOUDEST = 10.0  # far past full scale: one wild sample must not deafen the spotter


class StopSpotter:
    """Listens for "stop", and in Chinese for 停 too. It cannot tell who speaks, not even if it is Mien."""

    def __init__(self, language: str) -> None:
        self._network = StopNetwork()
        self._words = 2 if language == "zh" else 1
        self._waiting: Samples = np.zeros(0, np.float32)
        self._unsettled_steps = SETTLING_STEPS
        self._held_s = [-np.inf] * len(USUAL_LAGS_S)  # when each verdict last held

    def feed(self, sound: Sound) -> list[StopSpotted]:
        samples = np.where(np.isnan(sound.samples), 0, sound.samples).clip(-LOUDEST, LOUDEST)
        self._waiting = np.concatenate([self._waiting, samples], dtype=np.float32)
        spotted = []
        while len(self._waiting) >= STEP_SAMPLES:
            step, self._waiting = self._waiting[:STEP_SAMPLES], self._waiting[STEP_SAMPLES:]
            self._settle(step)
            odds = self._network.feed(step)[: self._words]
            holding = np.asarray((odds > THRESHOLDS[: self._words]).any(axis=0))
            holding[SURE] |= odds[:, LONE].max() > NEARLY_LONE
            if holding.any():
                now_s = sound.end_s - len(self._waiting) / HEARING_RATE_HZ
                spotted += self._news(int(np.flatnonzero(holding)[-1]), now_s)
        return spotted

    def _settle(self, step: Samples) -> None:
        """As if the room had always sounded so. Its noise would otherwise seem to be talk just begun."""
        for _ in range(self._unsettled_steps):
            self._network.feed(step)
        self._unsettled_steps = 0

    def _news(self, verdict: int, now_s: float) -> list[StopSpotted]:
        """A verdict is told once for each word, and stands for the weaker ones too."""
        told = abs(now_s - self._held_s[verdict]) < SAME_WORD_S
        self._held_s[: verdict + 1] = [now_s] * (verdict + 1)
        at_s = now_s - USUAL_LAGS_S[verdict]
        return [] if told else [StopSpotted(at_s, lone=verdict == LONE, sure=verdict >= SURE)]
