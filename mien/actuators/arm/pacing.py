"""Runs a motion loop in real time."""

import math
import time
from collections.abc import Iterator
from itertools import count, islice

import numpy as np

from mien.actuators.arm.cues import GoTo
from mien.actuators.arm.loop import MotionLoop
from mien.config.sections.arm import ArmSettings
from mien.safety.gate import TICK_S
from mien.safety.kinematics import Pose
from mien.signals import ArmAction, ArmCommand, ArmProgress, ArmReason, ArmStage, MienError

MAX_CATCH_UP_S = 0.002
LONGEST_TRAVEL_MM = 3000
ARRIVED_DEG = 0.3


def ticks() -> Iterator[None]:
    """Yields at 50 Hz. A late tick delays the rest, since catching up would mean speeding."""
    due_s = time.perf_counter()
    while True:
        yield
        due_s += TICK_S
        time.sleep(max(0.0, due_s - time.perf_counter()))
        due_s = max(due_s, time.perf_counter() - MAX_CATCH_UP_S)


def paced(loop: MotionLoop) -> Iterator[object]:
    """A simulated arm need not wait for the clock."""
    return count() if loop.rig.simulated else ticks()


def travel_limit_s(settings: ArmSettings) -> float:
    return LONGEST_TRAVEL_MM / settings.tip_speed_mm_s


def travel(loop: MotionLoop, pose: Pose, now_s: float = 0.0) -> bool:
    """Move slowly to a pose, and say whether the goal got there before a halt or the time limit."""
    pose = loop.workspace.clip(pose)
    loop.paused = False  # at the end of a run, nothing else would end a pause
    loop.take(GoTo(tuple(pose.tolist())))
    for _ in islice(ticks(), round(travel_limit_s(loop.rig.settings) / TICK_S)):
        loop.tick(now_s)
        if loop.halted:
            return False
        if loop.driving and np.abs(loop.goal - pose).max() < ARRIVED_DEG:
            return True
    return False


def carry_out(
    loop: MotionLoop, command: ArmCommand, limit_s: float = math.inf
) -> Iterator[ArmProgress | None]:
    """Yields in each tick, with any report, until the command has ended. MienError unless it finished."""
    loop.paused = False
    loop.take(command)
    for tick, _ in enumerate(paced(loop)):
        loop.tick(command.at_s)
        reports = [report for report in loop.work.take_progress() if report.id == command.id]
        for report in reports:
            if report.reason:
                raise MienError(report.detail)
            yield report
            if report.stage is ArmStage.FINISHED:
                return
        if tick * TICK_S > limit_s:
            raise MienError("it ran out of time")
        yield None


def park(loop: MotionLoop, now_s: float = 0.0) -> None:
    """Lie down, and let go. An arm that cannot lie down keeps holding, since it would fall."""
    try:
        loop.work.give_up(ArmReason.CANCELLED)
        for _ in carry_out(loop, ArmCommand(now_s, -1, ArmAction.PARK), travel_limit_s(loop.rig.settings)):
            pass
        loop.driver.release()
    except MienError as error:
        raise MienError(f"the arm was not parked: {error}. Support it before you cut its power") from None
