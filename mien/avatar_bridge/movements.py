"""What the head and the body do on top of a mood: breathing, swaying, gestures and the startle."""

import math
from dataclasses import dataclass

from mien.avatar_bridge.easing import swell
from mien.avatar_bridge.frames import Pose

LISTENING: Pose = {"AngleZ": 5, "Brow*Y": 0.15, "Eye*Open": 0.04, "BodyAngleY": 1.5}
THINKING: Pose = {
    "EyeBallX": -0.6,
    "EyeBallY": 0.65,
    "AngleX": -6,
    "AngleY": 4,
    "AngleZ": -6,
    "BrowLY": 0.35,
    "BrowRY": -0.15,
}
EMPHASIS: Pose = {"AngleY": 6, "Brow*Y": 0.25, "BodyAngleY": 1.5}


@dataclass(frozen=True, slots=True)
class Movement:
    peak: Pose
    rise_s: float
    hold_s: float
    fall_s: float
    swing_hz: float = 0.0  # above zero, it swings to both sides of rest

    @property
    def duration_s(self) -> float:
        return self.rise_s + self.hold_s + self.fall_s

    def strength(self, elapsed_s: float) -> float:
        swing = math.sin(math.tau * self.swing_hz * elapsed_s) if self.swing_hz else 1.0
        return swing * swell(elapsed_s, self.rise_s, self.hold_s, self.fall_s)


STARTLE = Movement(
    {"Eye*Open": 0.6, "EyeBallForm": -1.2, "Brow*Y": 1.1, "Brow*Form": 0.6, "AngleY": 8, "BodyAngleY": 6},
    rise_s=0.025,
    hold_s=0.35,
    fall_s=0.9,
)
LISTENING_NOD = Movement({"AngleY": -7, "BodyAngleY": -1}, 0.2, 0.03, 0.35)
GESTURES = {
    "nod": Movement({"AngleY": -11, "BodyAngleY": -1.5}, 0.15, 0.55, 0.3, swing_hz=2.0),
    "shake": Movement({"AngleX": 14, "EyeBallX": -0.3}, 0.2, 0.6, 0.35, swing_hz=1.9),
    "wave": Movement({"AngleZ": 9, "BodyAngleZ": 4}, 0.3, 0.8, 0.5, swing_hz=1.2),
    "perk_up": Movement({"AngleY": 7, "Brow*Y": 0.4, "BodyAngleY": 4}, 0.2, 0.4, 0.7),
    "droop": Movement({"AngleY": -9, "EyeBallY": -0.3, "BodyAngleY": -4}, 0.6, 0.6, 1.0),
    "shrug": Movement({"AngleZ": 11, "Brow*Y": 0.5, "Brow*Angle": 0.3, "BodyAngleY": 5}, 0.3, 0.4, 0.5),
    "recoil": Movement({"AngleX": -9, "BodyAngleX": -4, "EyeBallX": 0.3}, 0.12, 0.3, 0.8),
}


def breaths_per_minute(arousal: float) -> float:
    return 10 + 18 * arousal


def sway(phase: float) -> Pose:
    """A slow drift. Its periods share no factor, so that it never quite repeats."""
    return {
        "AngleX": 1.6 * math.sin(0.83 * phase) + 0.7 * math.sin(1.91 * phase),
        "AngleY": 0.9 * math.sin(1.13 * phase),
        "AngleZ": 1.4 * math.sin(0.59 * phase) + 0.5 * math.sin(1.51 * phase),
        "BodyAngleX": 0.8 * math.sin(0.71 * phase),
        "BodyAngleZ": 0.8 * math.sin(0.59 * phase - 0.6),
    }
