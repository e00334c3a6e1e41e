"""Valence and arousal from facial actions, against the person's own neutral face."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from math import tanh

RESTING_AROUSAL = 0.2
POPULATION_WORTH_S = 60.0  # the population's neutral weighs as much as this long of the person's face
RISE_TIME_S = 300.0
FALL_TIME_S = 15.0  # a face is neutral where its muscles are slackest, so a lower value is believed sooner
LARGEST_PULL = 0.15  # beyond the spread: an expression pulls no harder than a feature of the face would
CLEAR_SMILE = 0.5
SYLLABLES_S = 1.0  # a mouth shape that lasts this long belongs to no syllable
SPEECH_MOVEMENT = 0.15  # of the lips, there and back within SYLLABLES_S


@dataclass(frozen=True, slots=True)
class Action:
    neutral: float  # the median of neutral portraits
    spread: float  # nine in ten neutral portraits lie no further above it than about this
    valence: float
    arousal: float
    in_speech: bool = False  # speech makes this movement too


# The weights follow what each movement signals. Only the smile's has been checked against labelled faces.
ACTIONS = {
    "smile": Action(0.03, 0.0, 0.95, 0.3, in_speech=True),
    "frown": Action(0.0, 0.01, -1.5, 0.0, in_speech=True),
    "chin_up": Action(0.12, 0.35, -0.3, 0.0, in_speech=True),
    "lips_pressed": Action(0.06, 0.15, -0.3, 0.15, in_speech=True),
    "lips_stretched": Action(0.0, 0.04, -0.5, 0.4, in_speech=True),
    "upper_lip_up": Action(0.0, 0.03, -0.5, 0.25, in_speech=True),
    "jaw_open": Action(0.0, 0.02, 0.0, 0.6, in_speech=True),
    "brows_down": Action(0.04, 0.3, -1.0, 0.6),
    "inner_brows_up": Action(0.02, 0.22, -0.4, 0.05),
    "outer_brows_up": Action(0.05, 0.25, 0.0, 0.3),
    "eyes_wide": Action(0.01, 0.02, 0.0, 0.8),
}


class Neutral:
    """One person's face at rest. It starts as the population's, unless it is `known`."""

    def __init__(self, known: Mapping[str, float] | None = None) -> None:
        self._fixed = known is not None
        self._levels = {name: action.neutral for name, action in ACTIONS.items()} | dict(known or {})
        self._seen_s = 0.0

    def learn(self, actions: Mapping[str, float], elapsed_s: float) -> None:
        if self._fixed:
            return
        self._seen_s += elapsed_s
        rise_time_s = min(POPULATION_WORTH_S + self._seen_s, RISE_TIME_S)
        for name in ACTIONS.keys() & actions.keys():
            pull = min(actions[name] - self._levels[name], ACTIONS[name].spread + LARGEST_PULL)
            self._levels[name] += pull * elapsed_s / (rise_time_s if pull > 0 else FALL_TIME_S)

    def affect(self, actions: Mapping[str, float]) -> tuple[float, float]:
        """Valence and arousal."""
        # What may be just the shape of a stranger's face does not count, until their neutral is known.
        doubt = 0.0 if self._fixed else POPULATION_WORTH_S / (POPULATION_WORTH_S + self._seen_s)
        rises = {
            name: max(actions[name] - self._levels[name] - doubt * action.spread, 0)
            for name, action in ACTIONS.items()
            if name in actions
        }
        arousal = sum(ACTIONS[name].arousal * rise for name, rise in rises.items())
        # Sorrow lifts the inner ends of the brows alone. Whole brows that are high show surprise, or nothing.
        if "inner_brows_up" in rises:
            rises["inner_brows_up"] = max(rises["inner_brows_up"] - rises.get("outer_brows_up", 0), 0)
        # A smile lifts the lip and lowers the brows too, so those count only as far as there is none.
        # A snarl creases the cheeks as a smile does, but leaves the corners of the mouth down.
        unsmiling = max(1 - min(rises.pop("smile"), actions.get("lip_corners_up", 1)) / CLEAR_SMILE, 0)
        valence = ACTIONS["smile"].valence * (actions["smile"] - self._levels["smile"])
        valence += unsmiling * sum(ACTIONS[name].valence * rise for name, rise in rises.items())
        return tanh(valence), RESTING_AROUSAL + (1 - RESTING_AROUSAL) * tanh(arousal)


class Mouth:
    """Tells what the mouth holds from what speech makes it do."""

    def __init__(self) -> None:
        self._recent: deque[tuple[float, Mapping[str, float]]] = deque(maxlen=256)

    def note(self, at_s: float, actions: Mapping[str, float]) -> None:
        self._recent.append((at_s, actions))
        while self._recent[0][0] < at_s - SYLLABLES_S:
            self._recent.popleft()

    @property
    def talking(self) -> bool:
        """The lips part and close again, as they do not in a smile or a gasp."""
        gaps = [actions.get("jaw_open", 0) + actions.get("lower_lip_down", 0) for _, actions in self._recent]
        travel = sum(abs(second - first) for first, second in pairwise(gaps))
        return travel - abs(gaps[-1] - gaps[0]) > SPEECH_MOVEMENT

    def without_speech(self) -> dict[str, float]:
        latest = self._recent[-1][1]
        held = {
            name: min(actions[name] for _, actions in self._recent)
            for name in latest
            if name in ACTIONS and ACTIONS[name].in_speech
        }
        return {**latest, **held, "jaw_open": 0.0}
