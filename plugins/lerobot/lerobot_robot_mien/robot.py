"""The robot that LeRobot sees. Its features are those of LeRobot's own SO-101 follower."""

from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, SupportsFloat

from lerobot.cameras import CameraConfig, DepthCamera, make_cameras_from_configs
from lerobot.robots import Robot, RobotConfig
from lerobot.utils.errors import DeviceAlreadyConnectedError, DeviceNotConnectedError

from lerobot_robot_mien.link import ArmLink, read_token
from lerobot_robot_mien.units import KEYS


@RobotConfig.register_subclass("mien")
@dataclass
class MienRobotConfig(RobotConfig):
    # Where Mien's console listens.
    host: str = "127.0.0.1"
    port: int = 8765
    # Mien's state folder, which holds arm.token. By default, Mien's usual one.
    state: Path | None = None
    # Degrees, or else -100 to 100 of the calibrated range. The gripper is always 0 to 100.
    use_degrees: bool = True
    cameras: dict[str, CameraConfig] = field(default_factory=dict)


class MienRobot(Robot):
    config_class = MienRobotConfig
    name = "mien"
    supports_position_hold = True
    record_sent_action = True
    is_calibrated = True  # Mien owns the calibration, and does not start without one

    def __init__(self, config: MienRobotConfig) -> None:
        super().__init__(config)
        self.config = config
        self._link: ArmLink | None = None
        self._cleanup = ExitStack()
        self.cameras = make_cameras_from_configs(config.cameras)

    @property
    def action_features(self) -> dict[str, type]:
        return dict.fromkeys(KEYS, float)

    @property
    def observation_features(self) -> dict[str, Any]:
        pictures = {
            key: (camera.height, camera.width, 1 if is_depth else 3)
            for key, camera, is_depth in self._pictures()
        }
        return {**self.action_features, **pictures}

    @property
    def is_connected(self) -> bool:
        return self._link is not None

    def connect(self, calibrate: bool = True) -> None:
        if self._link:
            raise DeviceAlreadyConnectedError(f"{self} is already connected.")
        config = self.config
        with ExitStack() as cleanup:
            link = ArmLink(config.host, config.port, read_token(config.state), use_degrees=config.use_degrees)
            cleanup.callback(link.close)
            for camera in self.cameras.values():
                camera.connect()
                cleanup.callback(camera.disconnect)
            self._link, self._cleanup = link, cleanup.pop_all()

    def calibrate(self) -> None:
        raise NotImplementedError("Mien owns the calibration: end Mien, and run `mien arm calibrate`.")

    def configure(self) -> None:
        """Mien has set the servos up."""

    def get_observation(self) -> dict[str, Any]:
        positions = self._open_link().read()
        pictures = {
            key: camera.read_latest_depth() if is_depth else camera.read_latest()
            for key, camera, is_depth in self._pictures()
        }
        return {**positions, **pictures}

    def send_action(self, action: Mapping[str, SupportsFloat]) -> dict[str, float]:
        return self._open_link().send(action)

    def disconnect(self) -> None:
        """The arm holds, with its torque on."""
        self._link = None
        self._cleanup.close()

    def _open_link(self) -> ArmLink:
        if self._link is None:
            raise DeviceNotConnectedError(f"{self} is not connected. Run `.connect()` first.")
        return self._link

    def _pictures(self) -> list[tuple[str, Any, bool]]:
        """Each key, its camera, and whether it is of depth."""
        pictures = []
        for key, camera in self.cameras.items():
            if getattr(camera, "use_rgb", True):
                pictures.append((key, camera, False))
            if isinstance(camera, DepthCamera) and camera.use_depth:
                pictures.append((f"{key}_depth", camera, True))
        return pictures
