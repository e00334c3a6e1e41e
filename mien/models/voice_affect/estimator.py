"""Valence and arousal from the sound of an utterance."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from mien.models.hearing.network import States
from mien.models.hearing.pitch import Contour
from mien.models.voice_affect.features import Vector, acoustics, speech_steps, state_summary
from mien.signals import Sound, VoiceReading

HEADS = Path(__file__).parent
ACOUSTIC_HEAD = "acoustic"  # for a Whisper that has no head of its own
NEUTRAL = np.array([0.0, 0.2])
# Where each emotion lies, as valence and arousal.
ANCHORS = {
    "neutral": (0.0, 0.2),
    "boredom": (-0.1, 0.1),
    "sadness": (-0.55, 0.15),
    "disgust": (-0.5, 0.45),
    "fear": (-0.5, 0.65),
    "anger": (-0.7, 0.85),
    "happiness": (0.7, 0.7),
}
ANCHOR_SHARE, JOY_SHARE = 0.6, 0.6  # over 1 together, since both terms shrink toward zero
# A quiet voice tells little of valence: calm, sad and merely slow sound much alike.
TELLING_AROUSALS, TELLING_SHARES = (0.2, 0.7), (0.2, 1.1)
FAINT_VALENCE = 0.25  # less than this is mostly accent and room, and is drawn toward zero
HALF_PRECISION_ERROR = 0.25
MIN_VOICE_S, FULL_VOICE_S = 0.25, 1.5
FULL_CONTRAST_DB = 22.0  # between the loudest and quietest moments of speech, which noise narrows

# A speaker's own neutral is learned over minutes, in steps too small for a few angry sentences to shift it.
ADAPTS_OVER_S = 60.0  # of speech
MAX_PULL = 0.15
MAX_OFFSET = 0.2
FORGETS_OVER_S = 1800.0  # of any time: someone else may be speaking by then
MAX_SPEAKERS = 64


@dataclass(frozen=True, slots=True)
class VoiceHead:
    """A softmax over the anchors, and a linear term that tells joy from the other loud emotions."""

    weights: Vector
    bias: Vector
    joy_weights: Vector
    joy_bias: Vector
    errors: Vector  # of valence and arousal, to be expected of a stranger in another language

    def __call__(self, features: Vector) -> Vector:
        scores = features @ self.weights + self.bias
        shares = np.exp(scores - scores.max(axis=-1, keepdims=True))
        valence, arousal = (shares / shares.sum(axis=-1, keepdims=True) @ np.array(list(ANCHORS.values()))).T
        valence = ANCHOR_SHARE * valence + JOY_SHARE * (features @ self.joy_weights + self.joy_bias)
        valence *= np.interp(arousal, TELLING_AROUSALS, TELLING_SHARES)
        valence *= (1 + FAINT_VALENCE) * abs(valence) / (abs(valence) + FAINT_VALENCE)
        return np.stack([np.clip(valence, -1, 1), arousal], axis=-1)

    @classmethod
    def load(cls, name: str) -> "VoiceHead":
        with np.load(HEADS / f"{name}.npz") as stored:
            return cls(**stored)


class VoiceEstimator:
    def __init__(self, whisper: str) -> None:
        """`whisper` is the model's name on the hub."""
        name = whisper.removeprefix("openai/")
        self._uses_states = name != whisper and (HEADS / f"{name}.npz").is_file()
        self._head = VoiceHead.load(name if self._uses_states else ACOUSTIC_HEAD)
        self.forget_speaker()

    def forget_speaker(self) -> None:
        self._offsets: dict[str | None, Vector] = {}
        self._last: tuple[float, VoiceReading, str | None] | None = None  # its start, unadapted, and whose

    def read(
        self, sounds: Sequence[Sound], states: States, contour: Contour, speaker: str | None = None
    ) -> VoiceReading | None:
        """Each named speaker has a neutral of their own, and all others share one."""
        spoken = [sound for sound in sounds if sound.speech]
        duration_s = sum(sound.end_s - sound.at_s for sound in spoken)
        if duration_s < MIN_VOICE_S:
            return None
        features = acoustics(contour)
        if self._uses_states:
            features = np.concatenate([features, state_summary(states, sounds)])
        precisions = _quality(sounds, duration_s, contour) / (
            1 + (self._head.errors / HALF_PRECISION_ERROR) ** 2
        )
        values = [*self._head(features).tolist(), *precisions.tolist()]
        reading = VoiceReading(spoken[-1].end_s, values[0], values[1], values[2], values[3], duration_s)
        self._adapt(sounds[0].at_s, reading, speaker)
        offset = self._offsets.get(speaker, np.zeros(2))
        valence, arousal = np.clip([reading.valence, reading.arousal] - offset, [-1, 0], [1, 1]).tolist()
        return replace(reading, valence=valence, arousal=arousal)

    def _adapt(self, start_s: float, reading: VoiceReading, speaker: str | None) -> None:
        """A phrase is read again each time that it grows. Only its last reading counts."""
        if self._last and self._last[0] != start_s:
            _, last, whose = self._last
            offset = self._offsets.pop(whose, np.zeros(2))
            pull = np.clip([last.valence, last.arousal] - NEUTRAL - offset, -MAX_PULL, MAX_PULL)
            offset = np.clip(offset + pull * last.duration_s / ADAPTS_OVER_S, -MAX_OFFSET, MAX_OFFSET)
            self._offsets = dict([*self._offsets.items(), (whose, offset)][-MAX_SPEAKERS:])
            if None in self._offsets:
                self._offsets[None] *= np.exp(-max(0.0, start_s - last.at_s) / FORGETS_OVER_S)
        self._last = (start_s, reading, speaker)


def _quality(sounds: Sequence[Sound], duration_s: float, contour: Contour) -> float:
    contrast_db = -float(np.percentile(contour.level_db[speech_steps(sounds)], 5))
    over_echo = float(np.mean([sound.echo for sound in sounds]))
    length = min(1.0, duration_s / FULL_VOICE_S)
    return length * min(1.0, contrast_db / FULL_CONTRAST_DB) ** 2 * (1 - 0.7 * over_echo)
