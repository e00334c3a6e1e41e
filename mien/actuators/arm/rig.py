"""Turns the settings into an arm's model, gestures and driver, refusing what cannot work."""

from dataclasses import dataclass

from mien.actuators.arm import so101
from mien.actuators.arm.gestures import GestureScore, read_gestures
from mien.actuators.arm.model import ArmModel, Driver, load_model
from mien.actuators.arm.sim import SimulatedDriver
from mien.config.sections.arm import ArmSettings
from mien.safety.gate import Workspace
from mien.safety.kinematics import Pose
from mien.signals import MienError

MODELS = {"so101": so101.MODEL, "so100": so101.MODEL}


@dataclass(frozen=True, slots=True)
class Rig:
    settings: ArmSettings
    model: ArmModel
    gestures: dict[str, GestureScore]

    @property
    def simulated(self) -> bool:
        return self.settings.device == "sim"

    @property
    def can_go_limp(self) -> bool:
        return not self.simulated and not self.settings.device.startswith("ros:")

    @property
    def home(self) -> Pose:
        return self.model.skeleton.pose(self.model.home)

    def open_driver(self, simulated_start: Pose) -> Driver:
        if self.simulated:
            return SimulatedDriver(simulated_start)
        if self.settings.device.startswith("ros:"):
            from mien.actuators.arm.ros_driver import RosDriver

            return RosDriver(self.settings.device.removeprefix("ros:"), self.model.skeleton.names)
        return self.model.open_driver(self.settings)


def load_rig(settings: ArmSettings) -> Rig:
    model = MODELS.get(settings.model) or load_model(settings.model)
    rig = Rig(settings, model, read_gestures(settings.gestures, model.skeleton))
    if obstacle := Workspace(model.skeleton, settings).obstacle_at(rig.home[None]):
        raise MienError(f"[arm]: the arm's home posture touches {obstacle}; see keep_out and table_mm")
    return rig
