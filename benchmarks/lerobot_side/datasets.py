"""Writes the pick-and-place as LeRobot datasets. LeRobot's own SO-101 follower gives their units."""

import json
import sys
from pathlib import Path

import numpy as np
from lerobot.datasets import LeRobotDataset
from lerobot.robots.so_follower import SOFollower, SOFollowerRobotConfig

from lerobot_side.pick import FPS, JOINTS, path_deg

TICKS_PER_DEG = 4095 / 360
SHUT_DEG = -10


def write(root: Path, calibration: Path, speed: float, use_degrees: bool) -> None:
    config = SOFollowerRobotConfig(
        port="", id=calibration.stem, calibration_dir=calibration.parent, use_degrees=use_degrees
    )
    bus, servos = SOFollower(config).bus, json.loads(calibration.read_text())
    zeros = [(servos[joint]["range_min"] + servos[joint]["range_max"]) / 2 for joint in JOINTS]
    zeros[-1] = servos["gripper"]["range_min"] - SHUT_DEG * TICKS_PER_DEG
    feature = {"dtype": "float32", "shape": (6,), "names": [f"{joint}.pos" for joint in JOINTS]}
    features = {"action": feature, "observation.state": feature}
    dataset = LeRobotDataset.create(
        f"local/{root.name}", FPS, features, root, "so_follower", use_videos=False
    )
    for ticks in zeros + path_deg(speed) * TICKS_PER_DEG:
        positions = np.array(list(bus._normalize(dict(enumerate(ticks, 1))).values()), np.float32)
        dataset.add_frame({"action": positions, "observation.state": positions, "task": "Move the cube"})
    dataset.save_episode()
    dataset.finalize()


if __name__ == "__main__":
    folder, calibration_file = map(Path, sys.argv[1:])
    write(folder / "slow", calibration_file, 1 / 3, use_degrees=True)
    write(folder / "fast", calibration_file, 1, use_degrees=False)
