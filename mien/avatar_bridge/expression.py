"""Affect as a face: a continuous blend, steep near rest so that a small change shows."""

import math

from mien.avatar_bridge.frames import Pose, mix
from mien.config.sections.avatar import Mood
from mien.signals import CALM, Affect

CLEAR_MOOD = 0.4  # with less weight than this in all its moods, an affect is called neutral
HEAD_START = 0.1

POSES: dict[Mood, Pose] = {
    "sleepy": {
        "Eye*Open": -0.64,
        "Brow*Y": -0.3,
        "Brow*Angle": 0.25,
        "MouthForm": -0.1,
        "AngleY": -8,
        "AngleZ": 11,
    },
    "alert": {"Eye*Open": 0.15, "EyeBallForm": -0.55, "Brow*Y": 0.75, "Brow*Form": 0.6, "AngleY": 3},
    "happy": {
        "MouthForm": 0.8,
        "Eye*Smile": 0.8,
        "Cheek": 0.7,
        "Brow*Y": 0.25,
        "Brow*Form": 0.5,
        "AngleZ": -7,
        "AngleY": 2,
    },
    "excited": {
        "MouthForm": 1.15,
        "Eye*Smile": 0.45,
        "Eye*Open": 0.15,
        "EyeBallForm": 0.8,
        "Cheek": 1.0,
        "Brow*Y": 0.8,
        "Brow*Form": 0.8,
        "AngleY": 7,
        "AngleZ": 4,
        "BodyAngleY": 4,
    },
    "sad": {
        "MouthForm": -0.85,
        "Eye*Open": -0.2,
        "EyeBallY": -0.35,
        "EyeBallForm": 0.5,
        "Brow*Angle": 1.0,
        "Brow*Form": -0.4,
        "Brow*Y": -0.2,
        "Brow*X": -0.3,
        "AngleY": -11,
        "AngleZ": 5,
        "BodyAngleY": -4,
    },
    "afraid": {
        "MouthForm": -0.8,
        "Eye*Open": 0.15,
        "EyeBallForm": -0.9,
        "Brow*Angle": 1.0,
        "Brow*Form": -0.3,
        "Brow*Y": 0.6,
        "Brow*X": -0.5,
        "AngleY": -2,
        "BodyAngleY": -3,
    },
    "angry": {
        "MouthForm": -0.85,
        "Eye*Open": -0.12,
        "EyeBallForm": -0.3,
        "EyeBallY": 0.15,
        "Brow*Angle": -1.1,
        "Brow*Form": -0.7,
        "Brow*Y": -0.6,
        "Brow*X": -0.8,
        "AngleY": -5,
        "BodyAngleY": 2,
    },
}
CHIN_UP: Pose = {"AngleY": 6, "BodyAngleY": 3, "Brow*Angle": -0.15, "EyeBallY": -0.1}


def mood_weights(affect: Affect) -> dict[Mood, float]:
    """How much of each mood the affect holds. They add up to at most 1; the rest is neutral."""
    pleasure = math.tanh(3.0 * affect.valence)
    pleased, displeased = max(pleasure, 0.0), max(-pleasure, 0.0)
    indifferent = 1 - abs(pleasure)
    roused = max(math.tanh(3.0 * (affect.arousal - CALM.arousal)), 0.0)
    drowsy = max(1 - affect.arousal / CALM.arousal, 0.0) ** 2
    # Displeasure reads as concern unless Mien also feels in charge.
    assertive = 0.5 + 0.5 * math.tanh(11 * (affect.dominance - 0.53))
    return {
        "sleepy": indifferent * drowsy,
        "alert": indifferent * roused,
        "happy": pleased * (1 - roused),
        "excited": pleased * roused,
        "sad": displeased * (1 - assertive) * (1 - roused),
        "afraid": displeased * (1 - assertive) * roused,
        "angry": displeased * assertive,
    }


def name_mood(affect: Affect, so_far: Mood = "neutral") -> Mood:
    """The plainest word for an affect. The name so far is favoured, so that it does not flicker."""
    weights = mood_weights(affect)
    if sum(weights.values()) < CLEAR_MOOD - (0 if so_far == "neutral" else HEAD_START):
        return "neutral"
    return max(weights, key=lambda mood: weights[mood] + (HEAD_START if mood == so_far else 0))


def express(affect: Affect) -> Pose:
    moods = ((weight, POSES[mood]) for mood, weight in mood_weights(affect).items())
    return mix(*moods, (math.tanh(3.0 * (affect.dominance - CALM.dominance)), CHIN_UP))
