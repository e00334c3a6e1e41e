"""Synthetic work for the arm: a recorded pick-and-place, and a person who shows it how to move a cube."""

import subprocess
import sys
from contextlib import contextmanager

import numpy as np
from scipy.interpolate import PchipInterpolator
from scipy.optimize import least_squares

from mien.actuators.arm.so101 import SKELETON
from mien.safety.gate import TICK_S
from mien.signals import ArmAction
from tests.actuators.arm.bench import wait_until

EPISODE_HZ = 30
AGAINST_THE_STOPS_DEG = (0, -100, 91, 66, 0, -8)  # it lies on itself, and all but on the table
BETWEEN_THE_JAWS_MM = (386, 0, 245, 1)  # with every joint at zero
OPEN_DEG, SHUT_DEG = 35.0, -8.0


def over(x_mm, y_mm, z_mm, gripper_deg, tilt_deg=0.0):
    """The pose that has this point between the jaws, which point down, or outward by `tilt_deg`."""

    def misses(angles_deg):
        [frames] = SKELETON.frames(np.array([[*angles_deg, 0, 0]]))
        return [*(frames[5] @ BETWEEN_THE_JAWS_MM - (x_mm, y_mm, z_mm)), sum(angles_deg[1:]) - 90 + tilt_deg]

    return np.array([*least_squares(misses, [0, 0, 20, 70]).x, 0, gripper_deg])


def eased(keys, rate_hz):
    """Through (seconds since the key before, pose)."""
    times_s = np.cumsum([seconds for seconds, _ in keys])
    curve = PchipInterpolator(times_s, np.array([pose for _, pose in keys], dtype=float))
    return curve(np.arange(0, times_s[-1], 1 / rate_hz))


def unsteadiness_deg(chance, count, rate_hz, size_deg):
    times_s = np.arange(count)[:, None, None] / rate_hz
    waves = np.sin(2 * np.pi * (chance.uniform(0.3, 3, (6, 4)) * times_s + chance.random((6, 4))))
    return size_deg * waves.mean(axis=2)


def episode(seed):
    """The goals of 12 s of teleoperation: from the joints' stops down to the table, across, and back."""
    chance = np.random.default_rng(seed)
    pick, place = ((chance.uniform(170, 250), side * chance.uniform(50, 130)) for side in (1, -1))
    tilt_deg, low_mm = chance.uniform(10, 35), chance.uniform(6, 16)

    def at(spot, z_mm, gripper_deg):
        return over(*spot, z_mm, gripper_deg, tilt_deg)

    keys = [
        (0, AGAINST_THE_STOPS_DEG),
        (1.6, AGAINST_THE_STOPS_DEG),
        (0.5, (0, -62, 55, 66, 0, 0)),
        (1.3, at(pick, 70, OPEN_DEG)),
        (0.8, at(pick, low_mm, OPEN_DEG)),
        (1.0, at(pick, low_mm, SHUT_DEG)),
        (0.8, at(pick, 90, SHUT_DEG)),
        (1.2, at(place, 90, SHUT_DEG)),
        (0.8, at(place, low_mm, SHUT_DEG)),
        (0.7, at(place, low_mm, OPEN_DEG)),
        (0.7, at(place, 90, OPEN_DEG)),
        (1.1, AGAINST_THE_STOPS_DEG),
        (1.9, AGAINST_THE_STOPS_DEG),
    ]
    goals_deg = eased(keys, EPISODE_HZ)
    return goals_deg + unsteadiness_deg(chance, len(goals_deg), EPISODE_HZ, 0.6)


def stream(bench, goals_deg, rate_hz):
    """Tick by tick, the goal last sent and the true angles; and the answers."""
    asked_deg, angles_deg, answers = [], [], []
    for tick in range(int(len(goals_deg) / rate_hz / TICK_S)):
        frame = int(tick * TICK_S * rate_hz)
        while len(answers) <= frame:
            answers.append(bench.send(goals_deg[len(answers)]))
        bench.run(TICK_S)
        asked_deg.append(goals_deg[frame])
        angles_deg.append(bench.bus.angles_deg if bench.bus else bench.loop.goal)
    return np.array(asked_deg), np.array(angles_deg), answers


def guide(bench, path_deg):
    """A person bears the limp arm's weight, and pushes it along the path with a few newtons."""
    physics, wanted = bench.bus.physics, np.radians(path_deg[0])
    most_nm = np.array([3, 3, 3, 1.5, 1, 0.3])

    def hand(physics):
        push_nm = np.clip(12 * (wanted - physics.data.qpos[:6]), -most_nm, most_nm)
        physics.data.qfrc_applied[:6] = push_nm + physics.data.qfrc_bias[:6]

    physics.hand = hand
    for pose_deg in path_deg:
        wanted[:] = np.radians(pose_deg)
        bench.run(TICK_S)


def take_hands_off(bench):
    bench.bus.physics.hand = None
    bench.bus.physics.data.qfrc_applied[:] = 0


def teach_moving_a_cube(bench, name, pick_mm, place_mm, seed):
    """Gives the report that ends the lesson."""
    assert bench.do(ArmAction.PARK).reason is None
    bench.bus.physics.place_cube(*pick_mm, turn_deg=bearing_deg(pick_mm))
    bench.ask(ArmAction.TEACH, name)
    bench.run(0.7)
    keys = [
        (0, bench.bus.angles_deg),
        (1.0, over(170, 0, 80, OPEN_DEG)),
        (0.8, over(*pick_mm, 70, OPEN_DEG)),
        (1.0, over(*pick_mm, 12, OPEN_DEG)),
        (0.9, over(*pick_mm, 12, 0)),
        (0.3, over(*pick_mm, 12, 0)),
        (0.7, over(*pick_mm, 70, 0)),
        (1.0, over(*place_mm, 70, 0)),
        (0.9, over(*place_mm, 13, 0)),
        (0.7, over(*place_mm, 13, OPEN_DEG)),
        (0.8, over(*place_mm, 80, OPEN_DEG)),
        (0.5, over(*place_mm, 80, OPEN_DEG)),
    ]
    path_deg = eased(keys, 1 / TICK_S)
    guide(bench, path_deg + unsteadiness_deg(np.random.default_rng(seed), len(path_deg), 1 / TICK_S, 0.4))
    kept = bench.do(ArmAction.KEEP)
    take_hands_off(bench)
    return kept


def bearing_deg(spot_mm):
    return float(np.degrees(np.arctan2(spot_mm[1], spot_mm[0] - SKELETON.joints[0].origin_mm[0])))


SWAYING_CLIENT = """
import json, math, sys, time
from websockets.sync.client import connect
with connect(sys.argv[1], proxy=None) as arm:
    while True:
        arm.send(json.dumps({"joints_deg": {"shoulder_pan": 60 * math.sin(time.monotonic() / 1.5)}}))
        arm.recv()
        time.sleep(0.03)
"""


@contextmanager
def swaying(bus, folder, port):
    """A client in a process of its own, from when it has the arm in mid-swing."""
    url = f"ws://127.0.0.1:{port}/arm?token={(folder / 'arm.token').read_text().strip()}"
    since = len(bus.log.goals)
    with subprocess.Popen([sys.executable, "-c", SWAYING_CLIENT, url], stderr=subprocess.DEVNULL) as client:
        try:
            wait_until(lambda: len(bus.log.goals) > since + 10 and np.ptp(bus.goals_deg()[-10:, 0]) > 4)
            yield client
        finally:
            client.kill()
