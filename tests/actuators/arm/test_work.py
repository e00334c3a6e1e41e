"""Parking, gripping, lessons and replays."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from mien.actuators.arm.rehearsal import take_lesson
from mien.actuators.arm.rig import load_rig
from mien.actuators.arm.so101 import SKELETON
from mien.actuators.arm.taught import Taught, TaughtStore
from mien.config.sections.arm import ArmSettings, KeepOut
from mien.safety.presence import Presence
from mien.signals import (
    ArmAction,
    ArmMode,
    ArmPause,
    ArmReason,
    ArmStage,
    MienError,
    TaughtKind,
    Trip,
    TripCause,
)
from tests.actuators.arm import chores
from tests.actuators.arm.bench import Bench, tips_mm
from tests.actuators.arm.servo_bus import HOME_DEG, ServoBus
from tests.safety.test_gate import MUG, assert_within_every_limit
from tests.support import mien, mien_json

STOP = Trip(0, TripCause.STOP, "stop")
PARKED_DEG = (0, -62, 72, 59, 0, 0)
SAMPLE = Path(__file__).with_name("taught_version_1")
FLOURISH_DEG = chores.eased(
    [
        (0, HOME_DEG),
        (0.4, (40, -20, 10, 0, 60, 8)),
        (0.3, (0, -30, 30, 60, -40, 8)),
        (0.5, (0, -30, 30, 60, -45, 8)),
        (1.5, (-10, -30, 20, 50, -20, 8)),
    ],
    50,
)


def store(folder, name, path_deg, kind=TaughtKind.MOTION):
    TaughtStore(folder).keep(Taught(name, kind, SKELETON.names, np.array(path_deg, dtype=float)))


def distances_deg(poses, path):
    """From each pose to the line through the path."""
    dense = np.vstack([path[:-1] + share * np.diff(path, axis=0) for share in np.linspace(0, 1, 30)])
    return np.array([np.abs(dense - pose).max(axis=1).min() for pose in poses])


def limp(folder, bus, name="shelf", settle_s=0.6, **settings):
    bus.place(PARKED_DEG)
    bench = Bench(folder, bus, **settings)
    assert bench.do(ArmAction.TEACH, name).reason is ArmReason.NOT_PARKED
    assert bench.do(ArmAction.PARK).stage is ArmStage.FINISHED
    assert all(servo.torque_on for servo in bus.servos)
    lesson = bench.ask(ArmAction.TEACH, name)
    bench.run(settle_s)
    assert bench.status.mode is ArmMode.LIMP and not any(servo.torque_on for servo in bus.servos)
    return bench, lesson


def carry(bench, *poses_deg):
    for pose_deg in chores.eased([(0, bench.bus.angles_deg), *((0.6, pose) for pose in poses_deg)], 50):
        bench.bus.place(pose_deg)
        bench.run(0.02)
    bench.bus.place(poses_deg[-1])
    bench.run(0.1)


def test_a_motion_shown_by_hand_moves_a_cube(tmp_path, data):
    bus = ServoBus(tmp_path, data / "so101" / "scene.xml", PARKED_DEG, stepped=True, cube=True)
    try:
        bench = Bench(tmp_path, bus)
        kept = chores.teach_moving_a_cube(bench, "Move it", (200, 50), (200, -50), seed=0)
        assert (kept.stage, kept.kind) == (ArmStage.FINISHED, TaughtKind.MOTION)
        bus.physics.place_cube(203, 47, 25)

        assert bench.do(ArmAction.PLAY, "move IT").stage is ArmStage.FINISHED
        assert bus.physics.cube_mm == pytest.approx((200, -50, 12.5), abs=15)
    finally:
        bus.unplug()


@pytest.mark.parametrize("paused", [False, True])
def test_a_replay_keeps_to_the_path_and_is_slowed_only_where_it_must_be(sim, tmp_path, paused):
    store(tmp_path, "flourish", FLOURISH_DEG)
    playing = sim.ask(ArmAction.PLAY, "flourish")
    sim.run(1.2)
    sim.goals.clear()
    if paused:
        sim.take(ArmPause(0, True))
        sim.run(0.5)
        sim.take(ArmPause(0, False))
    assert sim.outcome(playing).stage is ArmStage.FINISHED

    goals = np.array(sim.goals)
    assert distances_deg(goals, FLOURISH_DEG).max() < (1 if paused else 0.3)
    assert goals[-1] == pytest.approx(FLOURISH_DEG[-1], abs=0.01)
    late_ticks = [((path[:, 0] < -1) & (path[:, 0] > -5)).sum() for path in (goals, FLOURISH_DEG)]
    assert late_ticks[0] == pytest.approx(late_ticks[1], abs=1), "its slow part keeps its own pace"
    assert_within_every_limit(goals, ArmSettings())


def test_a_stop_ends_a_replay_for_good(sim, tmp_path):
    store(tmp_path, "flourish", FLOURISH_DEG)
    playing = sim.ask(ArmAction.PLAY, "flourish")
    sim.run(1.2)
    assert sim.do(ArmAction.PARK).reason is ArmReason.BUSY
    sim.latch.trip(STOP)
    stopped = sim.loop.goal

    assert (sim.outcome(playing).stage, sim.outcome(playing).reason) == (ArmStage.FAILED, ArmReason.STOPPED)
    assert sim.do(ArmAction.PLAY, "flourish").stage is ArmStage.REFUSED
    sim.latch.reset("operator")
    assert (sim.run(4) == stopped).all()


def test_what_a_box_forbids_is_refused_before_anything_moves_and_a_place_beyond_it_is_reached(tmp_path):
    low_box = KeepOut(name="the rack", low_mm=(190, -260, 0), high_mm=(300, -150, 150))
    store(tmp_path, "rack", [chores.over(230, -180, 100, 0)], TaughtKind.PLACE)
    store(tmp_path, "sweep", chores.eased([(0, (0, 20, 0, 20, 0, 0)), (2, (90, 20, 0, 20, 0, 0))], 50))
    for name, pan_deg in (("near", 0), ("far", 90)):
        store(tmp_path, name, [(pan_deg, 20, 0, 20, 0, 0)], TaughtKind.PLACE)
    bench = Bench(tmp_path, keep_out=[low_box])
    bench.do(ArmAction.PARK)
    parked = bench.loop.goal
    for name in ("rack", "sweep"):
        refusal = bench.do(ArmAction.PLAY, name)
        assert (refusal.stage, refusal.detail) == (ArmStage.REFUSED, "it would touch the rack")
    assert bench.loop.goal == pytest.approx(parked)
    assert bench.status.mode is ArmMode.PARKED

    assert [bench.do(ArmAction.POINT, name).reason for name in ("near", "far")] == [None, None]
    assert_within_every_limit(np.array(bench.goals), bench.rig.settings)


def test_a_place_is_kept_and_the_arm_takes_up_without_a_jump(tmp_path, bus):
    bench, lesson = limp(tmp_path, bus, name="")
    assert bench.do(ArmAction.KEEP).reason is ArmReason.BAD_NAME
    carry(bench, place := (40, -10, 0, 20, 0, 0))

    kept = bench.do(ArmAction.KEEP, "离心机")
    assert (kept.name, kept.kind, bench.outcome(lesson).stage) == (
        "离心机",
        TaughtKind.PLACE,
        ArmStage.FINISHED,
    )
    assert np.abs(bench.run(6) - place).max() < 0.3
    assert all(servo.torque_on for servo in bus.servos)
    assert bench.status.places == ("离心机",)
    assert bench.do(ArmAction.FORGET, "离心机").stage is ArmStage.FINISHED
    assert bench.do(ArmAction.POINT, "离心机").reason is ArmReason.UNKNOWN_NAME


def test_a_stop_while_limp_turns_no_motor_on_and_keeps_nothing(tmp_path, bus):
    bench, lesson = limp(tmp_path, bus)
    bench.latch.trip(STOP)
    writes = len(bus.log.writes)
    carry(bench, place := (40, -10, 0, 20, 0, 0))

    assert bench.outcome(lesson).reason is ArmReason.STOPPED
    assert (len(bus.log.writes), bench.status.mode, bench.status.places) == (writes, ArmMode.LIMP, ())
    bench.latch.reset("operator")
    assert np.abs(bench.run(1)[1:] - place).max() < 0.3


def test_a_lesson_that_ends_inside_a_box_is_not_kept_and_the_arm_comes_back_out(tmp_path, bus):
    bench, _ = limp(tmp_path, bus, keep_out=[MUG])
    carry(bench, chores.over(175, -135, 90, 0, tilt_deg=40))

    assert bench.do(ArmAction.KEEP).detail == "it would touch the mug"
    bench.do(ArmAction.WAKE)
    rooms_mm = bench.loop.workspace.clearances_mm(bench.run(4))[:, 2]
    assert rooms_mm.min() > rooms_mm[0] - 3
    assert (bench.status.mode, bench.status.places, bench.reasons) == (ArmMode.POSTURE, (), "")


def test_it_holds_what_it_is_given_even_while_parking_and_hands_it_back(tmp_path, bus):
    bus.place(HOME_DEG)
    bench = Bench(tmp_path, bus)
    gripping = bench.ask(ArmAction.GRIP)
    bench.run(2)
    bus["gripper"].stop_deg = 15

    assert bench.outcome(gripping).stage is ArmStage.FINISHED
    assert bench.do(ArmAction.PARK).stage is ArmStage.FINISHED
    assert bench.status.gripping and bus["gripper"].load == pytest.approx(-0.24)
    assert bench.do(ArmAction.TEACH, "x").reason is ArmReason.GRIPPING
    assert bench.do(ArmAction.RELEASE).stage is ArmStage.FINISHED
    assert not bench.status.gripping and bus["gripper"].angle_deg > 35


@pytest.mark.parametrize(("jaws_deg", "reason"), [((0, 0, 30), None), ((0, 30, 0), ArmReason.GRIPPING)])
def test_what_it_holds_is_let_go_only_where_a_handover_opens(tmp_path, bus, jaws_deg, reason):
    keys = [
        (0.8, (pan_deg, *HOME_DEG[1:5], jaw_deg))
        for pan_deg, jaw_deg in zip((0, 15, 15), jaws_deg, strict=True)
    ]
    store(tmp_path, "handover", chores.eased([(0, keys[0][1]), *keys[1:]], 50))
    bus.place((*HOME_DEG[:5], 40))
    bus["gripper"].stop_deg = 38
    bench = Bench(tmp_path, bus)
    bench.run(0.04)
    chores.stream(bench, [(*HOME_DEG[:5], 25)] * 5, 10)
    bench.tell(release=True)

    assert bench.do(ArmAction.PLAY, "handover").reason is reason
    assert bench.status.gripping == bool(reason)
    assert all(angles_deg[0] > 14 for angles_deg in bus.log.angles_deg[20:] if angles_deg[5] > 38.1)


def test_a_motion_may_begin_and_end_lying_where_the_gate_would_not_go(tmp_path, bus):
    bench, _ = limp(tmp_path, bus, clearance_mm=10, settle_s=0.1)
    bus.place(slumped := (0, -100, 97, 75, 0, 0))
    bench.run(0.3)
    carry(bench, HOME_DEG, slumped)

    assert bench.do(ArmAction.KEEP).kind is TaughtKind.MOTION
    assert bench.do(ArmAction.PLAY, "shelf").stage is ArmStage.FINISHED


def test_a_simulated_arm_grips_nothing_and_cannot_go_limp(sim):
    assert sim.do(ArmAction.GRIP).reason is ArmReason.NOTHING_GRIPPED
    assert sim.do(ArmAction.TEACH, "x").reason is ArmReason.CANNOT_GO_LIMP


@pytest.mark.parametrize("seed", range(3))
def test_no_mixture_of_streams_actions_pauses_and_stops_gets_past_the_gate(tmp_path, seed):
    """Every goal that the driver is given is checked, with stored paths that no lesson would have kept."""
    chance, limits = np.random.default_rng(seed), {"keep_out": [MUG], "table_mm": 20 * (seed % 2)}
    for name in "abc":
        wild_deg = HOME_DEG + np.cumsum(chance.normal(0, chance.choice([1, 4, 40]), (30, 6)), axis=0)
        store(tmp_path, name, np.clip(wild_deg, -300, 300))
    bench, asked, stretches = Bench(tmp_path, **limits), [], [[]]
    write = bench.loop.driver.write
    bench.loop.driver.write = lambda goal: (goal is None or stretches[-1].append(goal), write(goal))
    for _ in range(14):
        match chance.integers(6):
            case 0 | 1:
                bench.tell(take=True)
                chores.stream(bench, chance.uniform(-130, 130, (4, 6)), 4)
                bench.tell(release=True)
            case 2:
                bench.take(ArmPause(0, True))
                bench.run(0.02 * chance.integers(1, 9))
                bench.take(ArmPause(0, False))
            case 3:
                bench.latch.trip(STOP)
                stretches.append([])
                asked.append(bench.ask(ArmAction.PARK))
                bench.run(0.1)
                assert not stretches[-1]
                bench.latch.reset("operator")
            case _:
                asked.append(
                    bench.ask(
                        ArmAction(chance.choice(["play"] * 6 + [*(a.value for a in ArmAction)])),
                        chance.choice([*"abc"]),
                    )
                )
        bench.run(chance.uniform(0.1, 1.5))

    for stretch in stretches:  # a stop does not brake, so it ends a stretch
        if stretch:
            assert_within_every_limit(np.array(stretch[:1] + stretch), ArmSettings(**limits))
    assert np.ptp(tips_mm(np.array(bench.goals)), axis=0).max() > 50
    bench.take(STOP)
    for number in asked:
        stages = [report.stage.value for report in bench.reports(number)]
        assert stages in (["refused"], ["began", "finished"], ["began", "failed"])


def test_the_command_line_lists_plays_and_forgets_what_version_1_stored(tmp_path):
    shutil.copytree(SAMPLE, tmp_path / "taught")
    (tmp_path / "taught" / "torn.jsonl").write_text('{"version": 1, "na')
    state = ("--state", tmp_path)

    assert [(one["name"], one["kind"]) for one in mien_json("arm", "list", *state)] == [
        ("Handover", "motion"),
        ("离心机", "place"),
    ]
    ticks = mien_json("arm", "play", "handover", "nod", "--arm", "sim", *state)
    assert max(tick["joints_deg"]["shoulder_pan"] for tick in ticks) == pytest.approx(6, abs=0.3)
    assert ticks[-1]["gesture"] == "nod"
    mien("arm", "forget", "离心机", *state)
    assert [header.name for header in TaughtStore(tmp_path).headers()] == ["Handover"]


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"version":1', '"version":2', "version 2"),
        ("[0.0,", "[NaN,", "line 2"),
        ('"poses":2', '"poses":3', "3 poses"),
    ],
)
def test_a_damaged_file_is_refused_by_name(sim, tmp_path, old, new, complaint):
    store(tmp_path, "x", [HOME_DEG] * 2)
    [file] = (tmp_path / "taught").iterdir()
    file.write_text(file.read_text().replace(old, new))

    refusal = sim.do(ArmAction.PLAY, "x")
    assert refusal.reason is ArmReason.STORAGE and file.name in refusal.detail and complaint in refusal.detail


def test_a_lesson_at_the_terminal_parks_and_says_so_before_the_arm_goes_limp(tmp_path, bus):
    bus.place(PARKED_DEG)
    rig, powered = load_rig(ArmSettings(device=str(bus.port), calibration=str(bus.calibration))), {}

    def ask(task):
        powered[task] = bus.servos[0].torque_on
        for pan_deg in [0] * 30 + list(range(20)) + [20] * 5 if "Guide" in task else ():
            bus.place((pan_deg, *PARKED_DEG[1:]))
            with bus.lock:
                bus.lock.wait(5)

    assert take_lesson(rig, "left", None, tmp_path, lambda _: None, ask) is TaughtKind.PLACE
    assert [("will go limp" in task, on) for task, on in powered.items()] == [(True, True), (False, False)]
    assert TaughtStore(tmp_path).read("left").path_deg[0, 0] == pytest.approx(20, abs=0.2)
    assert bus.angles_deg == pytest.approx(PARKED_DEG, abs=1) and not bus.servos[0].torque_on

    presence = Presence(tmp_path)
    with pytest.raises(MienError, match="a running Mien has the arm"):
        take_lesson(rig, "left", None, tmp_path, print, ask)
    presence.close()
