"""Draws the docs' contact sheet: each gesture as it leaves the gate, rendered in MuJoCo.

MUJOCO_GL=osmesa python docs/images/draw_gestures.py ../shared/data/so101/scene.xml docs/images/gestures.jpg
"""

import argparse
import tempfile
from pathlib import Path

import cv2
import mujoco
import numpy as np

from mien.actuators.arm.rehearsal import rehearse
from mien.actuators.arm.rig import load_rig
from mien.config.sections.arm import ArmSettings
from mien.signals import CALM, Affect

WIDTH, HEIGHT, FRAMES = 200, 170, 6
GESTURES = ("listen", "nod", "shake", "wave", "perk_up", "droop", "shrug", "recoil")
SEEN_FROM_THE_FRONT = ("shake", "wave")
POSTURES = {
    "valence -0.6": Affect(-0.6, 0.2, 0.4),
    "valence 0.6": Affect(0.6, 0.2, 0.4),
    "arousal 0": Affect(0, 0, 0.4),
    "arousal 0.8": Affect(0, 0.8, 0.4),
    "dominance 0.1": Affect(0, 0.2, 0.1),
    "dominance 0.8": Affect(0, 0.2, 0.8),
}


class Studio:
    def __init__(self, scene: str) -> None:
        spec = mujoco.MjSpec.from_file(scene)
        spec.material("groundplane").reflectance = 0
        spec.lights[0].castshadow = False
        self.model = spec.compile()
        self.data = mujoco.MjData(self.model)
        self.renderer = mujoco.Renderer(self.model, 2 * HEIGHT, 2 * WIDTH)

    def picture(self, pose: np.ndarray, caption: str, azimuth_deg: float = 105) -> np.ndarray:
        camera = mujoco.MjvCamera()
        camera.lookat[:], camera.distance = (0.14, 0, 0.2), 0.6
        camera.azimuth, camera.elevation = azimuth_deg, -8
        self.data.qpos[:] = np.radians(pose)
        mujoco.mj_forward(self.model, self.data)
        self.renderer.update_scene(self.data, camera)
        bgr = cv2.resize(self.renderer.render()[..., ::-1], (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)
        return cv2.putText(bgr, caption, (6, 16), cv2.FONT_HERSHEY_SIMPLEX, 0.45, (255,) * 3, 1, cv2.LINE_AA)


def poses(gesture: str, affect: Affect) -> np.ndarray:
    with tempfile.TemporaryDirectory() as folder:
        ticks = rehearse(load_rig(ArmSettings(device="sim")), [gesture], affect, Path(folder), seed=0)
        return np.array([list(report.joints_deg.values()) for _, report in ticks])


def telling_ticks(path: np.ndarray) -> list[int]:
    """The ends, and then whichever ticks a straight line through those chosen would miss the most."""
    chosen, ticks = [0, len(path) - 1], np.arange(len(path))
    while len(chosen) < FRAMES:
        lines = np.column_stack([np.interp(ticks, chosen, angles[chosen]) for angles in path.T])
        chosen = sorted([*chosen, int(np.abs(path - lines).sum(axis=1).argmax())])
    return chosen


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scene")
    parser.add_argument("out")
    arguments = parser.parse_args()
    studio = Studio(arguments.scene)
    rows = [[studio.picture(poses("beat", affect)[0], name) for name, affect in POSTURES.items()]]
    for name in GESTURES:
        path, azimuth_deg = poses(name, CALM), 160 if name in SEEN_FROM_THE_FRONT else 105
        ticks = telling_ticks(path)
        rows.append([studio.picture(path[tick], f"{name} {tick / 50:.1f} s", azimuth_deg) for tick in ticks])
    cv2.imwrite(arguments.out, np.vstack([np.hstack(row) for row in rows]), [cv2.IMWRITE_JPEG_QUALITY, 82])


if __name__ == "__main__":
    main()
