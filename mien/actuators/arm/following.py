"""Follows a client's stream of goals, as fast as the gate allows."""

from collections import deque

import numpy as np

from mien.safety.gate import TICK_S, Gate, Workspace
from mien.safety.kinematics import Pose

QUIET_S = 0.5  # without a goal, the arm brakes and holds
LAPSE_S = 10.0  # and after this long the client no longer has it
SLIDE_DEG, SLIDE_TICKS = 4.0, 8
HELD_BACK_TICKS = 5
LEAD_TICKS, MOST_LEAD_DEG = 6, 4.0
LEAD_SHARE = 0.35  # more would overshoot where a stream stops short


class Follower:
    def __init__(self, workspace: Workspace, gate: Gate) -> None:
        self._workspace, self._gate = workspace, gate
        self._goal: Pose | None = None
        self._past: deque[Pose] = deque(maxlen=2 * LEAD_TICKS + 1)  # the goal in each tick
        self.quiet_s = 0.0
        self._sliding_ticks = self._hindered_ticks = 0
        self._hindrance: str | None = None

    @property
    def held_back_by(self) -> str | None:
        return self._hindrance if self._hindered_ticks >= HELD_BACK_TICKS else None

    def aim(self, goal: Pose | None) -> None:
        self._goal, self.quiet_s = goal, 0.0

    def step(self) -> None:
        gate, goal = self._gate, self._goal
        if goal is None or self.quiet_s > QUIET_S:
            self._hindered_ticks = 0
            self._past.clear()
            gate.brake()
            return
        self._past.append(goal)
        gate.step(self._slide_toward(goal) if self._sliding_ticks else goal + self._lead_deg())
        if gate.refusal in self._workspace.obstacles:
            self._hindrance, self._hindered_ticks = (
                gate.refusal,
                min(self._hindered_ticks + 2, 2 * HELD_BACK_TICKS),
            )
            # A keep-out box stops the arm: what it guards is not to be skirted.
            self._sliding_ticks = SLIDE_TICKS if gate.refusal in self._workspace.obstacles[:2] else 0
        else:
            self._hindered_ticks = max(self._hindered_ticks - 1, 0)

    def wait(self) -> None:
        """Count a tick, whether or not the arm may move in it."""
        self.quiet_s += TICK_S

    def _lead_deg(self) -> Pose:
        """The gate lags, so it is aimed ahead of a goal that moves steadily. A jump gets no lead."""
        middle = self._past[len(self._past) // 2]
        earlier_deg, later_deg = middle - self._past[0], self._past[-1] - middle
        steady_deg = np.median([earlier_deg, later_deg, np.zeros_like(middle)], axis=0)
        return np.asarray(np.clip(LEAD_SHARE * steady_deg, -MOST_LEAD_DEG, MOST_LEAD_DEG))

    def _slide_toward(self, goal: Pose) -> Pose:
        """An arm that lags its goal cuts corners, through the table or itself. It goes along them instead."""
        way_deg = goal - self._gate.pose
        ahead = self._gate.pose + way_deg / max(1.0, float(np.abs(way_deg).max()) / SLIDE_DEG)
        clear = self._workspace.nearest(ahead, 3 * SLIDE_DEG, room_mm=2.0)
        if clear is None or (clear == ahead).all():
            self._sliding_ticks -= 1
        return goal if clear is None else clear
