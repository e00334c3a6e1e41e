"""The person's state, fused from words, voice, face, heart and the pace of their turns."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from mien.engine.affect.workspace import clamp
from mien.signals import PersonState

CALM_AROUSAL = 0.2
AROUSAL_SHARE = 0.5  # of the precision of words or a face, which say less of arousal than of valence
PRIOR_PRECISION = 0.12  # of the belief that a person is neutral and calm
LONGEST_SAMPLE_S = 1.0  # a frame after a gap does not stand for the whole gap
BLEND_S = 0.6
FORGOTTEN_BELOW = 0.001
DISAGREEMENT_PER_SPREAD = 1.6

PACE_WINDOW_S = 15.0
EASY_TURNS_PER_WINDOW = 4.0
PACE_PRECISION = 0.25


class Channel(str, Enum):
    WORDS = "words"
    VOICE = "voice"
    FACE = "face"
    HEART = "heart"
    PACE = "pace"


# How long a reading keeps its full precision, and the time constant with which it then fades.
LIFETIMES_S = {
    Channel.WORDS: (2.0, 15.0),
    Channel.VOICE: (4.0, 10.0),
    Channel.FACE: (1.0, 1.0),
    Channel.HEART: (2.0, 3.0),
    Channel.PACE: (2.0, 8.0),
}
BODILY_CHANNELS = (Channel.VOICE, Channel.FACE, Channel.HEART)


class Belief(NamedTuple):
    """Arousal is counted from calm. A precision of 0 means that the channel is silent on that axis."""

    valence: float = 0.0
    valence_precision: float = 0.0
    arousal: float = 0.0
    arousal_precision: float = 0.0


class Impression(NamedTuple):
    """Several channels, fused."""

    valence: float
    arousal: float
    confidence: float
    disagreement: float


def belief_from(
    valence: float | None, valence_precision: float, arousal: float | None, arousal_precision: float
) -> Belief:
    """A reading brought within bounds. What is missing or not a number is no evidence."""
    if valence is None or not math.isfinite(valence + valence_precision):
        valence = valence_precision = 0.0
    if arousal is None or not math.isfinite(arousal + arousal_precision):
        arousal = arousal_precision = 0.0
    return Belief(
        clamp(valence, -1, 1),
        clamp(valence_precision, 0, 1),
        clamp(arousal, 0, 1) - CALM_AROUSAL,
        clamp(arousal_precision, 0, 1),
    )


@dataclass(slots=True)
class Person:
    channels: dict[Channel, tuple[Belief, float]] = field(default_factory=dict)  # and when it was read
    recent_turns: float = 0.0
    last_turn_s: float = 0.0

    def fork(self) -> "Person":
        return Person(dict(self.channels), self.recent_turns, self.last_turn_s)

    def observe(self, channel: Channel, new: Belief, now_s: float, duration_s: float | None = None) -> None:
        """Blend a reading in by the time that it covers: its duration, or else the time since the last."""
        if not (new.valence_precision or new.arousal_precision):
            return
        old, read_at_s = self.channels.get(channel, (Belief(), -math.inf))
        if duration_s is None or not duration_s > 0:
            duration_s = min(now_s - read_at_s, LONGEST_SAMPLE_S)
        fresh = -math.expm1(-duration_s / BLEND_S)
        kept = (1 - fresh) * _freshness(channel, now_s - read_at_s)
        valence = _blend(
            old.valence, old.valence_precision * kept, new.valence, new.valence_precision * fresh
        )
        arousal = _blend(
            old.arousal, old.arousal_precision * kept, new.arousal, new.arousal_precision * fresh
        )
        self.channels[channel] = (Belief(*valence, *arousal), now_s)

    def count_turn(self, now_s: float) -> None:
        """Turns that come faster than conversation does are a sign of stress."""
        self.recent_turns = 1 + self.recent_turns * math.exp((self.last_turn_s - now_s) / PACE_WINDOW_S)
        self.last_turn_s = now_s
        haste = math.tanh(self.recent_turns / EASY_TURNS_PER_WINDOW - 1)
        if haste > 0:
            self.channels[Channel.PACE] = (Belief(0.0, 0.0, 0.7 * haste, PACE_PRECISION * haste), now_s)

    def state(self, now_s: float) -> PersonState:
        valence, arousal, confidence, disagreement = self.impression(self.channels, now_s)
        return PersonState(valence, CALM_AROUSAL + arousal, confidence, disagreement)

    def present(self, channels: Iterable[Channel], now_s: float) -> list[Channel]:
        """Those of the channels that still have something to say."""
        return [
            channel
            for channel in channels
            if channel in self.channels and _freshness(channel, now_s - self.channels[channel][1]) > 0.1
        ]

    def impression(self, channels: Iterable[Channel], now_s: float) -> Impression:
        # Precision-weighted sums of each axis: of 1, of the value, and of its square.
        v_weight = v_sum = v_squares = a_weight = a_sum = a_squares = 0.0
        for channel in channels:
            if channel in self.channels:
                (valence, v_precision, arousal, a_precision), read_at_s = self.channels[channel]
                freshness = _freshness(channel, now_s - read_at_s)
                v_weight += v_precision * freshness
                v_sum += v_precision * freshness * valence
                v_squares += v_precision * freshness * valence * valence
                a_weight += a_precision * freshness
                a_sum += a_precision * freshness * arousal
                a_squares += a_precision * freshness * arousal * arousal
        weight = max(v_weight, a_weight)
        if weight < FORGOTTEN_BELOW:
            return Impression(0.0, 0.0, 0.0, 0.0)
        variance = _variance(v_weight, v_sum, v_squares) + _variance(a_weight, a_sum, a_squares)
        disagreement = min(1.0, DISAGREEMENT_PER_SPREAD * math.sqrt(variance))
        return Impression(
            v_sum / (v_weight + PRIOR_PRECISION),
            a_sum / (a_weight + PRIOR_PRECISION),
            weight / (weight + PRIOR_PRECISION) * (1 - disagreement / 2),
            disagreement,
        )


def _freshness(channel: Channel, age_s: float) -> float:
    held_s, fading_s = LIFETIMES_S[channel]
    return 1.0 if age_s <= held_s else math.exp((held_s - age_s) / fading_s)


def _blend(old: float, old_precision: float, new: float, new_precision: float) -> tuple[float, float]:
    precision = old_precision + new_precision
    if precision < FORGOTTEN_BELOW:
        return 0.0, 0.0
    return (old * old_precision + new * new_precision) / precision, precision


def _variance(weight: float, total: float, squares: float) -> float:
    """Between the channels. The prior in the divisor keeps two faint ones from disagreeing loudly."""
    if weight < FORGOTTEN_BELOW:
        return 0.0
    return max(0.0, squares - total * total / weight) / (weight + PRIOR_PRECISION)
