"""The part of the LeRobot plugin that needs no LeRobot, against Mien's own `/arm` and a simulated arm."""

import socket

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lerobot_robot_mien.link import ArmLink, MienArmError, read_token
from lerobot_robot_mien.units import JOINTS, KEYS, Units

from mien.actuators.arm.arm import open_arm
from mien.config.folders import default_state_folder
from mien.config.sections.arm import ArmSettings
from mien.safety.latch import Latch
from mien.signals import Reset, Trip, TripCause
from tests.console.serving import Served

RANGES_DEG = dict.fromkeys(JOINTS, (-90.0, 90.0)) | {"gripper": (-10.0, 100.0)}


class Running(Served):
    """The arm's time passes only when the test says."""

    def __init__(self, folder):
        super().__init__(folder)
        self.arm, self.arm_s = open_arm(ArmSettings(device="sim"), folder, seed=0, inline=True), 0.0
        self.call(self.console.arm.offer, self.arm)

    def wait(self, seconds):
        self.arm_s += seconds
        self.call(self.arm.poll, self.arm_s)

    def link(self, token=None):
        return ArmLink("127.0.0.1", self.port, token or read_token(self.folder), use_degrees=True)


@pytest.fixture
def mien(tmp_path):
    running = Running(tmp_path)
    running.wait(0.2)
    yield running
    running.close()


def code_of(action):
    with pytest.raises(MienArmError) as raised:
        action()
    return raised.value.code


def test_the_gripper_is_a_percentage_and_the_rest_is_in_degrees_or_shares_of_the_range():
    pose = dict.fromkeys(JOINTS, 45.0)
    in_degrees, in_shares = (Units(RANGES_DEG, use).positions(pose) for use in (True, False))

    assert (in_degrees["elbow_flex.pos"], in_degrees["gripper.pos"]) == (45, 50)
    assert (in_shares["elbow_flex.pos"], in_shares["gripper.pos"]) == (50, 50)
    assert Units(RANGES_DEG, False).degrees({"gripper.pos": 130, "x.vel": 1}) == {"gripper": 100}


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.fixed_dictionaries(dict.fromkeys(KEYS, st.floats(0, 100))), st.booleans())
def test_positions_come_back_as_they_went(action, use_degrees):
    units = Units(RANGES_DEG, use_degrees)

    assert units.positions(units.degrees(action)) == pytest.approx(action, abs=1e-9)


@pytest.mark.parametrize("action", [{"knee.pos": 1}, {"gripper.pos": float("nan")}])
def test_a_bad_action_is_named(action):
    with pytest.raises(ValueError, match=next(iter(action))):
        Units(RANGES_DEG, True).degrees(action)


def test_goals_are_followed_and_the_one_that_stands_is_returned(mien):
    link = mien.link()
    for _ in range(8):
        sent = link.send({"shoulder_pan.pos": 20, "gripper.pos": 50})
        mien.wait(0.25)

    assert (sent["shoulder_pan.pos"], sent["gripper.pos"]) == pytest.approx((20, 50))
    assert link.read() == pytest.approx(sent, abs=0.5)
    clamped = link.send({"shoulder_pan.pos": 500})
    assert 100 < clamped["shoulder_pan.pos"] <= 110
    assert link.send({"shoulder_lift.pos": 95, "elbow_flex.pos": 0}) == clamped  # deep in the table
    link.close()


def test_a_stop_is_an_error_and_a_reset_does_not_end_it(mien):
    link, goal = mien.link(), {"shoulder_pan.pos": 20}
    link.send(goal)
    mien.call(mien.arm.take, Trip(0.0, TripCause.STOP, "a test"))
    mien.wait(0.5)
    assert code_of(lambda: link.send(goal)) == code_of(mien.link) == "stopped"

    Latch(mien.folder).reset("operator")
    mien.call(mien.arm.take, Reset(0.0))
    mien.wait(0.5)
    assert code_of(lambda: link.send(goal)) == "must_ask"
    link.close()


def test_each_other_failure_has_its_own_error(mien, tmp_path):
    link = mien.link()
    assert code_of(mien.link) == "busy"
    assert code_of(lambda: mien.link("not-the-token")) == "token"
    assert code_of(lambda: read_token(tmp_path / "elsewhere")) == "token"
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        assert code_of(lambda: ArmLink(*unheard.getsockname(), "x", use_degrees=True)) == "unreachable"

    mien.close()
    assert code_of(link.read) == "lost"


def test_the_token_is_found_where_mien_keeps_it(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    default_state_folder().mkdir()
    (default_state_folder() / "arm.token").write_text("abc\n")

    assert read_token(None) == "abc"
