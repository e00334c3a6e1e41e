"""A leader arm that plays the pick-and-place, and a camera that shows noise."""

from dataclasses import dataclass
from itertools import chain, repeat

import numpy as np
from lerobot.cameras import Camera, CameraConfig
from lerobot.teleoperators import Teleoperator, TeleoperatorConfig

from lerobot_side.pick import JOINTS, path_deg

KEYS = [f"{joint}.pos" for joint in JOINTS]


def nothing(*_, **__) -> None:
    pass


@TeleoperatorConfig.register_subclass("scripted")
@dataclass
class ScriptedLeaderConfig(TeleoperatorConfig):
    pass


class ScriptedLeader(Teleoperator):
    config_class, name = ScriptedLeaderConfig, "scripted"
    is_connected = is_calibrated = True
    action_features = feedback_features = dict.fromkeys(KEYS, float)
    connect = calibrate = configure = send_feedback = disconnect = nothing

    def __init__(self, config: ScriptedLeaderConfig) -> None:
        super().__init__(config)
        poses = path_deg(1 / 3)
        self._poses = chain(poses, repeat(poses[-1]))

    def get_action(self) -> dict[str, float]:
        return dict(zip(KEYS, next(self._poses).tolist(), strict=True))


@CameraConfig.register_subclass("noise")
@dataclass
class NoiseCameraConfig(CameraConfig):
    pass


class NoiseCamera(Camera):
    is_connected = True
    find_cameras = connect = disconnect = nothing

    def __init__(self, config: NoiseCameraConfig) -> None:
        super().__init__(config)
        self._chance = np.random.default_rng(0)

    def read(self, *_, **__) -> np.ndarray:
        return self._chance.integers(0, 256, (self.height, self.width, 3), np.uint8)

    async_read = read_latest = read
