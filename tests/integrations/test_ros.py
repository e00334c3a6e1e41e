"""Real rclpy, on two hosts of our own: network namespaces joined by one cable that can be cut."""

import json
import os
import subprocess
import sysconfig
import threading
import time
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pytest

from mien.recording.reader import open_recording
from mien.signals import FaceReading, HeartReading
from tests.namespaces import ip, two_hosts
from tests.support import refusal

PROJECT = Path(__file__).parents[2]
ROS_PYTHON = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "mien-ros/bin/python"
QUIET = ("--mic", "none", "--speaker", "none", "--llm", "none", "--profile", "small", "--port", 0, "--json")
# Both hosts share /dev/shm, so DDS must be kept to the network, or a cut cable would go unnoticed.
ROS_ENVIRONMENT = {"FASTDDS_BUILTIN_TRANSPORTS": "UDPv4", "ROS_AUTOMATIC_DISCOVERY_RANGE": "SUBNET"}


class Program:
    def __init__(self, cleanup, host, arguments, environment):
        command = ["ip", "netns", "exec", host, ROS_PYTHON, *map(str, arguments)]
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment
        )
        cleanup.callback(self.process.wait)
        cleanup.callback(self.process.terminate)
        self.lines = []
        threading.Thread(
            target=lambda: self.lines.extend(map(json.loads, self.process.stdout)), daemon=True
        ).start()

    def wait_for(self, test, since=0):
        deadline_s = time.monotonic() + 120
        while not (found := [line for line in self.lines[since:] if test(line)]):
            assert self.process.poll() is None and time.monotonic() < deadline_s, self.lines[-5:]
            time.sleep(0.05)
        return found[0]

    def hears(self, topic, test=lambda _: True):
        return self.wait_for(lambda line: line["topic"] == topic and test(line["value"]))["value"]

    def heard(self, topic):
        return [line["value"] for line in self.lines if line["topic"] == topic]

    def publish(self, topic, **fields):
        print(json.dumps([topic, fields]), file=self.process.stdin, flush=True)


class Lab:
    def __init__(self, cleanup, folder):
        self._cleanup, self._folder = cleanup, folder
        self.mind_host, self.far_host = two_hosts(cleanup)
        path = os.pathsep.join([str(PROJECT), sysconfig.get_path("purelib")])
        self._environment = os.environ | ROS_ENVIRONMENT | {"PYTHONPATH": path, "ROS_HOME": str(folder)}

    def start(self, host, *arguments):
        return Program(self._cleanup, host, arguments, self._environment)

    def mien(self, namespace, *flags):
        own = ("--ros", "--ros-namespace", namespace, "--state", self._folder / namespace)
        return self.start(self.mind_host, "-m", "mien", "run", *QUIET, *own, *flags)

    def peer(self):
        return self.start(self.far_host, Path(__file__).with_name("ros_peer.py"))

    def cable(self, state):
        ip(f"-n {self.far_host} link set cable {state}")


@pytest.fixture
def lab(tmp_path):
    if not ROS_PYTHON.exists():
        pytest.skip("needs the rclpy environment that .ci/run makes")
    with ExitStack() as cleanup:
        yield Lab(cleanup, tmp_path)


def test_two_robots_share_a_network_and_a_cut_cable_holds_the_arm_behind_it(lab):
    peer = lab.peer()
    peer_arm, own_arm = lab.mien("a", "--arm", "ros"), lab.mien("b", "--arm", "sim")
    goals_topic = "/a/arm_controller/joint_trajectory"
    first_goal = peer.hears(goals_topic)
    assert len(peer.hears("/b/joint_states")) == 6

    peer.publish("event", data="no_such_event")
    peer.publish("image", height=2, width=2, step=6, encoding="rgb8", data=[0] * 5)
    peer.publish("event", data="task_failed")
    peer.hears("/b/mien/affect", lambda valence: valence < -0.03)
    peer.publish("text", data="Thank you")
    assert peer.hears("/b/mien/transcript") == "Thank you"
    assert peer.hears("/b/mien/reply")
    peer.publish("stop")
    peer.hears("/b/mien/breaker", bool)
    peer.hears("/b/diagnostics", lambda reason: "ROS" in reason)
    own_arm.wait_for(lambda line: line.get("breaker") == "tripped")
    assert not peer.heard("/a/mien/transcript")
    assert not any(peer.heard("/a/mien/breaker"))

    peer.hears(goals_topic, lambda goal: goal != first_goal)
    lab.cable("down")
    tripped = peer_arm.wait_for(lambda line: line.get("breaker") == "tripped")
    peer_arm.wait_for(lambda line: line["t"] > tripped["t"] + 0.5)
    goals = peer.heard(goals_topic)
    lab.cable("up")
    peer_arm.wait_for(lambda line: line["t"] > tripped["t"] + 2 and line.get("joints_deg"))
    peer.hears("/a/mien/breaker", bool)

    assert peer.heard(goals_topic) == goals
    assert np.degrees(np.abs(np.diff(goals, axis=0)).max()) < 5


def test_senses_on_one_host_feed_a_mind_on_another_until_the_cable_is_cut(lab, data, tmp_path):
    mind = lab.mien("a", "--arm", "sim", "--record", tmp_path / "mind.mcap")
    senses = (
        *("--mic", data / "speech/english/1688-142285-0002.flac"),
        *("--camera", min((data / "face/portraits/smiling").iterdir())),
        *("--ecg", data / "ecg/mitdb/101.hea"),
    )
    lab.start(lab.far_host, "-m", "mien", "relay", "--ros-namespace", "a", *senses)

    turn = mind.wait_for(lambda line: line.get("heard"))
    assert mind.wait_for(lambda line: line["t"] > turn["t"] + 3)["breaker"] == "ok"
    lab.cable("down")
    tripped = mind.wait_for(lambda line: line.get("breaker") == "tripped")
    held = [
        mind.wait_for(lambda line, s=s: line["t"] > tripped["t"] + s and "joints_deg" in line) for s in (1, 2)
    ]

    signals = [entry.signal for entry in open_recording(tmp_path / "mind.mcap")[1]]
    assert "so silly" in turn["heard"]
    assert any(isinstance(signal, FaceReading) and signal.present for signal in signals)
    assert any(isinstance(signal, HeartReading) and 55 < (signal.rate_bpm or 0) < 85 for signal in signals)
    assert "link" in tripped["reason"]
    assert held[0]["joints_deg"] == held[1]["joints_deg"]


def test_without_ros_the_flag_says_what_to_do():
    assert "setup.bash" in refusal("run", *QUIET, "--ros")
