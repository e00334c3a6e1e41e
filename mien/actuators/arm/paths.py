"""Plans paths that the gate will let through: poses, one for each tick.

Planning shares the motion loop's thread, so what takes long is a generator, and yields once in each tick.
"""

from collections.abc import Generator, Sequence
from itertools import pairwise
from typing import TypeVar

import numpy as np

from mien.safety.gate import ESCAPE_SLACK_MM, TICK_S, Workspace
from mien.safety.kinematics import Floats, Pose, longest_steps_mm

Result = TypeVar("Result")
Ticking = Generator[None, None, Result]

CHECKED_PER_TICK, MEASURED_PER_TICK = 32, 500
SPEED_SHARE, ACCELERATION_SHARE = (
    0.85,
    0.35,
)  # of the gate's limits; turning and speeding up each get the latter
TRAVEL_SHARE = 0.5  # of the limits of speed, on the way to or from a posture
SMOOTHING_TICKS = 2.0
INSET_DEG = 0.2  # from the joints' limits
ROOM_MM, LEAST_ROOM_MM = 2.0, 0.2
MEND_DEG = 8.0  # a taught path may be moved this far, where it lies on the table or on the arm itself
MEND_EVERY, MENDINGS = 4, 4
ESCAPE_DEG = 30.0


class NoWayError(Exception):
    """Its message names the obstacle."""


def inset(workspace: Workspace, poses: Floats) -> Floats:
    return np.clip(poses, workspace.low_deg + INSET_DEG, workspace.high_deg - INSET_DEG)


def smoothed(path: Floats, ticks: float = SMOOTHING_TICKS) -> Floats:
    """It begins and ends at rest where the path does, and so is a little longer."""
    reach = round(3 * ticks)
    weights = np.exp(-0.5 * (np.arange(-reach, reach + 1) / ticks) ** 2)
    padded = np.pad(path, ((2 * reach, 2 * reach), (0, 0)), mode="edge")
    return np.column_stack([np.convolve(angles, weights / weights.sum(), "valid") for angles in padded.T])


def without_rests(workspace: Workspace, path: Floats) -> Ticking[Floats]:
    """A lesson may begin or end with the arm lying further down than `mended` would lift it."""
    for _ in range(2):
        for start in range(0, len(path), MEND_EVERY):
            yield
            in_a_box = (workspace.clearances_mm(path[start, None])[0, 2:] < 0).any()
            if in_a_box or workspace.nearest(path[start], MEND_DEG / 2, ROOM_MM) is not None:
                path = path[start:]
                break
        path = path[::-1]
    return path


def mended(workspace: Workspace, path: Floats) -> Ticking[Floats]:
    """A hand may rest the arm on the table, where the gate may not. Such stretches are lifted clear."""
    path = shown = inset(workspace, path)
    for attempt in range(MENDINGS + 1):
        clearances_mm = yield from _clearances_mm(workspace, path)
        rooms_mm = clearances_mm.min(axis=1)
        if rooms_mm.min() >= LEAST_ROOM_MM and np.abs(path - shown).max() <= MEND_DEG:
            return path
        obstacle = workspace.obstacles[int(clearances_mm.min(axis=0).argmin())]
        if attempt == MENDINGS or (clearances_mm[:, 2:] < 0).any():
            break
        lifts_deg = np.zeros_like(path)
        for start in range(0, len(path), MEND_EVERY):
            worst = start + int(rooms_mm[start : start + MEND_EVERY].argmin())
            if rooms_mm[worst] < ROOM_MM / 2:
                if (clear := workspace.nearest(path[worst], MEND_DEG, ROOM_MM)) is None:
                    raise NoWayError(workspace.obstacles[int(clearances_mm[worst].argmin())])
                lifts_deg[start : start + MEND_EVERY] = clear - path[worst]
                yield
        lifts_deg = smoothed(lifts_deg)
        path = inset(workspace, path + lifts_deg[(len(lifts_deg) - len(path)) // 2 :][: len(path)])
    raise NoWayError(obstacle)


def route(workspace: Workspace, start: Pose, end: Pose, tucks: Sequence[Pose]) -> Ticking[Floats]:
    """Straight if it can be, and otherwise by turning in one of the `tucks`. It may start in an obstacle."""
    [start_mm] = workspace.clearances_mm(start[None])
    out = workspace.nearest(start, ESCAPE_DEG, ROOM_MM) if start_mm.min() < ROOM_MM / 2 else None
    leaving = [start] if out is None else [start, inset(workspace, out)]
    ways = [[start, end], [*leaving, end]]
    for tuck in tucks:
        turns = np.tile(inset(workspace, tuck), (2, 1))
        turns[:, 0] = inset(workspace, np.array([start, end]))[:, 0]
        if (gripper := workspace.skeleton.gripper) is not None:
            turns[:, gripper] = start[gripper]
        ways.append([*leaving, *turns, end])
    obstacles = []
    for way in ways:
        path = np.vstack([_leg(workspace, *ends) for ends in pairwise(way)])
        clearances_mm = yield from _clearances_mm(workspace, path)
        # As at the gate: it may sink a little while it leaves an obstacle, but never once it is well clear.
        floors_mm = np.minimum(
            np.maximum.accumulate(clearances_mm) - ESCAPE_SLACK_MM + LEAST_ROOM_MM, LEAST_ROOM_MM
        )
        floors_mm[:, start_mm >= 0] = np.minimum(start_mm[start_mm >= 0], LEAST_ROOM_MM) - 1e-6
        lacks_mm = (floors_mm - clearances_mm).max(axis=0)
        if lacks_mm.max() <= 0:
            return (yield from timed(workspace, path, TRAVEL_SHARE))
        obstacles.append(workspace.obstacles[int(lacks_mm.argmax())])
    raise NoWayError(obstacles[0])


def timed(workspace: Workspace, path: Floats, speed_share: float = SPEED_SHARE) -> Ticking[Floats]:
    """The same path at its own pace, but slowed wherever that is too fast."""
    path = np.vstack([path[0], path, path[-1]])
    travels_mm = []
    for start in range(0, len(path) - 1, MEASURED_PER_TICK):
        travels_mm.append(
            longest_steps_mm(workspace.skeleton.centres_mm(path[start:][: MEASURED_PER_TICK + 1]))
        )
        yield
    steps_deg = np.diff(path, axis=0)
    top_changes_deg = ACCELERATION_SHARE * workspace.accelerations_deg_s2 * TICK_S**2
    by_joints = (np.abs(steps_deg) / workspace.speeds_deg_s).max(axis=1)
    haste = (
        np.maximum(by_joints, np.concatenate(travels_mm) / workspace.tip_speed_mm_s) / TICK_S / speed_share
    )
    turning = (np.abs(np.diff(steps_deg, axis=0)) / top_changes_deg).max(axis=1)
    # The square of the rate at which each step is played, which may change only so much from one to the next.
    squares = 1 / np.max([haste**2, np.append(turning, 1), np.append(1, turning)], axis=0, initial=1)
    spent = np.cumsum(np.minimum(2 / (np.abs(steps_deg) / top_changes_deg + 1e-9).max(axis=1), 0.1))
    squares = spent + np.minimum.accumulate(squares - spent)
    squares = np.minimum.accumulate((squares + spent)[::-1])[::-1] - spent
    reached = np.append(0, np.cumsum(1 / np.sqrt(squares)))
    ticks = np.arange(np.ceil(reached[-1]) + 1)
    return smoothed(np.column_stack([np.interp(ticks, reached, angles) for angles in path.T]), ticks=1.0)


def _leg(workspace: Workspace, start: Pose, end: Pose) -> Floats:
    """From rest to rest, in fine enough steps to be checked. `timed` slows it further."""
    seconds = max(0.3, 1.2 * float((np.abs(end - start) / workspace.speeds_deg_s).max()) / TRAVEL_SHARE)
    progress = (1 - np.cos(np.linspace(0, np.pi, round(seconds / TICK_S)))) / 2
    return np.asarray(start + progress[:, None] * (end - start))


def _clearances_mm(workspace: Workspace, path: Floats) -> Ticking[Floats]:
    parts = []
    for start in range(0, len(path), CHECKED_PER_TICK):
        parts.append(workspace.clearances_mm(path[start : start + CHECKED_PER_TICK]))
        yield
    return np.vstack(parts)
