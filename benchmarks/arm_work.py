"""Measures the arm at work, on the tests' servo bus with MuJoCo's physics.

The episodes and the teacher's hand are synthetic (tests/actuators/arm/chores.py). No physical arm is used.

    python benchmarks/arm_work.py [follow] [cube] [kill] [shape]
"""

import argparse
import json
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import mujoco
import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from mien.actuators.arm.so101 import SKELETON
from mien.config.sections.arm import ArmSettings
from mien.safety.gate import Workspace
from mien.signals import ArmAction
from tests.actuators.arm import chores
from tests.actuators.arm.bench import Bench, tip_speeds_mm_s, tips_mm
from tests.actuators.arm.servo_bus import FOLDED_DEG, HOME_DEG, ServoBus
from tests.safety.test_gate import assert_within_every_limit
from tests.support import SHARED, free_port, running

SCENE = SHARED / "data/so101/scene.xml"
MISPLACED_MM, MISTURNED_DEG = 4, 10  # how carelessly the cube is put back, either way
DELIVERED_MM = 20


@contextmanager
def bench_at(start_deg: tuple[float, ...], *, cube: bool = False) -> Iterator[Bench]:
    with tempfile.TemporaryDirectory() as folder:
        bus = ServoBus(Path(folder), SCENE, start_deg, stepped=True, cube=cube)
        try:
            bus.pass_time(1 if start_deg == FOLDED_DEG else 0)
            with closing(Bench(Path(folder), bus)) as bench:
                bench.run(0.04)
                yield bench
        finally:
            bus.unplug()


def follow(seeds: range, episodes: list[np.ndarray] | None = None) -> Iterator[dict[str, object]]:
    episodes = episodes or [chores.episode(seed) for seed in seeds]
    speeds_deg_s = (
        np.abs(np.vstack([np.diff(goals[:, 1:3], axis=0) for goals in episodes])) * chores.EPISODE_HZ
    )
    yield {"lift_and_elbow_deg_s": {"p95": np.percentile(speeds_deg_s, 95), "max": speeds_deg_s.max()}}
    for pace in (1 / 3, 1):
        errors_deg, trips, codes, tip_mm_s = [], [], Counter[str](), 0.0
        for goals_deg in episodes:
            with bench_at(HOME_DEG) as bench:
                chores.stream(bench, np.tile(goals_deg[0], (75, 1)), chores.EPISODE_HZ)
                asked_deg, angles_deg, answers = chores.stream(bench, goals_deg, pace * chores.EPISODE_HZ)
                assert_within_every_limit(np.array(bench.goals), ArmSettings())
                errors_deg.append(np.abs(angles_deg - asked_deg))
                codes.update(answer.get("code", "ok") for answer in answers)
                tip_mm_s = max(tip_mm_s, tip_speeds_mm_s(angles_deg).max())
                trips += [bench.reasons] if bench.reasons else []
        errors = np.vstack(errors_deg)
        yield {
            "pace": pace,
            "episodes": len(episodes),
            "median_error_deg": np.median(errors),
            "median_of_worst_joint_deg": np.median(errors.max(axis=1)),
            "p95_of_worst_joint_deg": np.percentile(errors.max(axis=1), 95),
            "top_tip_speed_mm_s": tip_mm_s,
            "answers": codes,
            "trips": trips,
        }


def cube(seeds: range) -> Iterator[dict[str, object]]:
    """For each seed, one lesson between two random spots, and ten replays."""
    for seed in seeds:
        chance = np.random.default_rng(seed)
        pick, place = (
            np.array([chance.uniform(180, 240), side * chance.uniform(40, 110)]) for side in (1, -1)
        )
        with bench_at(FOLDED_DEG, cube=True) as bench:
            physics, misses_mm, failures = bench.bus.physics, [], []
            kept = chores.teach_moving_a_cube(bench, "move the cube", pick, place, seed)
            shown_mm = physics.cube_mm[:2]
            for _ in range(10):
                turn_deg = chores.bearing_deg(pick) + chance.uniform(-MISTURNED_DEG, MISTURNED_DEG)
                physics.place_cube(*pick + chance.uniform(-MISPLACED_MM, MISPLACED_MM, 2), turn_deg)
                failures += filter(None, [bench.do(ArmAction.PLAY, "move the cube").detail])
                misses_mm.append(np.linalg.norm(physics.cube_mm - (*shown_mm, 12.5)))
            yield {
                "lesson": kept.detail or kept.kind,
                "carried_mm": np.linalg.norm(shown_mm - pick),
                "delivered_of_10": int(np.less(misses_mm, DELIVERED_MM).sum()),
                "median_miss_mm": np.median(misses_mm),
                "failures": failures,
            }


def kill(seeds: range) -> Iterator[dict[str, object]]:
    """A whole Mien in real time. First its client is killed in mid-swing, and then Mien itself."""
    for _ in seeds:
        with tempfile.TemporaryDirectory() as name:
            folder, port = Path(name), free_port()
            bus = ServoBus(folder, SCENE, HOME_DEG)
            quiet = ("--mic", "none", "--speaker", "none", "--llm", "none", "--profile", "small")
            arm = ("--arm", bus.port, "--calibration", bus.calibration)
            with running(*quiet, *arm, "--state", folder, "--port", port) as run:
                for victim in ("client", "mien"):
                    with chores.swaying(bus, folder, port) as client:
                        (client if victim == "client" else run).kill()
                        killed_s, killed_mm = time.monotonic(), tips_mm(bus.angles_deg)
                        time.sleep(1)
                        held_mm = tips_mm(bus.angles_deg)
                        time.sleep(3)
                    yield {
                        "killed": victim,
                        "last_moving_goal_after_s": bus.log.last_moving_goal_s() - killed_s,
                        "went_on_mm": np.linalg.norm(held_mm - killed_mm),
                        "drift_in_3_s_mm": np.linalg.norm(tips_mm(bus.angles_deg) - held_mm),
                        "torque_on": all(servo.torque_on for servo in bus.servos),
                    }
            bus.unplug()


def shape(seeds: range) -> Iterator[dict[str, object]]:
    """The gate's verdicts on random poses, against MuJoCo's contacts."""
    spec = mujoco.MjSpec.from_file(str(SCENE))
    for geom in spec.body("base").geoms:
        geom.contype = geom.conaffinity = 1
    model, workspace = spec.compile(), Workspace(SKELETON, ArmSettings(clearance_mm=0))
    poses = np.random.default_rng(seeds.start).uniform(workspace.low_deg, workspace.high_deg, (10_000, 6))
    state, verdicts = mujoco.MjData(model), Counter[str]()
    for pose in poses:
        state.qpos[:] = np.radians(pose)
        mujoco.mj_fwdPosition(model, state)
        touches = any(model.geom_bodyid[contact.geom].max() > 2 for contact in state.contact)
        verdict = "refused" if workspace.obstacle_at(pose[None]) else "allowed"
        verdicts[f"{'touching' if touches else 'free'}, {verdict}"] += 1
    yield dict(verdicts)


def main() -> None:
    measures = {"follow": follow, "cube": cube, "kill": kill, "shape": shape}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", default=list(measures), metavar="|".join(measures))
    parser.add_argument("--first-seed", type=int, default=100)
    parser.add_argument("--seeds", type=int, default=5)
    options = parser.parse_args()
    for name in options.measures:
        for figures in measures[name](range(options.first_seed, options.first_seed + options.seeds)):
            print(json.dumps(figures), flush=True)


if __name__ == "__main__":
    main()
