"""`mien run --arm PORT` in real time, through the faults that need whole processes."""

import json
import os
import signal
import time
from contextlib import closing, contextmanager

import numpy as np
import psutil
import pytest

from mien.actuators.arm.arm import open_arm
from mien.actuators.arm.so101 import MODEL, SKELETON
from mien.config.sections.arm import ArmSettings
from mien.safety.latch import Latch
from tests.actuators.arm.bench import tip_speeds_mm_s, wait_until
from tests.actuators.arm.chores import swaying
from tests.actuators.arm.servo_bus import HOME_DEG
from tests.support import free_port, mien, mien_json, refusal, running

LIGHT = ("--mic", "none", "--speaker", "none", "--llm", "none", "--port", 0, "--profile", "small")


@contextmanager
def driving(folder, bus, *flags):
    bus.place(HOME_DEG)
    with running(
        *LIGHT, "--state", folder, "--arm", bus.port, "--calibration", bus.calibration, *flags
    ) as run:
        await_motion(bus)
        yield run


def await_motion(bus):
    since_s = time.monotonic()
    wait_until(lambda: bus.log.last_moving_goal_s() > since_s + 0.2)


def await_reason(run, words):
    return run.until(lambda line: words in (line.get("reason") or ""))


def assert_it_holds_until_the_reset(run, folder, bus):
    """Once all is well again, the arm is polled but sent nothing."""
    polls = bus.log.polls
    wait_until(lambda: bus.log.polls > polls + 5)
    writes = len(bus.log.writes)
    wait_until(lambda: bus.log.polls > polls + 35)
    assert len(bus.log.writes) == writes

    Latch(folder).reset("operator")
    run.until(lambda line: line.get("breaker") == "ok")
    await_motion(bus)


def motion_process(run):
    children = psutil.Process(run.pid).children()
    return next(child for child in children if "mien.actuators.arm.process" in child.cmdline())


def test_each_fault_is_reported_and_holds_the_arm_until_the_reset_and_ctrl_c_parks_it(tmp_path, live_bus):
    live_bus.corrupt_every = 200
    with driving(tmp_path, live_bus) as run:
        [stop] = mien_json("stop", "--state", tmp_path)
        assert stop == {"breaker": "tripped", "arm_running": True, "confirmed": True}
        await_reason(run, "mien stop")
        assert_it_holds_until_the_reset(run, tmp_path, live_bus)

        run.send_signal(signal.SIGSTOP)
        wait_until(Latch(tmp_path).read)
        assert time.monotonic() - live_bus.log.last_moving_goal_s() > 0.5, "it brakes before it trips"
        run.send_signal(signal.SIGCONT)
        await_reason(run, "main process went quiet")
        assert_it_holds_until_the_reset(run, tmp_path, live_bus)

        motion_process(run).kill()
        await_reason(run, "motion process ended")
        assert all(servo.torque_on for servo in live_bus.servos)
        assert_it_holds_until_the_reset(run, tmp_path, live_bus)

        motion_process(run).suspend()
        await_reason(run, "motion process went quiet")
        assert_it_holds_until_the_reset(run, tmp_path, live_bus)

        live_bus.unplug()
        await_reason(run, "state is unknown")
        run.until(lambda line: line.get("joints_deg") == {})
        run.until(lambda line: line.get("reply"))  # it still speaks
        for servo in live_bus.servos:
            servo.power_cycle()
        live_bus.place((20, -70, 70, 50, 0, 0))
        moved_by_hand = len(live_bus.log.goals)
        live_bus.plug_in()
        run.until(lambda line: line.get("joints_deg"))
        assert not any(servo.torque_on for servo in live_bus.servos)
        assert_it_holds_until_the_reset(run, tmp_path, live_bus)

        live_bus["elbow_flex"].temperature_c = 70
        await_reason(run, "elbow_flex is overheating")
        live_bus["elbow_flex"].temperature_c = 40
        assert_it_holds_until_the_reset(run, tmp_path, live_bus)

        blocked = len(live_bus.log.goals)  # after this, one goal steps back to end the pushing
        vars(live_bus["wrist_flex"]).update(blocked=True, current_a=2.4)
        await_reason(run, "wrist_flex is blocked")
        vars(live_bus["wrist_flex"]).update(blocked=False, current_a=0.1)
        assert_it_holds_until_the_reset(run, tmp_path, live_bus)

        interrupted = len(live_bus.log.goals)
        os.killpg(run.pid, signal.SIGINT)
        run.stdout.read()
        assert run.wait() == 0

    goals_deg = live_bus.goals_deg()
    assert goals_deg[moved_by_hand] == pytest.approx((20, -70, 70, 50, 0, 0), abs=0.1)
    assert tip_speeds_mm_s(goals_deg[moved_by_hand:blocked]).max() <= 250
    assert tip_speeds_mm_s(goals_deg[interrupted:]).max() <= 250
    assert live_bus.angles_deg == pytest.approx(SKELETON.pose(MODEL.parked), abs=1)
    assert not any(servo.torque_on for servo in live_bus.servos)
    audit = [json.loads(line) for line in Latch(tmp_path).audit_file.read_text().splitlines()]
    causes = [entry["cause"] for entry in audit if entry["event"] == "trip"]
    assert causes == ["stop", *["heartbeat"] * 3, *["arm"] * 3]


def test_when_a_client_or_mien_is_killed_the_arm_holds_and_the_next_run_starts_tripped(tmp_path, live_bus):
    with driving(tmp_path, live_bus, "--port", port := free_port()) as run:
        with swaying(live_bus, tmp_path, port) as client:
            client.kill()
        wait_until(lambda: np.ptp(live_bus.goals_deg()[-25:], axis=0).max() == 0)
        assert not Latch(tmp_path).read()

        motion = motion_process(run)
        with swaying(live_bus, tmp_path, port):
            os.killpg(run.pid, signal.SIGKILL)
        wait_until(lambda: not motion.is_running() or motion.status() == psutil.STATUS_ZOMBIE)
    live_bus.unplug()
    live_bus.plug_in()
    writes = len(live_bus.log.writes)
    arm = ("--arm", live_bus.port, "--calibration", live_bus.calibration)
    again = mien("run", *LIGHT, "--state", tmp_path, *arm, "--seconds", 0.5, "--json")

    assert "main process ended without warning" in json.loads(again.stdout.splitlines()[0])["reason"]
    assert "not parked: the breaker is tripped" in again.stderr
    assert len(live_bus.log.writes) == writes
    assert all(servo.torque_on for servo in live_bus.servos)


def test_the_simulated_arm_stands_still_from_the_first_tripped_state(tmp_path):
    with running(*LIGHT, "--state", tmp_path, "--arm", "sim") as run:
        run.until(lambda line: line.get("joints_deg", {}).get("gripper", 0) > 8.5)
        assert "confirmed the halt" in mien("stop", "--state", tmp_path).stdout
        first = await_reason(run, "mien stop")
        later = run.until(lambda line: line["type"] == "state" and line["t"] > first["t"] + 1)

    halted_deg, later_deg = (np.array(list(line["joints_deg"].values())) for line in (first, later))
    assert later_deg == pytest.approx(halted_deg, abs=0.1)  # a tick may be under way as the latch is written


def test_a_motion_process_that_alone_is_asked_to_end_leaves_the_breaker_tripped(tmp_path):
    with closing(open_arm(ArmSettings(device="sim"), tmp_path, seed=0, inline=False)) as arm:
        [at_home, *_] = arm.poll(0)
        wait_until(lambda: arm.poll(0)[0].joints_deg != at_home.joints_deg)
        motion_process(psutil.Process()).terminate()
        wait_until(lambda: arm.poll(0) and Latch(tmp_path).read())

    assert "motion process ended" in Latch(tmp_path).read()[0].detail


def test_a_stall_of_the_whole_machine_is_not_blamed_on_the_motion_process(tmp_path):
    settings = ArmSettings(device="sim", heartbeat_s=0.8)
    with closing(open_arm(settings, tmp_path, seed=0, inline=False)) as arm:
        [at_home, *_] = arm.poll(0)
        wait_until(lambda: arm.poll(0)[0].joints_deg != at_home.joints_deg)
        motion_process(psutil.Process()).suspend()
        time.sleep(0.05)
        arm.poll(0)  # takes what was still on its way
        time.sleep(settings.heartbeat_s)
        for _ in range(20):  # the main loop wakes first, and makes up its missed ticks
            arm.poll(0)
        assert Latch(tmp_path).read() == ()

        wait_until(lambda: arm.poll(0) and Latch(tmp_path).read())

    assert "motion process went quiet" in Latch(tmp_path).read()[0].detail


def test_a_port_that_cannot_be_opened_is_one_message(tmp_path):
    message = refusal("run", *LIGHT, "--state", tmp_path, "--arm", tmp_path / "ttyNONE")

    assert "ttyNONE: the arm's port cannot be opened: No such file or directory" in message
