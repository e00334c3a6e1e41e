"""What the arm's tests share."""

import json
import time

import numpy as np

from mien.actuators.arm.base import Arm
from mien.actuators.arm.clients import ArmClient, ArmClients
from mien.actuators.arm.cues import Bearing
from mien.actuators.arm.loop import MotionLoop
from mien.actuators.arm.rig import load_rig
from mien.actuators.arm.so101 import SKELETON
from mien.config.sections.arm import ArmSettings
from mien.safety.gate import TICK_S
from mien.safety.latch import Latch
from mien.signals import Affect, ArmCommand, ArmProgress, ArmStage, Gesture

GESTURES = ("nod", "shake", "wave", "perk_up", "droop", "shrug", "recoil")


class Bench(Arm):
    """A motion loop on a virtual clock, driving a stepped servo bus or the simulated arm."""

    def __init__(self, folder, bus=None, seed=0, **settings):
        where = {"device": str(bus.port), "calibration": str(bus.calibration)} if bus else {"device": "sim"}
        rig = load_rig(ArmSettings(**{**where, **settings}))
        self.bus, self.latch, self.now_s = bus, Latch(folder), 0.0
        self.loop = MotionLoop(rig, rig.open_driver(rig.home), self.latch, seed)
        super().__init__(rig)
        self.clients, self.client = ArmClients(self), ArmClient()
        self.goals, self._reports, self._asked = [], [], 0

    def take(self, cue):
        self.loop.take(cue)

    def latest(self):
        snapshot = self.loop.snapshot(self.now_s)
        self._reports += snapshot.progress
        return snapshot

    def poll(self, now_s):
        raise NotImplementedError

    def close(self):
        self.loop.driver.close()

    @property
    def status(self):
        return self.latest().status

    def tell(self, client=None, **message):
        """As a client of /arm."""
        return self.clients.answer(client or self.client, json.dumps(message), self.now_s)

    def send(self, pose_deg, client=None):
        return self.tell(client, joints_deg=dict(zip(SKELETON.names, map(float, pose_deg), strict=True)))

    def ask(self, action, name="", kind=None):
        self._asked += 1
        self.take(ArmCommand(self.now_s, self._asked, action, name, kind))
        return self._asked

    def reports(self, number) -> list[ArmProgress]:
        self.latest()
        return [report for report in self._reports if report.id == number]

    def outcome(self, number):
        """Runs until that command has ended."""
        limit_s = self.now_s + 120
        while all(report.stage is ArmStage.BEGAN for report in self.reports(number)):
            assert self.now_s < limit_s, "it never ended"
            self.run(TICK_S)
        return self.reports(number)[-1]

    def do(self, action, name="", kind=None):
        return self.outcome(self.ask(action, name, kind))

    def run(self, seconds):
        """The goals, tick by tick."""
        goals = []
        for _ in range(round(seconds / TICK_S)):
            self.now_s += TICK_S
            polls = self.bus and self.bus.log.polls
            self.loop.tick(self.now_s)
            if self.bus:
                self.bus.await_replies(polls)
            goals.append(self.loop.goal)
        self.goals += goals
        return np.array(goals)

    def feel(self, valence=0.0, arousal=0.2, dominance=0.4, critical_task=False):
        self.loop.take(Bearing(Affect(valence, arousal, dominance), critical_task))

    def cue(self, gesture):
        self.loop.take(Gesture(self.now_s, gesture))

    def play(self, gesture):
        self.cue(gesture)
        goals = [self.run(TICK_S)]
        while not self.loop.animator.at_ease and not self.loop.halted:
            goals.append(self.run(TICK_S))
        return np.vstack(goals)

    @property
    def reasons(self):
        return "; ".join(trip.detail for trip in self.latch.read())


def tips_mm(poses):
    return SKELETON.centres_mm(np.atleast_2d(poses))[:, -1]


def tip_speeds_mm_s(poses):
    return np.linalg.norm(np.diff(tips_mm(poses), axis=0), axis=1) / TICK_S


def wait_until(condition, limit_s=60):
    deadline_s = time.monotonic() + limit_s
    while not (result := condition()):
        assert time.monotonic() < deadline_s, "waited in vain"
        time.sleep(0.01)
    return result
