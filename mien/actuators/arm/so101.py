"""The SO-101, and the SO-100 that it succeeds.

Origins and ranges are measured from TheRobotStudio's model of the SO-101, and the spheres enclose its meshes.
The fine spheres come from training/fit_arm_shape.py.
"""

import json
from pathlib import Path

from mien.actuators.arm.feetech.driver import END_STOP_MARGIN_DEG, FeetechDriver
from mien.actuators.arm.model import ArmModel
from mien.safety.kinematics import Joint, Skeleton

# fmt: off
BASE = (
    (-16, 0, 53, 33), (-10, 27, 16, 34), (-8, -25, 16, 34),
    (27, 1, 48, 34), (35, 33, 5, 34), (36, -36, 5, 34),
)
JOINTS = (
    Joint(
        "shoulder_pan", origin_mm=(38.835, 0, 62.4), axis=(0, 0, -1),
        range_deg=(-110, 110), speed_deg_s=65, acceleration_deg_s2=450,
        spheres_mm=(
            (49, 0, 68, 26), (51, -3, 21, 28), (66, -3, 113, 30),
            (72, -16, 81, 30), (72, 18, 82, 29), (80, 1, 38, 28),
        ),
    ),
    Joint(
        "shoulder_lift", origin_mm=(69.235, 0, 116.6), axis=(0, 1, 0),
        range_deg=(-100, 100), speed_deg_s=65, acceleration_deg_s2=450,
        spheres_mm=(
            (67, 25, 137, 35), (69, 0, 181, 36), (70, -25, 137, 35), (79, -15, 223, 35), (80, 10, 226, 35),
        ),
    ),
    Joint(
        "elbow_flex", origin_mm=(97.235, 0, 229.17), axis=(0, 1, 0),
        range_deg=(-96.8, 96.8), speed_deg_s=75, acceleration_deg_s2=500,
        spheres_mm=(
            (113, -24, 228, 31), (114, 23, 226, 31), (150, 0, 230, 31),
            (189, -23, 226, 32), (192, 18, 228, 32), (220, -1, 235, 31),
        ),
    ),
    Joint(
        "wrist_flex", origin_mm=(232.135, 0, 234.37), axis=(0, 1, 0),
        range_deg=(-95, 95), speed_deg_s=100, acceleration_deg_s2=800,
        spheres_mm=((236, 0, 235, 31), (270, -11, 236, 31), (272, 21, 234, 32)),
    ),
    Joint(
        "wrist_roll", origin_mm=(293.235, -0.178, 234.37), axis=(-1, 0, 0),
        range_deg=(-157.2, 162.7), speed_deg_s=150, acceleration_deg_s2=1000,
        spheres_mm=(
            (309, 13, 219, 26), (310, -13, 250, 26), (311, -12, 218, 26),
            (314, 9, 247, 26), (336, 0, 215, 25), (377, 0, 218, 24),
        ),
    ),
    Joint(
        "gripper", origin_mm=(316.635, 17.617, 255.461), axis=(0, -0.99882, -0.04866),
        range_deg=(-10, 100), speed_deg_s=120, acceleration_deg_s2=1000,
        spheres_mm=((329, 10, 253, 27), (330, -16, 252, 27), (375, -1, 252, 27)),
    ),
)
# fmt: on

SKELETON = Skeleton(
    BASE,
    JOINTS,
    tip=("wrist_roll", (391.362, -0.011, 226.469)),
    may_collide={
        "elbow_flex": ("base", "shoulder_pan"),
        "wrist_flex": ("base", "shoulder_pan"),
        "wrist_roll": ("base", "shoulder_pan", "shoulder_lift"),
        "gripper": ("base", "shoulder_pan", "shoulder_lift"),
    },
    fine_spheres_mm=json.loads(Path(__file__).with_name("so101_shape.json").read_bytes()),
)

MODEL = ArmModel(
    SKELETON,
    open_driver=lambda settings: FeetechDriver.open(settings, JOINTS),
    home={"shoulder_lift": -48, "elbow_flex": 26, "wrist_flex": 32, "gripper": 8},
    parked={"shoulder_lift": -62, "elbow_flex": 72, "wrist_flex": 59, "gripper": 0},
    lift={"shoulder_lift": 10, "elbow_flex": -42, "wrist_flex": -6},
    rouse={"shoulder_lift": 24, "elbow_flex": -42, "wrist_flex": 14, "gripper": 30},
    reach={"shoulder_lift": 55, "elbow_flex": -50, "wrist_flex": -8},
    turn={"shoulder_pan": 1},
    look_up={"elbow_flex": -0.3, "wrist_flex": -0.7},
    free_speed_deg_s=215,  # on a supply of about 5 V, the weakest in use
    end_stop_margin_deg=END_STOP_MARGIN_DEG,
)
