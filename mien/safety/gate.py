"""The motion gate: any target in, one safe step out.

A step is taken only if the arm could brake to rest from it without breaking a rule. Otherwise the arm
follows the braking path that was checked along with the step before, so there is always a safe step.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from mien.config.sections.arm import ArmSettings
from mien.safety.kinematics import Floats, Pose, Skeleton, lengths, longest_steps_mm

TICK_S = 0.02
CRUISE = 0.88  # of each limit of speed; the rest absorbs the servos' rounding and the loop's jitter
KNEE = 0.7  # above this share of a limit, speed is compressed, since a hard ceiling would jerk
RAMP_TICKS = 3  # to reach full acceleration, which limits jerk; braking for safety does not wait
DAMPING = 0.4  # the share of a gap in speed that is closed each tick; more would ring against the ramp
FOLLOW_PER_S = 9.0  # the speed asked for each degree of distance from the target
# An arm at rest lies on the table or on itself. Leaving, it may dip this far below its best clearance.
ESCAPE_SLACK_MM = 3.0
LOOK_CLOSELY_MM = 4.0  # with less room than this, the fine spheres are asked too
BATCH = 8  # poses that the fine spheres take at once
PROBE_DEG, NUDGE_DEG, NUDGES = 0.1, 5.0, 8  # in the search for the nearest allowed pose


class Workspace:
    """The poses that are allowed: within the joints' ranges, and clear of every obstacle."""

    def __init__(
        self,
        skeleton: Skeleton,
        settings: ArmSettings,
        ranges_deg: Floats | None = None,
        free_speed_deg_s: float = math.inf,
    ) -> None:
        self.skeleton = skeleton
        self.tip_speed_mm_s = settings.tip_speed_mm_s
        self.speeds_deg_s = np.minimum(
            [joint.speed_deg_s for joint in skeleton.joints], settings.torque_limit * free_speed_deg_s
        )
        self.accelerations_deg_s2 = np.array([joint.acceleration_deg_s2 for joint in skeleton.joints])
        self.low_deg, self.high_deg = np.array([joint.range_deg for joint in skeleton.joints], dtype=float).T
        if ranges_deg is not None:
            self.low_deg = np.maximum(self.low_deg, ranges_deg[:, 0])
            self.high_deg = np.minimum(self.high_deg, ranges_deg[:, 1])

        self.obstacles = ("the arm itself", "the table", *(box.name for box in settings.keep_out))
        self._table_mm, self._clearance_mm = settings.table_mm, settings.clearance_mm
        self._boxes_mm = [(np.array(box.low_mm), np.array(box.high_mm)) for box in settings.keep_out]
        self._moving = skeleton.links > 1  # the base and the link that swivels on it stay where they are
        self._padded_radii_mm = skeleton.radii_mm[self._moving] + settings.clearance_mm

    def clip(self, poses: Floats) -> Floats:
        return np.minimum(np.maximum(poses, self.low_deg), self.high_deg)

    def clearances_mm(self, poses: Floats, centres_mm: Floats | None = None) -> Floats:
        """(poses, obstacles): at least this much room is left; negative inside an obstacle."""
        if centres_mm is None:
            centres_mm = self.skeleton.centres_mm(poses)
        moving = centres_mm[:, self._moving]
        distances = [moving[..., 2] - self._table_mm]
        for low, high in self._boxes_mm:
            beyond = np.maximum(low - moving, moving - high)
            distances.append(lengths(np.maximum(beyond, 0)) + np.minimum(beyond.max(axis=-1), 0))
        gaps = [(distance - self._padded_radii_mm).min(axis=1) for distance in distances]
        rough_mm = np.column_stack([self.skeleton.self_clearance_mm(centres_mm), *gaps])
        return self._refined(poses, rough_mm)

    def obstacle_at(self, poses: Floats) -> str | None:
        """What one of these poses would touch, if anything."""
        clearances = self.clearances_mm(poses).min(axis=0)
        return self.obstacles[int(clearances.argmin())] if clearances.min() < 0 else None

    def nearest(self, pose: Pose, within_deg: float, room_mm: float = 1.0) -> Pose | None:
        """A pose close by with half this room or more, and the same grip. None if there is none."""
        moved = start = self.clip(pose)
        probes_deg = PROBE_DEG * np.eye(len(pose) + 1, len(pose), k=-1)
        free = np.arange(len(pose)) != self.skeleton.gripper
        for _ in range(NUDGES):
            clearances_mm = self.clearances_mm(moved + probes_deg)
            if clearances_mm[0].min() >= room_mm / 2:
                return moved if np.abs(moved - start).max() <= within_deg else None
            lacks_mm = room_mm - clearances_mm[0]
            slopes = (clearances_mm[1:] - clearances_mm[0]).T[lacks_mm > 0] / PROBE_DEG
            pull = lacks_mm[lacks_mm > 0] @ slopes
            slopes *= free & np.where(pull > 0, moved < self.high_deg, moved > self.low_deg)
            nudge_deg = np.linalg.lstsq(slopes, lacks_mm[lacks_mm > 0], rcond=1e-3)[0]
            moved = self.clip(moved + _within(nudge_deg, np.array(NUDGE_DEG)))
        return None

    def _refined(self, poses: Floats, clearances_mm: Floats) -> Floats:
        """Both sets of spheres enclose the arm, so the larger of their two answers is still safe."""
        fine = self.skeleton.fine
        near_itself, near_table = clearances_mm[:, :2].min(axis=0) < LOOK_CLOSELY_MM
        if fine is None or not (near_itself or near_table):
            return clearances_mm
        centres_mm = fine.centres_mm(self.skeleton.frames(poses))
        heights_mm = (centres_mm[..., 2] - fine.radii_mm)[:, fine.links > 1].min(axis=1)
        for pose in range(0, len(poses) if near_itself else 0, BATCH):
            rough_mm = clearances_mm[pose : pose + BATCH, 0]
            if rough_mm.min() < LOOK_CLOSELY_MM:
                np.maximum(rough_mm, fine.self_clearance_mm(centres_mm[pose : pose + BATCH]), out=rough_mm)
        clearances_mm[:, 1] = np.maximum(
            clearances_mm[:, 1], heights_mm - self._table_mm - self._clearance_mm
        )
        return clearances_mm


class Gate:
    """Steps once a tick. From a pose that already breaks a rule, it only lets the arm out."""

    def __init__(self, workspace: Workspace, start: Pose) -> None:
        self._workspace = workspace
        self._skeleton = workspace.skeleton
        self._top_step_deg = workspace.speeds_deg_s * TICK_S
        self._top_change_deg = workspace.accelerations_deg_s2 * TICK_S**2
        self._top_step_mm = workspace.tip_speed_mm_s * TICK_S
        self.refusal: str | None = None  # what held the last step back
        self.halt_at(start)

    @property
    def at_rest(self) -> bool:
        return bool(np.abs(self._step_deg).max() < 1e-3)

    def halt_at(self, pose: Pose) -> None:
        """Stand still from now on, with no braking, where the arm is known to be."""
        self.pose = pose.copy()
        self._step_deg = self._change_deg = np.zeros_like(pose)
        self._steps_to_rest = 0
        self._surveyed_pose = self.pose
        clearances_mm = self._workspace.clearances_mm(pose[None])[0]
        self._surveyed_room_mm = float(clearances_mm.min())
        self._floors_mm = np.where(clearances_mm < 0, clearances_mm - ESCAPE_SLACK_MM, 0.0)

    def step(self, target: ArrayLike) -> Pose:
        """The next goal on the way to `target`."""
        wanted = np.asarray(target, dtype=float)
        if wanted.shape != self.pose.shape or not np.isfinite(wanted).all():
            return self.brake("a target that is not a pose")
        reachable = self._workspace.clip(wanted)
        step_deg = self._step_toward(reachable)
        steps_to_rest = self._steps_to_rest_from(step_deg)
        if not self._can_stop_safely(step_deg, steps_to_rest):
            return self.brake(self.refusal)
        self.refusal = None if (reachable == wanted).all() else "a joint's limit"
        return self._advance(step_deg, steps_to_rest)

    def step_exactly(self, goal: Pose) -> bool:
        """Make `goal` itself the next goal if that breaks no rule, and otherwise brake."""
        step_deg = goal - self.pose
        step_deg[np.abs(step_deg) < 1e-9] = 0  # or rounding would press a still joint against its limit
        self.refusal = None
        if (np.abs(step_deg - self._step_deg) <= self._top_change_deg).all():
            steps_to_rest = self._steps_to_rest_from(step_deg)
            if self._can_stop_safely(step_deg, steps_to_rest):
                self._advance(step_deg, steps_to_rest)
                return True
        self.brake(self.refusal)
        return False

    def brake(self, refusal: str | None = None) -> Pose:
        """The next goal on the way to rest."""
        self.refusal = refusal
        left = max(self._steps_to_rest - 1, 0)
        return self._advance(self._step_deg * left / (left + 1), left)

    def _steps_to_rest_from(self, step_deg: Pose) -> int:
        return max(1, math.ceil(float((np.abs(step_deg) / self._top_change_deg).max())))

    def _advance(self, step_deg: Pose, steps_to_rest: int) -> Pose:
        self._change_deg = step_deg - self._step_deg
        self._step_deg, self._steps_to_rest = step_deg, steps_to_rest
        self.pose = self.pose + step_deg
        return self.pose

    def _step_toward(self, target: Pose) -> Pose:
        """All joints are slowed alike, to keep the path straight."""
        step = (target - self.pose) * FOLLOW_PER_S * TICK_S
        step = step / _soft_excess(float((np.abs(step) / self._top_step_deg).max()) / CRUISE)
        cruise_mm = CRUISE * self._top_step_mm
        if self._skeleton.travel_bound_mm(step) > KNEE * cruise_mm:
            [travel_mm] = longest_steps_mm(self._skeleton.centres_mm(np.array([self.pose, self.pose + step])))
            step = step / _soft_excess(travel_mm / cruise_mm)
        change = _within((step - self._step_deg) * DAMPING, self._top_change_deg)
        change = self._change_deg + _within(change - self._change_deg, self._top_change_deg / RAMP_TICKS)
        return self._step_deg + change

    def _can_stop_safely(self, step_deg: Pose, steps_to_rest: int) -> bool:
        """Check the path of this step and of the braking after it. If it fails, set `refusal`."""
        self.refusal = None
        if (np.abs(step_deg) > self._top_step_deg).any():
            return False
        to_rest_deg = step_deg * (steps_to_rest + 1) / 2
        rest = self.pose + to_rest_deg
        too_low = rest < np.minimum(self._workspace.low_deg, self.pose)
        too_high = rest > np.maximum(self._workspace.high_deg, self.pose)
        if (too_low | too_high).any():
            self.refusal = "a joint's limit"
            return False

        # Slow motion in open space, which is most motion, is proved safe without any kinematics.
        bound_mm = self._skeleton.travel_bound_mm
        reach_mm = bound_mm(self.pose - self._surveyed_pose) + bound_mm(to_rest_deg)
        if reach_mm < self._surveyed_room_mm and bound_mm(step_deg) <= self._top_step_mm:
            return True

        shares = np.concatenate([[0], np.cumsum(np.arange(steps_to_rest, 0, -1) / steps_to_rest)])
        poses = self.pose + shares[:, None] * step_deg
        centres_mm = self._skeleton.centres_mm(poses)
        clearances_mm = self._workspace.clearances_mm(poses, centres_mm)
        self._surveyed_pose, self._surveyed_room_mm = self.pose, float(clearances_mm[0].min())
        self._floors_mm = np.maximum(self._floors_mm, np.minimum(clearances_mm[0] - ESCAPE_SLACK_MM, 0))
        shortfalls_mm = self._floors_mm - clearances_mm[1:].min(axis=0)
        if shortfalls_mm.max() > 0:
            self.refusal = self._workspace.obstacles[int(shortfalls_mm.argmax())]
            return False
        return bool(longest_steps_mm(centres_mm).max() <= self._top_step_mm)


def _within(vector: Floats, limits: Floats) -> Floats:
    return vector / max(1.0, float((np.abs(vector) / limits).max()))


def _soft_excess(share: float) -> float:
    """What to divide a speed by, at this share of its limit, so that it eases up to the limit."""
    if share <= KNEE:
        return 1.0
    return share / (KNEE + (1 - KNEE) * math.tanh((share - KNEE) / (1 - KNEE)))
