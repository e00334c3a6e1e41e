"""A synthetic pick-and-place, in Mien's degrees. At full speed it is as quick as a hand on a leader arm."""

import numpy as np

JOINTS = ("shoulder_pan", "shoulder_lift", "elbow_flex", "wrist_flex", "wrist_roll", "gripper")
FPS = 30
# Seconds to get there, and the pose.
WAYPOINTS = (
    (0.0, (0, -48, 26, 32, 0, 8)),
    (1.2, (-30, -10, 0, 80, 20, 55)),
    (0.8, (-30, 10, 0, 75, 20, 55)),
    (0.6, (-30, 10, 0, 75, 20, 10)),
    (0.8, (-30, -20, 0, 80, 20, 10)),
    (1.2, (35, -20, 0, 80, -20, 10)),
    (0.8, (35, 10, 0, 75, -20, 10)),
    (0.6, (35, 10, 0, 75, -20, 55)),
    (0.8, (35, -20, 0, 80, -20, 55)),
    (1.2, (0, -48, 26, 32, 0, 8)),
)


def path_deg(speed: float) -> np.ndarray:
    """A pose for each frame, with the least jerk between the waypoints."""
    frames = [np.array(WAYPOINTS[0][1], float)]
    for seconds, pose in WAYPOINTS[1:]:
        start, count = frames[-1], round(seconds * FPS / speed)
        for share in np.arange(1, count + 1) / count:
            frames.append(start + (pose - start) * (10 - 15 * share + 6 * share**2) * share**3)
    return np.array(frames)
