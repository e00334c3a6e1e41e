"""Opens the arm: in a process of its own, or inline for a virtual clock."""

import math
from pathlib import Path

from mien.actuators.arm.base import Arm, ArmNews
from mien.actuators.arm.cues import Cue
from mien.actuators.arm.link import Snapshot
from mien.actuators.arm.loop import MotionLoop
from mien.actuators.arm.rig import Rig, load_rig
from mien.actuators.arm.spawned import SpawnedArm
from mien.config.sections.arm import ArmSettings
from mien.safety.gate import TICK_S
from mien.safety.latch import Latch
from mien.signals import ArmReport, MienError

MAX_CATCH_UP_TICKS = 100


def open_arm(settings: ArmSettings, state_folder: Path, *, seed: int, inline: bool) -> Arm | None:
    """`inline` runs the motion loop inside `poll`, for a virtual clock; otherwise it has its own process."""
    if settings.device == "none":
        return None
    rig = load_rig(settings)
    if not inline:
        return SpawnedArm(rig, state_folder, seed)
    if not rig.simulated:
        raise MienError(
            f"{settings.device}: a real arm moves in real time only; drop --fast, or use --arm sim"
        )
    return InlineArm(rig, state_folder, seed)


class InlineArm(Arm):
    def __init__(self, rig: Rig, state_folder: Path, seed: int) -> None:
        super().__init__(rig)
        self._loop = MotionLoop(rig, rig.open_driver(rig.home), Latch(state_folder), seed)
        self._loop.tick(0.0)
        self._ticks = 0

    def take(self, cue: Cue) -> None:
        self._loop.take(cue)

    def latest(self) -> Snapshot:
        snapshot = self._loop.snapshot(self._ticks * TICK_S)
        self._note(snapshot)
        return snapshot

    def poll(self, now_s: float) -> list[ArmNews]:
        due = math.floor(now_s / TICK_S + 1e-6)
        if due - self._ticks > MAX_CATCH_UP_TICKS:
            self._ticks = due - MAX_CATCH_UP_TICKS
            self._loop.animator.drop_gestures()
        while self._ticks < due:
            self._ticks += 1
            self._loop.tick(self._ticks * TICK_S)
        return [ArmReport(now_s, self.latest().joints_deg), *self._take_news(now_s)]

    def close(self) -> None:
        """A simulated arm needs no parking."""
