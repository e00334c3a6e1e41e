"""LeRobot's positions, such as {"gripper.pos": 40}, and Mien's degrees."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import SupportsFloat

JOINTS = ("shoulder_pan", "shoulder_lift", "elbow_flex", "wrist_flex", "wrist_roll", "gripper")
KEYS = {f"{joint}.pos": joint for joint in JOINTS}


@dataclass(frozen=True, slots=True)
class Units:
    ranges_deg: Mapping[str, Sequence[float]]  # each joint's calibrated ends; the gripper's shut end first
    use_degrees: bool

    def positions(self, joints_deg: Mapping[str, float]) -> dict[str, float]:
        return {key: self._position(joint, joints_deg[joint]) for key, joint in KEYS.items()}

    def degrees(self, action: Mapping[str, SupportsFloat]) -> dict[str, float]:
        """As LeRobot's own follower does, it passes over the keys that are no positions."""
        joints_deg = {}
        for key in (key for key in action if key.endswith(".pos")):
            if key not in KEYS:
                raise ValueError(f"{key} is no joint of this arm; it has {', '.join(KEYS)}")
            if not math.isfinite(position := float(action[key])):
                raise ValueError(f"{key} is {position}, which is no position")
            joints_deg[KEYS[key]] = self._degrees(KEYS[key], position)
        return joints_deg

    def _position(self, joint: str, angle_deg: float) -> float:
        scale = self._scale(joint)
        return _rescaled(angle_deg, self.ranges_deg[joint], scale) if scale else angle_deg

    def _degrees(self, joint: str, position: float) -> float:
        scale = self._scale(joint)
        return _rescaled(position, scale, self.ranges_deg[joint]) if scale else position

    def _scale(self, joint: str) -> tuple[float, float] | None:
        if joint == "gripper":
            return 0.0, 100.0
        return None if self.use_degrees else (-100.0, 100.0)


def _rescaled(value: float, source: Sequence[float], target: Sequence[float]) -> float:
    share = min(max((value - source[0]) / (source[1] - source[0]), 0.0), 1.0)
    return target[0] + share * (target[1] - target[0])
