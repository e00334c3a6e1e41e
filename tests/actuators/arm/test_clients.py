"""A program that streams goals to /arm."""

import json
from dataclasses import replace

import numpy as np
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from mien.actuators.arm.clients import ArmClient
from mien.actuators.arm.so101 import SKELETON
from mien.config.sections.arm import ArmSettings, KeepOut
from mien.console import arm_socket
from mien.signals import ArmAction, ArmMode, ArmReason, Trip, TripCause
from tests.actuators.arm import chores
from tests.actuators.arm.bench import Bench, wait_until
from tests.actuators.arm.servo_bus import HOME_DEG
from tests.console.serving import Served
from tests.safety.test_gate import assert_within_every_limit

STOP = Trip(0, TripCause.STOP, "stop")


def keep_sending(bench, seconds, **joints_deg):
    for _ in range(round(seconds / 0.1)):
        answer = bench.tell(joints_deg=joints_deg)
        bench.run(0.1)
    return answer


def stop_and_reset(bench):
    bench.latch.trip(STOP)
    bench.run(0.1)
    bench.latch.reset("operator")
    bench.run(0.1)


@pytest.mark.parametrize("pace", [1 / 3, 1])
def test_a_pick_and_place_is_followed_when_slow_and_breaks_no_limit_when_fast(sim, pace):
    goals_deg = chores.episode(0)[30:-40]
    chores.stream(sim, np.tile(goals_deg[0], (45, 1)), chores.EPISODE_HZ)
    asked_deg, angles_deg, answers = chores.stream(sim, goals_deg, pace * chores.EPISODE_HZ)

    assert sim.reasons == ""
    assert {answer.get("code") for answer in answers} == {None, "clamped"}
    assert_within_every_limit(np.array(sim.goals), ArmSettings())
    if pace < 1:
        assert np.median(np.abs(angles_deg - asked_deg).max(axis=1)) < 3


def test_a_stream_that_stops_short_is_hardly_overshot(sim):
    ramp_deg = np.array(HOME_DEG) + np.eye(6)[0] * np.minimum(np.arange(60), 30)[:, None]
    _, angles_deg, _ = chores.stream(sim, ramp_deg, 30)

    assert 29.99 < angles_deg[:, 0].max() < 30.5


def test_reading_neither_takes_the_arm_nor_needs_it(sim):
    other = ArmClient()
    assert sim.tell(other, describe=True)["ranges_deg"]["gripper"] == [-10, 100]
    assert sim.status.mode is ArmMode.POSTURE

    assert keep_sending(sim, 1.5, shoulder_pan=20)["ok"]
    assert sim.tell(other)["joints_deg"]["shoulder_pan"] == pytest.approx(20, abs=0.1)
    assert sim.tell(other, joints_deg={"shoulder_pan": 0})["code"] == "busy"
    assert sim.do(ArmAction.PARK).reason is ArmReason.CLIENT
    sim.tell(release=True)
    assert sim.tell(other, joints_deg={"shoulder_pan": 0})["ok"]


@pytest.mark.parametrize("leaves", [False, True])
def test_without_its_client_it_holds_and_later_returns_slowly(sim, leaves):
    keep_sending(sim, 0.5, shoulder_pan=100)
    if leaves:
        sim.clients.let_go(sim.client)
    sim.run(0.6)
    sim.cue("wave")
    assert np.ptp(sim.run(9), axis=0).max() == 0
    assert 10 < sim.loop.goal[0] < 60

    goals = sim.run(5)
    assert np.abs(np.diff(goals[:, 0])).max() / 0.02 < 35
    assert goals[-1] == pytest.approx(HOME_DEG, abs=5)
    assert sim.status.mode is ArmMode.POSTURE


def test_after_a_stop_streaming_on_moves_nothing_until_the_client_asks_again(sim):
    keep_sending(sim, 0.5, shoulder_pan=100)
    sim.latch.trip(STOP)
    stopped = sim.loop.goal
    assert keep_sending(sim, 0.3, shoulder_pan=100)["code"] == "stopped"
    assert sim.tell(take=True)["code"] == "stopped"

    sim.latch.reset("operator")
    assert keep_sending(sim, 1, shoulder_pan=100)["code"] == "must_ask"
    assert (sim.loop.goal == stopped).all()
    assert sim.tell(take=True)["ok"]
    assert keep_sending(sim, 0.5, shoulder_pan=100)["sent_deg"]["shoulder_pan"] > stopped[0] + 5

    stop_and_reset(sim)  # between two of its messages
    assert keep_sending(sim, 0.1, shoulder_pan=100)["code"] == "must_ask"


def test_forbidden_goals_get_true_errors_and_trip_nothing(tmp_path):
    lamp = KeepOut(name="the lamp", low_mm=(150, -170, 0), high_mm=(190, -130, 500))
    bench = Bench(tmp_path, keep_out=[lamp])
    bench.run(0.1)

    assert "table" in bench.tell(joints_deg={"shoulder_lift": 90, "elbow_flex": 30})["error"]
    assert "wrist_roll" in bench.tell(joints_deg={"wrist_roll": 500})["error"]
    assert "lamp" in keep_sending(bench, 11, shoulder_pan=105, wrist_roll=0)["error"]
    grazing = bench.send(chores.over(200, 0, 5, 0))
    assert (grazing["code"], "table" in grazing["error"]) == ("clamped", True)
    assert bench.loop.workspace.obstacle_at(SKELETON.pose(grazing["goal_deg"])[None]) is None
    assert bench.reasons == ""


@pytest.mark.parametrize(
    "message",
    [
        *(
            f'{{"joints_deg": {{"gripper": {angle}}}}}'
            for angle in ("NaN", "1e999", '"5"', "true", "null", "9" * 400)
        ),
        *(
            '{"joints_deg": {"knee": 1}}',
            '{"joints_deg": [1]}',
            '{"joints": {}}',
            "[]",
            "",
            "[" * 1000,
            b"\xff",
        ),
    ],
)
def test_a_bad_message_is_named_and_takes_nothing(sim, message):
    answer = sim.clients.answer(sim.client, message, sim.now_s)

    assert (answer["ok"], answer["code"]) == (False, "bad_message")
    assert sim.status.mode is ArmMode.POSTURE


def test_a_shake_that_the_client_asks_for_is_no_fault(sim):
    shake_deg = (
        np.array(HOME_DEG) + 25 * np.eye(6)[4] * np.sin(np.arange(150) * 2 * np.pi * 3.6 / 50)[:, None]
    )
    _, angles_deg, _ = chores.stream(sim, shake_deg, 50)

    assert np.ptp(angles_deg[-30:, 4]) > 2
    assert sim.reasons == ""


def test_a_grip_is_gentle_and_cool_and_outlasts_the_client_a_fault_and_a_reset(tmp_path, bus):
    bus.place((*HOME_DEG[:5], 40))
    bench, gripper = Bench(tmp_path, bus), bus["gripper"]
    bench.run(0.04)
    gripper.stop_deg = 25
    assert keep_sending(bench, 1, gripper=-9, shoulder_pan=10)["gripping"]
    assert gripper.load == pytest.approx(-0.24)

    bench.clients.let_go(bench.client)
    bus["elbow_flex"].error = 8
    bench.run(0.3)
    assert "elbow_flex" in bench.reasons
    bus["elbow_flex"].error = 0
    bench.run(0.1)
    stop_and_reset(bench)
    for _ in range(65):
        bench.run(0.1)
        assert gripper.load == pytest.approx(-0.24)
    assert (bench.status.mode, bench.status.gripping) == (ArmMode.POSTURE, True)

    for _ in range(3600):
        gripper.heat(1.0)
    assert gripper.temperature_c < 55
    gripper.temperature_c = 58
    bench.run(0.5)
    assert gripper.load == pytest.approx(-0.15)
    assert bench.reasons == ""


def test_the_socket_wants_its_own_token_and_origin_and_drops_a_huge_message(sim, tmp_path):
    served = Served(tmp_path)
    try:
        path = f"/arm?token={served.token('arm')}"
        for refused, origin in [
            ("/arm", None),
            (f"/arm?token={served.token('console')}", None),
            (path, "http://a.example"),
        ]:
            with pytest.raises(InvalidStatus), served.connect(refused, origin=origin):
                pass
        with served.connect(path) as client:
            client.send("{}")
            assert json.loads(client.recv())["code"] == "no_arm"

        served.console.arm.offer(sim)
        with served.connect(
            "/arm", additional_headers={"Authorization": f"Bearer {served.token('arm')}"}
        ) as client:
            client.send('{"joints_deg": {"shoulder_pan": 5}}')
            assert {"ok", "joints_deg", "sent_deg"} <= json.loads(client.recv()).keys()
            assert sim.status.mode is ArmMode.CLIENT
            client.send(" " * 5000)
            with pytest.raises(ConnectionClosed, match="2048 bytes"):
                client.recv()
        wait_until(lambda: sim.status.mode is ArmMode.HOLDING)
    finally:
        served.close()


def test_a_flood_ends_its_connection_and_frees_the_arm_for_another(sim, tmp_path, monkeypatch):
    monkeypatch.setattr(arm_socket, "LIMITS", replace(arm_socket.LIMITS, per_s=5))  # for a slow machine
    served, goal = Served(tmp_path), '{"joints_deg": {"shoulder_pan": 5}}'
    try:
        served.console.arm.offer(sim)
        path = f"/arm?token={served.token('arm')}"
        with served.connect(path) as flooder, pytest.raises(ConnectionClosed, match="messages a second"):
            for _ in range(200):
                flooder.send(goal)
            for _ in range(200):
                flooder.recv(timeout=30)
        wait_until(lambda: sim.status.mode is ArmMode.HOLDING)
        with served.connect(path) as client:
            client.send(goal)
            assert json.loads(client.recv())["goal_deg"]["shoulder_pan"] == 5
    finally:
        served.close()
