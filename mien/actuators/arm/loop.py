"""One tick of motion: read the arm, look for faults, check the latch, and only then move."""

import numpy as np

from mien.actuators.arm.animator import ArmAnimator
from mien.actuators.arm.cues import ClientGoal, Cue
from mien.actuators.arm.link import Snapshot
from mien.actuators.arm.model import Driver
from mien.actuators.arm.rig import Rig
from mien.actuators.arm.taught import TaughtStore
from mien.actuators.arm.work import Work
from mien.safety.arm_faults import OVERLOAD, ArmWatch
from mien.safety.gate import Gate, Workspace
from mien.safety.kinematics import GRIPPER, Pose
from mien.safety.latch import Latch
from mien.signals import ArmAction, ArmCommand, ArmPause, ArmReason, MienError, Reset, Trip, TripCause

PUSHING_DEG = 4.0  # further than this from its goal, a halted joint is pushing against something


class MotionLoop:
    """It has no clock: its owner calls `tick` at 50 Hz, in real or in virtual time."""

    def __init__(self, rig: Rig, driver: Driver, latch: Latch, seed: int) -> None:
        self.rig, self.driver = rig, driver
        self.workspace = Workspace(
            rig.model.skeleton, rig.settings, driver.ranges_deg, rig.model.free_speed_deg_s
        )
        self.animator = ArmAnimator(rig, self.workspace, seed)
        self.halted = False
        self.halts = 0
        self.driving = False
        self.paused = False
        self._latch = latch
        self._gate = Gate(self.workspace, rig.home)
        self.work = Work(rig, self.workspace, self._gate, TaughtStore(latch.file.parent))
        self._watch = ArmWatch(rig.model.skeleton.names, rig.settings.max_temperature_c)
        self._holding = False  # the servos are known to have the gate's pose as their goal
        self.limp = False
        self._animated = False  # the animator made the last move
        self._relieved: set[str] = set()
        self._unlatched_trip = False  # heard of, but not seen in the latch
        self._latch_failure: str | None = None

    @property
    def goal(self) -> Pose:
        return self._gate.pose

    @property
    def joints_deg(self) -> dict[str, float]:
        """As last measured; empty while that is not known."""
        if self._watch.silence:
            return {}
        if self.rig.simulated and self._holding:
            return dict(zip(self.rig.model.skeleton.names, self.goal.tolist(), strict=True))
        angles_deg = {joint.name: joint.reading.angle_deg for joint in self._watch.joints if joint.reading}
        return angles_deg if len(angles_deg) == len(self._watch.joints) else {}

    @property
    def at_ease(self) -> bool:
        return self.driving and self._animated and self.animator.at_ease

    @property
    def problem(self) -> str | None:
        """What is wrong, beyond what the latch can tell."""
        return self._watch.silence or self._latch_failure

    def snapshot(self, now_s: float) -> Snapshot:
        """It takes the progress with it, so that each report is given once."""
        names, ranges_deg = self.rig.model.skeleton.names, self.driver.ranges_deg
        return Snapshot(
            self.joints_deg,
            self.problem,
            dict(zip(names, self.goal.tolist(), strict=True)) if self._holding else {},
            None if ranges_deg is None else tuple(map(tuple, ranges_deg.tolist())),
            ready=self.driving,
            halted=self.halted,
            halts=self.halts,
            held_back_by=self.work.held_back_by,
            status=self.work.status(now_s, halted=self.halted, limp=self.limp),
            progress=self.work.take_progress(),
        )

    def take(self, cue: Cue) -> None:
        match cue:
            case Trip():
                self._unlatched_trip = True
                self._halt()  # so that nothing outlives it, even if the reset comes within the tick
            case ArmPause():
                self.paused = cue.paused
            case Reset() if cue.by == "operator" or self._latch_failure is None:
                self._unlatched_trip, self._latch_failure = False, None
            case ClientGoal() if self.halted or cue.halts != self.halts:
                pass
            case ArmCommand() if self.halted and cue.action is not ArmAction.FORGET:
                self.work.refuse(cue, ArmReason.STOPPED)
            case ArmCommand() if self._watch.silence and cue.action is not ArmAction.FORGET:
                self.work.refuse(cue, ArmReason.NOT_READY)
            case _:
                self.work.take(cue)
                self.animator.take(cue)

    def tick(self, now_s: float, *, may_move: bool = True) -> None:
        goals_deg = self.goal.tolist() if self.driving else None
        fault = self._watch.step(self.driver.read(), goals_deg, self.work.in_charge)
        self.work.sense(
            self.rig.model.skeleton.pose(self.joints_deg), held=self._holding and not self._watch.stale
        )
        if self._watch.silence:
            self._holding = False  # the servos may have lost power
        latched = bool(self._latch.read())
        self._unlatched_trip = self._unlatched_trip and not latched
        self.halted = self.halted and (latched or self._unlatched_trip or bool(fault))

        if fault or latched or self._unlatched_trip:
            self._halt()
            self.driver.write(self._relieving_goal(fault) if fault else None)
        elif self.work.wants_limp and (self.limp or (may_move and not self.paused)):
            fault = self._hang_limp()
        elif may_move and not self.paused and not self._watch.stale:
            fault = self._move(now_s) if self.driving else self._engage()
        else:
            self.driver.write(self._gate.brake() if self.driving else None)
        if fault:
            self.trip(Trip(now_s, TripCause.ARM, fault))

    def trip(self, trip: Trip) -> None:
        self._halt()
        try:
            self._latch.trip(trip)
        except MienError as error:
            self._unlatched_trip, self._latch_failure = True, f"halted, because {trip.detail}; {error}"

    def _halt(self) -> None:
        if not self.halted:
            self.halts += 1
            self.work.give_up(ArmReason.STOPPED)
        self.halted, self.driving = True, False

    def _hang_limp(self) -> str | None:
        """Writing a goal would turn the torque on, so the servos are only read."""
        if not self.limp:
            self.driving = self._holding = False
            try:
                self.driver.release()
            except MienError as error:
                return str(error)
            finally:
                self.limp = True  # some of them may be, even after a failure
        self.driver.write(None)
        self.work.watch_lesson()
        return None

    def _engage(self) -> str | None:
        try:
            pose = self.driver.engage()
        except MienError as error:
            return str(error)
        finally:
            self.driver.write(None)
        self._gate.halt_at(pose)
        self._relieved.clear()
        self.driving = self._holding = True
        self.limp = self._animated = False
        self.work.take_up()
        return None

    def _move(self, now_s: float) -> str | None:
        if self.work.step():
            self._animated = False
            self.driver.write(self.goal)
            return None
        if not self._animated:
            self._animated = True
            self.animator.restart(self.goal)
        target = self.animator.step(now_s)
        self.driver.write(self._gate.step(target))
        if self._gate.refusal is None:
            return None
        return self._watch.held_back(self._gate.refusal, float(np.abs(target - self.goal).max()))

    def _relieving_goal(self, fault: str) -> Pose | None:
        """Tell each straining joint to stay where it is. Only once, or its own weight would walk it down."""
        if not self._holding or self._watch.stale:
            return None
        pose = self.goal.copy()
        for index, joint in enumerate(self._watch.joints):
            if joint.reading is None or joint.name in self._relieved:
                continue
            if joint.name == GRIPPER and self.work.gripping and not fault.startswith(GRIPPER):
                continue  # or it would drop what it holds
            if joint.reading.effort >= OVERLOAD or abs(joint.reading.angle_deg - pose[index]) > PUSHING_DEG:
                pose[index] = joint.reading.angle_deg
                self._relieved.add(joint.name)
        if (pose == self.goal).all():
            return None
        self._gate.halt_at(pose)
        return self.goal
