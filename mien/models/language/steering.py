"""Turns Mien's state into a push below the prompt: a vector for the residual stream, and a logit bias."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from mien.config.sections.llm import LlmSettings
from mien.models.language.directions import Axes
from mien.models.language.tones import word_leanings
from mien.signals import CALM, AskModel

FULL_VALENCE = 0.4  # ordinary life stays within it
HALF_LIFE_TOKENS = 12.0  # the first words set the tone, and the facts come later
_GAIN = 1.4
_FULL_AROUSAL = 0.8
_STEPS = 3  # on each side of rest, so that a state near rest changes no word
_AROUSAL_SHARE = 0.5
_FULL_BIAS = 2.0  # logits


@dataclass(frozen=True, slots=True, eq=False)
class Push:
    vector: NDArray[np.float32] | None = None
    logit_bias: NDArray[np.float32] | None = None


NO_PUSH = Push()


class Steerer:
    def __init__(self, settings: LlmSettings, tokenizer: Tokenizer, axes: Axes | None) -> None:
        self._vectors = None
        self._biases = None
        if axes and settings.steering:
            self._vectors = settings.steering * _GAIN * np.stack([axes.valence, axes.arousal])
        if settings.logit_bias:
            self._biases = settings.logit_bias * _FULL_BIAS * word_leanings(tokenizer)

    def push(self, ask: AskModel) -> Push:
        lean = _lean(ask)
        if not lean.any():
            return NO_PUSH
        return Push(*(None if rows is None else lean @ rows for rows in (self._vectors, self._biases)))


def _lean(ask: AskModel) -> NDArray[np.float32]:
    """Valence and arousal, from -1 to 1 about rest."""
    valence = ask.affect.valence / FULL_VALENCE
    arousal = (ask.affect.arousal - CALM.arousal) / (_FULL_AROUSAL - CALM.arousal)
    if ask.gentle:  # a person in distress needs neither gloom, nor cheer, nor haste
        valence, arousal = 0.0, min(arousal, 0.0)
    stepped = np.round(np.clip([valence, arousal], -1, 1) * _STEPS) / _STEPS
    return np.asarray(stepped * [1, _AROUSAL_SHARE], np.float32)
