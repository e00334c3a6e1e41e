"""What Mien must know of an arm: its shape, its body language, and how to talk to it."""

import math
import runpy
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from mien.config.sections.arm import ArmSettings
from mien.safety.arm_faults import JointReading
from mien.safety.kinematics import Floats, Pose, Skeleton
from mien.signals import MienError

Angles = Mapping[str, float]  # degrees, by joint


class Driver(Protocol):
    """Each tick calls `read`, then `write`. Neither may block or raise."""

    @property
    def ranges_deg(self) -> Floats | None:
        """(joints, 2): how far this very arm can go, where that is known."""

    def read(self) -> Sequence[JointReading | None]:
        """For each joint, what has arrived since the last call."""

    def write(self, goal: Pose | None) -> None:
        """Send the goal, if there is one, and ask for the next readings."""

    def engage(self) -> Pose:
        """Hold the arm where it is, without a jump, and say where. MienError if that is not safe."""

    def release(self) -> None:
        """Turn the torque off."""

    def close(self) -> None:
        """Leave the torque as it is."""


@dataclass(frozen=True, slots=True)
class ArmModel:
    skeleton: Skeleton
    open_driver: Callable[[ArmSettings], Driver]
    home: Angles  # at a neutral temperament's rest
    parked: Angles  # where it can go limp without falling
    # Directions, as changes from home:
    lift: Angles  # for each unit of valence
    rouse: Angles  # for each unit of arousal
    reach: Angles  # for each unit of dominance
    turn: Angles  # one degree to its right
    look_up: Angles  # one degree
    # For servos whose torque limit caps their drive, and so their speed: how fast they turn at a limit of 1.
    free_speed_deg_s: float = math.inf
    end_stop_margin_deg: float = 0.0  # by which the driver's ranges fall short of the calibrated ones


def load_model(file: str) -> ArmModel:
    """The `MODEL` of a user's Python file."""
    try:
        model = runpy.run_path(file).get("MODEL")
    except OSError as error:
        raise MienError(f"arm.model: {file} is not so101, so100 or a file: {error.strerror}") from None
    except Exception as error:
        raise MienError(f"{file}: {type(error).__name__}: {error}") from None
    if not isinstance(model, ArmModel):
        raise MienError(f"{file}: it must set MODEL to an ArmModel")
    return model
