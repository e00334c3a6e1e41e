"""Answers the clients of `/arm`, and lends the arm to one of them at a time.

The checks here only make the answers true. The motion process decides for itself, at the gate.
"""

from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from mien.actuators.arm.base import Arm
from mien.actuators.arm.cues import ClientGoal, ClientGone
from mien.actuators.arm.following import LAPSE_S, QUIET_S
from mien.actuators.arm.link import Snapshot
from mien.safety.gate import Workspace
from mien.safety.kinematics import Floats, Pose
from mien.signals import ArmMode

Answer = dict[str, Any]

CLAMP_DEG = 15.0  # a goal that lies deeper in an obstacle is ignored
SLIGHT_DEG = 1.1  # the gate stays a degree short of the end stops, where a folded arm rests
BARRED = -1


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)

    joints_deg: dict[str, Annotated[float, Field(ge=-1e6, le=1e6)]] | None = None
    describe: bool = False
    take: bool = False
    release: bool = False


class _NotTakenError(Exception):
    """With the answer's `code` and `error`."""


@dataclass(slots=True, eq=False)
class ArmClient:
    halts: int | None = None  # as counted when it asked for the arm, which its first goal does
    goal: Pose | None = None
    heard_at_s: float = 0.0


class ArmClients:
    def __init__(self, arm: Arm) -> None:
        self._arm = arm
        self._skeleton = arm.rig.model.skeleton
        self._holder: ArmClient | None = None
        self._ranges_deg: Floats | None = None
        self._workspace = Workspace(self._skeleton, arm.rig.settings)

    def answer(self, client: ArmClient, message: str | bytes, now_s: float) -> Answer:
        seen = self._arm.latest()
        if self._ranges_deg is None and seen.ranges_deg:
            self._ranges_deg = np.array(seen.ranges_deg)
            self._workspace = Workspace(self._skeleton, self._arm.rig.settings, self._ranges_deg)
        gripping = bool(seen.status and seen.status.gripping)
        answer = {"ok": True, "joints_deg": seen.joints_deg, "sent_deg": seen.sent_deg, "gripping": gripping}
        try:
            request = self._parse(message)
            if request.describe:
                answer |= self._description()
            if request.take or request.joints_deg:
                self._lend(client, seen, now_s, asks=request.take)
                answer |= self._follow(client, request.joints_deg or {}, seen)
            if request.release:
                self.let_go(client)
        except _NotTakenError as refusal:
            answer |= _trouble(*refusal.args)
        return answer

    def let_go(self, client: ArmClient) -> None:
        if self._holder is client:
            self._holder = None
            self._arm.take(ClientGone())

    def _parse(self, message: str | bytes) -> _Request:
        try:
            request = _Request.model_validate_json(message)
        except ValidationError as errors:
            first = errors.errors()[0]
            place = ".".join(map(str, first["loc"])) or "the message"
            raise _NotTakenError("bad_message", f"{place}: {first['msg']}") from None
        if unknown := set(request.joints_deg or ()).difference(self._skeleton.names):
            known = ", ".join(self._skeleton.names)
            raise _NotTakenError("bad_message", f"there is no joint {min(unknown)!r}; there are {known}")
        return request

    def _description(self) -> Answer:
        ranges_deg = np.array([joint.range_deg for joint in self._skeleton.joints], dtype=float)
        if self._ranges_deg is not None:
            ranges_deg = self._ranges_deg + np.array([-1, 1]) * self._arm.rig.model.end_stop_margin_deg
        limits_deg = np.column_stack([self._workspace.low_deg, self._workspace.high_deg])
        return {"ranges_deg": self._named(ranges_deg), "limits_deg": self._named(limits_deg)}

    def _lend(self, client: ArmClient, seen: Snapshot, now_s: float, *, asks: bool) -> None:
        if seen.halted:
            client.halts = BARRED
            raise _NotTakenError("stopped", "the breaker is tripped")
        if not asks and client.halts not in (None, seen.halts):
            raise _NotTakenError("must_ask", 'the arm was stopped; ask for it again with {"take": true}')
        holder = self._holder
        if (
            holder
            and holder is not client
            and holder.halts == seen.halts
            and now_s - holder.heard_at_s < LAPSE_S
        ):
            raise _NotTakenError("busy", "another client has the arm")
        if seen.status and seen.status.mode in (ArmMode.BUSY, ArmMode.LIMP):
            raise _NotTakenError("busy", "the arm is busy with an action of Mien's own")
        if not seen.ready or not seen.sent_deg:
            raise _NotTakenError("not_ready", seen.problem or "the arm is not ready yet")
        if holder is not client or client.halts != seen.halts or now_s - client.heard_at_s > QUIET_S:
            client.goal = None
        self._holder, client.halts, client.heard_at_s = client, seen.halts, now_s

    def _follow(self, client: ArmClient, joints_deg: dict[str, float], seen: Snapshot) -> Answer:
        workspace, news = self._workspace, {}
        if joints_deg:
            kept_deg = seen.sent_deg if client.goal is None else self._named(client.goal)
            wanted = self._skeleton.pose(kept_deg | joints_deg)
            inside = workspace.clip(wanted)
            goal = workspace.nearest(inside, CLAMP_DEG)
            obstacle = (
                None if goal is not None and (goal == inside).all() else workspace.obstacle_at(inside[None])
            )
            beyond = [name for name, off in self._named(abs(wanted - inside)).items() if off > SLIGHT_DEG]
            if goal is None:
                news = _trouble(
                    "obstacle", f"the goal is ignored: it would touch {obstacle or 'an obstacle'}"
                )
            else:
                client.goal, news = goal, {"goal_deg": self._named(goal)}
                if obstacle:
                    news |= _trouble("clamped", f"the goal was moved clear of {obstacle}")
                elif beyond := [name for name in beyond if name in joints_deg]:
                    news |= _trouble("clamped", f"{' and '.join(beyond)} stopped at the joint's limit")
                elif seen.held_back_by:
                    news |= _trouble("clamped", f"the arm is held back by {seen.held_back_by}")
        self._arm.take(ClientGoal(None if client.goal is None else tuple(client.goal.tolist()), seen.halts))
        return news

    def _named(self, by_joint: Floats) -> dict[str, Any]:
        return dict(zip(self._skeleton.names, by_joint.tolist(), strict=True))


def _trouble(code: str, error: str) -> Answer:
    return {"ok": False, "code": code, "error": error}
