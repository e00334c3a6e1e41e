"""Runs real LeRobot against a running Mien, whose arm is six simulated servos with MuJoCo's physics.

LeRobot needs Python 3.12 and PyTorch, so it gets an environment of its own:

    uv venv --python 3.12 ENV
    uv pip install --python ENV 'lerobot[dataset,feetech,hardware]' accelerate ./plugins/lerobot
    python benchmarks/lerobot_plugin.py ENV FOLDER

It takes about ten minutes. The following error is from each goal to the joints measured as it arrives.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

import numpy as np
from lerobot_side.pick import FPS, JOINTS, path_deg
from served_run import listening
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect
from websockets.sync.server import ServerConnection, serve

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from mien.safety.latch import Latch  # noqa: E402
from tests.actuators.arm.servo_bus import ServoBus  # noqa: E402

Figures = dict[str, object]
DEVICES = "--teleop.discover_packages_path=lerobot_side"
LEADER = (DEVICES, "--teleop.type=scripted")
CAMERA = "--robot.cameras={front: {type: noise, width: 64, height: 64, fps: 30}}"
QUIET = "--play_sounds=false"
TINY_ACT = (
    "type=act device=cpu push_to_hub=false pretrained_backbone_weights=null use_vae=false chunk_size=30 "
    "n_action_steps=30 dim_model=32 n_heads=2 dim_feedforward=64 n_encoder_layers=1 optimizer_lr=0.003"
)


class Rig:
    def __init__(self, cleanup: ExitStack, environment: Path, folder: Path, scene: Path) -> None:
        self.folder, self.bin, self._cleanup, self._scene = folder, environment / "bin", cleanup, scene
        self.exchanges: list[tuple[dict, dict]] = []

    def start_mien(self) -> None:
        """With a new state folder, which is the usual one, so that the plugin has to find it."""
        cleanup = self._cleanup
        home = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
        os.environ["XDG_DATA_HOME"] = str(home)
        self.state, self.bus = home / "mien", ServoBus(home, self._scene)
        cleanup.callback(self.bus.unplug)
        arm = ("--arm", str(self.bus.port), "--calibration", str(self.bus.calibration))
        rest = ("--mic", "none", "--speaker", "none", "--llm", "none", "--profile", "small", "--json")
        self.port, _ = cleanup.enter_context(listening("-m", "mien", "run", *arm, *rest))
        relay = cleanup.enter_context(serve(self._relay, "127.0.0.1", 0))
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        self.relay_port = relay.socket.getsockname()[1]

    def start(self, command: str, *arguments: str) -> subprocess.Popen:
        offline = {"PYTHONPATH": str(ROOT / "benchmarks"), "HF_HUB_OFFLINE": "1", "HF_HOME": str(self.folder)}
        with (self.folder / "log").open("w") as log:
            process = subprocess.Popen(
                [self.bin / command, *arguments], env=os.environ | offline, stdout=log, stderr=log
            )
        self._cleanup.callback(process.kill)
        return process

    def run(self, command: str, *arguments: str) -> None:
        if self.start(command, *arguments).wait():
            sys.exit(f"{command} failed:\n{(self.folder / 'log').read_text()[-3000:]}")

    def drive(self, command: str, *arguments: str) -> Figures:
        """Through a relay, which notes each goal and its answer."""
        self.start_mien()
        self.run(command, "--robot.type=mien", f"--robot.port={self.relay_port}", *arguments)
        goals = self.goals_deg()
        errors = np.abs(goals - [_pose(answer["joints_deg"]) for _, answer in self.exchanges])
        return {
            "goals": len(goals),
            "worst_joint_error_median_deg": round(float(np.median(errors.max(axis=1))), 2),
            "worst_joint_error_p95_deg": round(float(np.percentile(errors.max(axis=1), 95)), 2),
            "not_passed": dict(Counter(answer["code"] for _, answer in self.exchanges if not answer["ok"])),
            "trips": [trip.detail for trip in Latch(self.state).read()],
        }

    def goals_deg(self) -> np.ndarray:
        return np.array([_pose(goal) for goal, _ in self.exchanges])

    def true_deg(self) -> np.ndarray:
        return np.array([servo.angle_deg for servo in self.bus.servos])

    def dataset(self, name: str) -> tuple[str, str]:
        return f"--dataset.repo_id=local/{name}", f"--dataset.root={self.folder / name}"

    def _relay(self, client: ServerConnection) -> None:
        headers = {"Authorization": client.request.headers["Authorization"]}
        url = f"ws://127.0.0.1:{self.port}/arm"
        with connect(url, additional_headers=headers, proxy=None) as mien, suppress(ConnectionClosed):
            for message in client:
                mien.send(message)
                client.send(answer := mien.recv())
                if goal := json.loads(message).get("joints_deg"):
                    self.exchanges.append((goal, json.loads(answer)))


def _pose(joints_deg: dict[str, float]) -> list[float]:
    return [joints_deg[joint] for joint in JOINTS]


def replay(rig: Rig, name: str, speed: float, *flags: str) -> Figures:
    figures = rig.drive("lerobot-replay", *rig.dataset(name), "--dataset.episode=0", QUIET, *flags)
    return figures | {"units_off_deg": round(float(np.abs(rig.goals_deg() - path_deg(speed)).max()), 3)}


def cut_short(rig: Rig, by_stop: bool) -> Figures:
    """While the arm swings across, with no relay. The angles are the simulation's own."""
    rig.start_mien()
    robot = ("--robot.type=mien", f"--robot.port={rig.port}")
    process = rig.start("lerobot-replay", *robot, *rig.dataset("slow"), "--dataset.episode=0", QUIET)
    for has_come in (
        lambda: rig.true_deg()[3] > 70 and rig.true_deg()[0] < -25,
        lambda: rig.true_deg()[0] > 0,
    ):
        while not has_come():
            if process.poll() is not None:
                sys.exit(f"the replay ended early:\n{(rig.folder / 'log').read_text()[-3000:]}")
            time.sleep(0.01)
    if by_stop:
        subprocess.run([sys.executable, "-m", "mien", "stop"], check=True, stdout=subprocess.DEVNULL)
    else:
        process.kill()
    at_cut = rig.true_deg()
    time.sleep(1)
    halted, drift_deg = rig.true_deg(), 0.0
    for _ in range(50):
        time.sleep(0.1)
        drift_deg = max(drift_deg, float(np.abs(rig.true_deg() - halted).max()))
    return {
        "went_on_deg": round(float(np.abs(halted - at_cut).max()), 2),
        "drift_in_5_s_deg": round(drift_deg, 2),
        "torque_on": all(servo.torque_on for servo in rig.bus.servos),
        "trips": [trip.detail for trip in Latch(rig.state).read()],
        "exit_status": process.wait(),
        "last_words": (rig.folder / "log").read_text().strip().splitlines()[-1] if by_stop else None,
    }


def make_datasets(rig: Rig) -> Figures:
    bus = ServoBus(rig.folder)
    bus.unplug()
    rig.run("python", "-m", "lerobot_side.datasets", str(rig.folder), str(bus.calibration))
    return {"top_speed_deg_s": round(float(np.abs(np.diff(path_deg(1), axis=0)).max()) * FPS)}


def record(rig: Rig) -> Figures:
    episode = "num_episodes=1 episode_time_s=10 single_task=pick push_to_hub=false video=false no_stamp=true"
    recording = (*rig.dataset("recorded"), *(f"--dataset.{one}" for one in episode.split()))
    figures = rig.drive("lerobot-record", *LEADER, CAMERA, *recording, QUIET)
    info = json.loads((rig.folder / "recorded/meta/info.json").read_text())
    return figures | {"frames": info["total_frames"], "features": list(info["features"])[:3]}


def train(rig: Rig) -> Figures:
    """Just enough to have a policy to run. It learns no task."""
    training = ("--steps=40", "--batch_size=2", "--num_workers=0", f"--output_dir={rig.folder / 'policy'}")
    policy = (f"--policy.{one}" for one in TINY_ACT.split())
    rig.run("lerobot-train", *rig.dataset("recorded"), *training, *policy, "--trackio.enable=false")
    return {}


def roll_out(rig: Rig) -> Figures:
    policy = f"--policy.path={rig.folder / 'policy/checkpoints/last/pretrained_model'}"
    return rig.drive("lerobot-rollout", DEVICES, CAMERA, policy, "--duration=6", QUIET)


STEPS: dict[str, Callable[[Rig], Figures]] = {
    "datasets": make_datasets,
    "slow_replay": lambda rig: replay(rig, "slow", 1 / 3),
    "fast_replay": lambda rig: replay(rig, "fast", 1, "--robot.use_degrees=false"),
    "teleoperate": lambda rig: rig.drive("lerobot-teleoperate", *LEADER, "--fps=30", "--teleop_time_s=5"),
    "record": record,
    "train": train,
    "policy": roll_out,
    "kill": lambda rig: cut_short(rig, by_stop=False),
    "stop": lambda rig: cut_short(rig, by_stop=True),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("environment", type=Path, help="LeRobot's, with the plugin installed")
    parser.add_argument("folder", type=Path, help="a new one, for the datasets and the policy")
    parser.add_argument(
        "--only", action="append", choices=STEPS, help="it may need the files of those before"
    )
    parser.add_argument("--scene", type=Path, default=ROOT.parent / "shared/data/so101/scene.xml")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    for name in options.only or STEPS:
        with ExitStack() as cleanup:
            figures = STEPS[name](Rig(cleanup, options.environment, options.folder.resolve(), options.scene))
        print(json.dumps({"step": name, **figures}), flush=True)


if __name__ == "__main__":
    main()
