"""All that the arm does in place of body language: a client's goals, and the actions that it is asked for."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from mien.actuators.arm.cues import Bearing, ClientGoal, ClientGone, Cue, GoTo
from mien.actuators.arm.following import LAPSE_S, Follower
from mien.actuators.arm.lesson import handing_over, kind_of, shown_path, squeezed
from mien.actuators.arm.moves import Mover
from mien.actuators.arm.paths import NoWayError, Ticking, mended, timed, without_rests
from mien.actuators.arm.rig import Rig
from mien.actuators.arm.taught import LONGEST_LESSON_S, Taught, TaughtStore, tidy_name
from mien.safety.arm_faults import GRIP_DEG, Grip
from mien.safety.gate import TICK_S, Gate, Workspace
from mien.safety.kinematics import Floats, Pose
from mien.signals import (
    ArmAction,
    ArmCommand,
    ArmMode,
    ArmProgress,
    ArmReason,
    ArmStage,
    ArmStatus,
    MienError,
    TaughtKind,
)

REST_S = 5.0  # after an action, before the return to the posture
AFTER_LESSON_S = 12.0  # and after a lesson, so that the person has been told to take their hands away
OFFER_S = 3.0  # for which the open gripper waits for what it is to hold
SETTLE_S = 0.4
OPEN_SHARE, OPENS_BY_DEG = 0.55, 20.0  # of the gripper's range, and at least this far from what it holds
PARKED_DEG = 6.0
DETAILS = {
    ArmReason.STOPPED: "the breaker is tripped",
    ArmReason.CANCELLED: "it was cancelled",
    ArmReason.BUSY: "the arm is busy with another action",
    ArmReason.CLIENT: "a client of /arm has the arm",
    ArmReason.NOT_READY: "the servos do not answer",
    ArmReason.UNKNOWN_NAME: "nothing of that name was taught",
    ArmReason.NOT_PARKED: "the arm must be parked before it goes limp",
    ArmReason.NOT_TEACHING: "no lesson is under way",
    ArmReason.CANNOT_GO_LIMP: "this arm cannot be guided by hand",
    ArmReason.NOT_MOVED: "the arm was not moved",
    ArmReason.TOO_LONG: f"a lesson may last {LONGEST_LESSON_S:.0f} s",
    ArmReason.GRIPPING: "the gripper holds something",
    ArmReason.NOTHING_GRIPPED: "the gripper closed on nothing",
    ArmReason.NO_GRIPPER: "this arm has no gripper",
}


class _CannotError(Exception):
    """With an `ArmReason`, and perhaps a detail."""


class Work:
    """It moves the arm only by stepping the gate, and only when the motion loop lets it."""

    def __init__(self, rig: Rig, workspace: Workspace, gate: Gate, store: TaughtStore) -> None:
        self._rig, self._workspace, self._gate, self._store = rig, workspace, gate, store
        self._mover = Mover(rig, workspace, gate)
        self._gripper = workspace.skeleton.gripper
        self._grip = Grip()
        self._mode = ArmMode.POSTURE
        self._steps: Iterator[None] | None = None  # of the action, or of the rest and the return after one
        self._stayed: ArmMode | None = None  # before the action, and so again if that is refused
        self._follower: Follower | None = None
        self._open: list[ArmProgress] = []  # of commands that have not ended; REFUSED until they have begun
        self._progress: list[ArmProgress] = []
        self._readings_deg: list[Pose] = []  # of the lesson
        self._critical_task = False
        self.measured = self._parked = gate.pose

    @property
    def gripping(self) -> bool:
        return self._grip.holds

    @property
    def in_charge(self) -> bool:
        """Body language has to wait."""
        return self._mode is not ArmMode.POSTURE or self._steps is not None or self.gripping

    @property
    def stranded(self) -> bool:
        """Body language will not resume by itself."""
        return self.in_charge and self._steps is None

    @property
    def wants_limp(self) -> bool:
        return self._mode is ArmMode.LIMP

    @property
    def held_back_by(self) -> str | None:
        return self._follower.held_back_by if self._follower else None

    def status(self, now_s: float, *, halted: bool, limp: bool) -> ArmStatus:
        mode = ArmMode.BUSY if self.wants_limp else self._mode
        if halted and mode is ArmMode.POSTURE:
            mode = ArmMode.HOLDING
        headers = self._store.headers()
        places, motions = (tuple(one.name for one in headers if one.kind is kind) for kind in TaughtKind)
        return ArmStatus(now_s, ArmMode.LIMP if limp else mode, self.gripping, places, motions)

    def take_progress(self) -> tuple[ArmProgress, ...]:
        progress, self._progress = tuple(self._progress), []
        return progress

    def take(self, cue: Cue) -> None:
        match cue:
            case Bearing():
                self._critical_task = cue.critical_task
            case GoTo():
                self._mode, self._steps = ArmMode.POSTURE, None
            case ClientGoal() if self._mode not in (ArmMode.BUSY, ArmMode.LIMP):
                self._follower = self._follower or Follower(self._workspace, self._gate)
                self._follower.aim(None if cue.pose_deg is None else np.array(cue.pose_deg))
                self._mode, self._steps = ArmMode.CLIENT, None
            case ClientGone() if self._follower:
                self._rest(LAPSE_S)
            case ArmCommand():
                try:
                    self._obey(cue)
                except _CannotError as cannot:
                    self.refuse(cue, *cannot.args)
                except MienError as error:
                    self.refuse(cue, ArmReason.STORAGE, str(error))

    def refuse(self, command: ArmCommand, reason: ArmReason, detail: str = "") -> None:
        self._progress.append(replace(_opened(command), reason=reason, detail=detail or DETAILS[reason]))

    def give_up(self, reason: ArmReason, detail: str = "") -> None:
        """End whatever is under way. None of it goes on by itself."""
        for report in self._open:
            stage = ArmStage.FAILED if report.stage is ArmStage.BEGAN else ArmStage.REFUSED
            self._progress.append(
                replace(report, stage=stage, reason=reason, detail=detail or DETAILS[reason])
            )
        unmoved = self._open and all(report.stage is ArmStage.REFUSED for report in self._open)
        rest_s, self._open, self._readings_deg = self._rest_s(), [], []
        if unmoved and self._mode is ArmMode.BUSY and self._stayed:
            self._mode, self._steps = self._stayed, None
        elif self._mode in (ArmMode.BUSY, ArmMode.LIMP, ArmMode.CLIENT) or self._steps:
            self._rest(rest_s)

    def sense(self, measured: Pose, *, held: bool) -> None:
        """Call in each tick. `held`: the servos have the gate's pose."""
        self.measured = measured
        if self._follower:
            self._follower.wait()
        if self._gripper is not None and held and self.in_charge:
            self._grip.step(measured[self._gripper], self._gate.pose[self._gripper])

    def take_up(self) -> None:
        """The servos have just been engaged, perhaps with a grip that outlasted a stop or a restart."""
        if self._mode is ArmMode.PARKED and np.abs(self._gate.pose - self._parked).max() > PARKED_DEG:
            self._rest(REST_S)  # it was moved while its power was off
        if (gripper := self._gripper) is not None:
            self._grip.holds = bool(self.measured[gripper] - self._gate.pose[gripper] >= GRIP_DEG)

    def watch_lesson(self) -> None:
        """Call in each tick in which the arm is limp."""
        self._began()
        self._readings_deg.append(self.measured)
        if len(self._readings_deg) * TICK_S > LONGEST_LESSON_S:
            self.give_up(ArmReason.TOO_LONG)

    def step(self) -> bool:
        """Step the gate once, unless body language is free to. Says whether it did."""
        if self._follower and self._follower.quiet_s > LAPSE_S:
            self._rest(0.0)
        if self._follower:
            self._follower.step()
        elif not self._advance():
            if not self.in_charge:
                return False
            self._gate.brake()
        return True

    def _advance(self) -> bool:
        """Steps that end do so without stepping the gate."""
        steps = self._steps
        try:
            if steps:
                next(steps)
                return True
        except StopIteration:
            self._steps = None if self._steps is steps else self._steps
        except NoWayError as obstacle:
            self.give_up(ArmReason.OBSTACLE, f"it would touch {obstacle}")
        except _CannotError as cannot:
            self.give_up(*cannot.args)
        except MienError as error:
            self.give_up(ArmReason.STORAGE, str(error))
        return False

    def _obey(self, command: ArmCommand) -> None:
        action = command.action
        if action is ArmAction.FORGET:
            if not self._store.forget(command.name):
                raise _CannotError(ArmReason.UNKNOWN_NAME)
        elif self._mode is ArmMode.CLIENT:
            raise _CannotError(ArmReason.CLIENT)
        elif action is ArmAction.CANCEL:
            self.give_up(ArmReason.CANCELLED)
        elif action is ArmAction.KEEP:
            return self._end_lesson(command)
        elif self._open:
            raise _CannotError(ArmReason.BUSY)
        elif action is ArmAction.TEACH:
            return self._begin_lesson(command)
        elif action is not ArmAction.WAKE:
            return self._begin(command, self._steps_of(command))
        elif self._mode is not ArmMode.POSTURE:
            self._rest(0.0)
        self._progress += [
            replace(_opened(command), stage=stage) for stage in (ArmStage.BEGAN, ArmStage.FINISHED)
        ]
        return None

    def _steps_of(self, command: ArmCommand) -> Ticking[None]:
        if command.action is ArmAction.PARK:
            return self._park()
        if command.action in (ArmAction.PLAY, ArmAction.POINT):
            if (taught := self._store.read(command.name)) is None:
                raise _CannotError(ArmReason.UNKNOWN_NAME)
            if taught.joints != self._workspace.skeleton.names:
                raise _CannotError(ArmReason.STORAGE, f"{taught.name} was taught to an arm with other joints")
            if command.action is ArmAction.POINT or taught.kind is TaughtKind.PLACE:
                return self._point(taught)
            return self._play(taught)
        if self._gripper is None:
            raise _CannotError(ArmReason.NO_GRIPPER)
        if command.action is ArmAction.GRIP and self.gripping:
            raise _CannotError(ArmReason.GRIPPING)
        return self._work_gripper(self._gripper, closes=command.action is ArmAction.GRIP)

    def _begin(self, command: ArmCommand, steps: Ticking[None]) -> None:
        self._open.append(_opened(command))
        self._stayed = self._mode if self._steps is None and not self.wants_limp else None
        self._mode, self._steps = ArmMode.BUSY, steps

    def _began(self, **known: object) -> None:
        for index, report in enumerate(self._open):
            self._open[index] = replace(report, stage=ArmStage.BEGAN, **known)  # type: ignore[arg-type]
            if report.stage is not ArmStage.BEGAN:
                self._progress.append(self._open[index])

    def _finish(self, stays: ArmMode | None = None) -> None:
        self._progress += [replace(report, stage=ArmStage.FINISHED) for report in self._open]
        self._rest(self._rest_s())
        self._open = []
        if stays:
            self._mode, self._steps = stays, None

    def _rest_s(self) -> float:
        return AFTER_LESSON_S if any(report.action is ArmAction.TEACH for report in self._open) else REST_S

    def _rest(self, seconds: float) -> None:
        self._mode, self._follower, self._steps = ArmMode.HOLDING, None, self._return_after(seconds)

    def _return_after(self, seconds: float) -> Ticking[None]:
        yield from self._mover.wait(seconds)
        while self._critical_task:
            yield from self._mover.wait(TICK_S)
        try:
            yield from self._mover.along((yield from self._mover.way_to(self._with_grip(self._mover.home))))
        except NoWayError:
            return  # it holds where it is, until it is given something else to do
        self._mode = ArmMode.POSTURE

    def _with_grip(self, poses: Floats, *, always: bool = False) -> Floats:
        poses = poses.copy()
        if self._gripper is not None and (always or self.gripping):
            poses[..., self._gripper] = self._gate.pose[self._gripper]
        return poses

    def _go(self, pose: Pose, **known: object) -> Ticking[None]:
        way = yield from self._mover.way_to(pose)
        self._began(**known)
        yield from self._mover.along(way)

    def _park(self) -> Ticking[None]:
        try:
            parked = self._mover.parked()
        except NoWayError as obstacle:
            raise _CannotError(ArmReason.OBSTACLE, f"its parked pose touches {obstacle}") from None
        yield from self._go(self._with_grip(parked))
        yield from self._mover.wait(SETTLE_S)
        if np.abs(self._with_grip(self.measured, always=True) - self._gate.pose).max() > PARKED_DEG:
            raise _CannotError(ArmReason.NOT_READY, "it did not follow its goals")
        self._parked = self._gate.pose
        self._finish(stays=ArmMode.PARKED)

    def _point(self, taught: Taught) -> Ticking[None]:
        place = self._with_grip(taught.path_deg[-1:], always=True)
        [place] = yield from self._mover.planning(mended(self._workspace, place))
        yield from self._go(place, name=taught.name, kind=taught.kind)
        self._finish()

    def _play(self, taught: Taught) -> Ticking[None]:
        path: Floats | None = squeezed(taught.path_deg, self._gripper)
        if self.gripping and (gripper := self._gripper) is not None:
            path = handing_over(taught.path_deg, gripper, self._gate.pose[gripper], self._open_deg(gripper))
        if path is None:
            raise _CannotError(ArmReason.GRIPPING)
        path = yield from self._mover.planning(mended(self._workspace, path))
        path = yield from self._mover.planning(timed(self._workspace, path))
        yield from self._go(path[0], name=taught.name, kind=taught.kind)
        yield from self._mover.along(path)
        self._finish()

    def _open_deg(self, gripper: int) -> float:
        shut_deg, widest_deg = self._workspace.low_deg[gripper], self._workspace.high_deg[gripper] - 1
        usual_deg = shut_deg + OPEN_SHARE * (widest_deg - shut_deg)
        return float(min(max(usual_deg, self.measured[gripper] + OPENS_BY_DEG), widest_deg))

    def _work_gripper(self, gripper: int, *, closes: bool) -> Ticking[None]:
        while not self._gate.at_rest:
            yield from self._mover.wait(TICK_S)
        pose = self._gate.pose.copy()
        pose[gripper] = self._open_deg(gripper)
        yield from self._go(pose)
        yield from self._mover.wait(OFFER_S if closes else SETTLE_S)
        if not closes:
            return self._finish()
        pose[gripper] = self._workspace.low_deg[gripper] + 1
        yield from self._go(pose)
        yield from self._mover.wait(SETTLE_S)
        if not self.gripping:
            raise _CannotError(ArmReason.NOTHING_GRIPPED)
        return self._finish(stays=ArmMode.HOLDING)

    def _begin_lesson(self, command: ArmCommand) -> None:
        if not self._rig.can_go_limp:
            raise _CannotError(ArmReason.CANNOT_GO_LIMP)
        if self.gripping or self._mode is not ArmMode.PARKED:
            raise _CannotError(ArmReason.GRIPPING if self.gripping else ArmReason.NOT_PARKED)
        self._open = [replace(_opened(command), name=command.name and _name(command.name))]
        self._mode = ArmMode.LIMP

    def _end_lesson(self, command: ArmCommand) -> None:
        if not self.wants_limp:
            raise _CannotError(ArmReason.NOT_TEACHING)
        name, kind = _name(command.name or self._open[0].name), command.kind or self._open[0].kind
        readings_deg, self._readings_deg = np.array(self._readings_deg), []
        self._begin(command, self._keep(name, kind, readings_deg))

    def _keep(self, name: str, kind: TaughtKind | None, readings_deg: Floats) -> Ticking[None]:
        self._began(name=name)
        if (path := shown_path(readings_deg)) is None:
            raise _CannotError(ArmReason.NOT_MOVED)
        kind = kind or kind_of(path, self._gripper)
        path = readings_deg[-1:] if kind is TaughtKind.PLACE else path
        try:
            path = yield from self._mover.planning(mended(self._workspace, path))
        except NoWayError:
            path = yield from self._mover.planning(without_rests(self._workspace, path))
            path = yield from self._mover.planning(mended(self._workspace, path))
        self._store.keep(Taught(name, kind, self._workspace.skeleton.names, path))
        self._began(kind=kind)
        self._finish()


def _opened(command: ArmCommand) -> ArmProgress:
    return ArmProgress(
        command.at_s, command.id, command.action, ArmStage.REFUSED, command.name, kind=command.kind
    )


def _name(name: str) -> str:
    try:
        return tidy_name(name)
    except ValueError as error:
        raise _CannotError(ArmReason.BAD_NAME, str(error)) from None
