"""Registers `--robot.type=mien` when LeRobot imports it. The link and the units work without LeRobot."""

from importlib.util import find_spec

from lerobot_robot_mien.link import MienArmError

__all__ = ["MienArmError"]

if find_spec("lerobot"):
    from lerobot_robot_mien.robot import MienRobot, MienRobotConfig

    __all__ += ["MienRobot", "MienRobotConfig"]
