"""Moves the arm along planned paths. Each move is a generator, which steps the gate once in each tick."""

import numpy as np

from mien.actuators.arm.paths import NoWayError, Result, Ticking, inset, route
from mien.actuators.arm.rig import Rig
from mien.safety.gate import TICK_S, Gate, Workspace
from mien.safety.kinematics import Floats, Pose

RESUME_TICKS = 25  # to regain the path's pace, after the gate or a pause has held the arm up
BRAKING_TICKS = 30  # the furthest along its path that a braking arm can get
ON_PATH_DEG = 0.03
STUCK_TICKS = 150
PARKED_SHARES = (1.0, 0.97, 0.94, 0.9, 0.85)  # of the way from home, where a wide clearance forbids the last


class Mover:
    def __init__(self, rig: Rig, workspace: Workspace, gate: Gate) -> None:
        self._workspace, self._gate = workspace, gate
        self.home = inset(workspace, rig.home)
        self._folded = inset(workspace, rig.model.skeleton.pose(rig.model.parked))
        self._drawn_in = inset(workspace, rig.home - rig.model.skeleton.pose(rig.model.reach) * 0.7)

    def parked(self) -> Pose:
        poses = [self.home + share * (self._folded - self.home) for share in PARKED_SHARES]
        for pose in poses:
            if self._workspace.clearances_mm(pose[None]).min() >= 1:
                return pose
        raise NoWayError(self._workspace.obstacle_at(poses[0][None]) or "the table")

    def wait(self, seconds: float) -> Ticking[None]:
        for _ in range(round(seconds / TICK_S)):
            self._gate.brake()
            yield

    def planning(self, plan: Ticking[Result]) -> Ticking[Result]:
        """The arm comes to rest meanwhile."""
        while True:
            try:
                next(plan)
            except StopIteration as done:
                return done.value  # type: ignore[no-any-return]
            yield from self.wait(TICK_S)

    def way_to(self, pose: Pose) -> Ticking[Floats]:
        while not self._gate.at_rest:
            yield from self.wait(TICK_S)
        yield from self.wait(TICK_S)
        tucks = (self.home, self._drawn_in)
        return (yield from self.planning(route(self._workspace, self._gate.pose, pose, tucks)))

    def along(self, path: Floats) -> Ticking[None]:
        """Through the path's very poses. If it is held up, it finds the path again and goes on from there."""
        gate, last = self._gate, len(path) - 1
        at, pace, furthest, stuck_ticks = 0.0, 1.0, 0, 0
        while at < last:
            at = min(at + pace, last)
            pace, before = min(pace + 1 / RESUME_TICKS, 1.0), min(int(at), last - 1)
            goal = path[before] + (at - before) * (path[before + 1] - path[before])
            taken = gate.step_exactly(goal)
            refusal, reached = gate.refusal, gate.pose
            yield
            stuck_ticks, furthest = (0, before) if before > furthest else (stuck_ticks + 1, furthest)
            if taken and gate.pose is reached:
                continue
            while not gate.at_rest:
                yield from self.wait(TICK_S)
            index = before + int(np.abs(path[before:][:BRAKING_TICKS] - gate.pose).max(axis=1).argmin())
            while stuck_ticks < STUCK_TICKS and np.abs(path[index] - gate.pose).max() > ON_PATH_DEG:
                gate.step(path[index])
                stuck_ticks, refusal = stuck_ticks + 1, gate.refusal or refusal
                yield
            if stuck_ticks >= STUCK_TICKS:
                raise NoWayError(refusal or "its limits")
            at, pace = float(index), 1 / RESUME_TICKS
