"""Drives a calibrated chain of STS3215 servos.

No tick waits for the bus: each sends a request, and the next collects the replies. A reply that is
corrupt or missing is thus asked for again 20 ms later, and is never mistaken for a position.
"""

import logging
import math
from collections import deque
from collections.abc import Sequence

import numpy as np

from mien.actuators.arm.feetech import codec
from mien.actuators.arm.feetech.bus import ServoBus
from mien.actuators.arm.feetech.calibration import DEG_PER_TICK, Calibration, Scale
from mien.actuators.arm.feetech.codec import DRIVE, FACTORY, SETUP, TELEMETRY, Reply
from mien.actuators.arm.feetech.directions import are_confirmed
from mien.actuators.arm.feetech.matching import matching_calibration, mismatch, read_setups
from mien.config.sections.arm import ArmSettings
from mien.safety.arm_faults import GRIP_DEG, Grip, JointReading
from mien.safety.gate import TICK_S
from mien.safety.kinematics import GRIPPER, Joint, Pose
from mien.signals import MienError

CALM_P_GAIN = 16  # the factory's 32 can make the arm shake
ACCELERATION = 200  # of 8.7 deg/s²: above the gate's limits, and below the servo's maximum
CRAWL_DEG_S = 15.0  # the speed at which a servo may close any gap that the gate did not ask for
SPEED_HEADROOM = 1.25
GRIPPER_TORQUE_LIMIT = 0.5
# Once it holds something. LeRobot sets the gripper's own overload protection to act above 0.25.
HOLDING_TORQUE_LIMIT, WARM_HOLDING_TORQUE_LIMIT = 0.24, 0.15
WARM_C, COOLED_C = 52, 48
FULL_CURRENT = 260  # of 6.5 mA: 1.7 A, about two thirds of a stall
END_STOP_MARGIN_DEG = 1.0
OUTSIDE_RANGE_DEG = 1.0
SAG_DEG = 4.0
# Unloaded, for each volt: the 7.4 V type turns 60° in 0.238 s at 6 V, and the 12 V type at 46 rpm.
LOW_VOLT_DEG_S_V, HIGH_VOLT_DEG_S_V, HIGH_VOLT_FROM_V = 42.0, 23.0, 9.0
SPEED_READINGS = 4  # over fewer, one tick of the encoder would pass for motion
REPORTED = (codec.POSITION, codec.LOAD, codec.VOLTAGE, codec.TEMPERATURE, codec.STATUS, codec.CURRENT)

log = logging.getLogger(__name__)


class FeetechDriver:
    def __init__(
        self, bus: ServoBus, joints: Sequence[Joint], calibration: Calibration, torque_limit: float
    ) -> None:
        self.directions_confirmed = False
        self._bus = bus
        self._calibration = calibration
        self._ids = [servo.id for servo in calibration.values()]
        self._scales = {calibration[joint.name].id: Scale(joint, calibration[joint.name]) for joint in joints}
        self._torque_limits = {
            servo.id: round(1000 * min(torque_limit, GRIPPER_TORQUE_LIMIT if name == GRIPPER else 1))
            for name, servo in calibration.items()
        }
        self._gripper = list(calibration).index(GRIPPER)
        self._free_gripper_limit = self._torque_limits[self._ids[self._gripper]]
        self._grip, self._warm, self._engaged = Grip(), False, False
        self._speed_units_deg_s: dict[int, float] = {}
        self._goal = np.zeros(len(joints))
        self._tick = 0
        self._trails = {servo: deque[tuple[int, float]](maxlen=SPEED_READINGS) for servo in self._ids}
        self._request = codec.sync_read(self._ids, TELEMETRY.first.address, TELEMETRY.size)
        ends_deg = np.array([scale.range_deg for scale in self._scales.values()])
        self.ranges_deg = ends_deg + np.array([END_STOP_MARGIN_DEG, -END_STOP_MARGIN_DEG])

    @classmethod
    def open(cls, settings: ArmSettings, joints: Sequence[Joint]) -> "FeetechDriver":
        """Find the calibration that the servos hold. This only reads."""
        bus = ServoBus(settings.device)
        try:
            file, calibration = matching_calibration(bus, settings, joints)
        except MienError:
            bus.close()
            raise
        driver = cls(bus, joints, calibration, settings.torque_limit)
        driver.directions_confirmed = are_confirmed(file, calibration, joints)
        return driver

    def read(self) -> list[JointReading | None]:
        self._tick += 1
        replies = {
            reply.servo: reply for reply in self._bus.receive() if len(reply.content) == TELEMETRY.size
        }
        readings = [self._reading(replies[servo]) if servo in replies else None for servo in self._ids]
        if self._engaged and (gripper := readings[self._gripper]):
            self._grip.step(gripper.angle_deg, self._goal[self._gripper])
            self._warm = gripper.temperature_c >= (COOLED_C if self._warm else WARM_C)
        return readings

    def write(self, goal: Pose | None) -> None:
        if self._limit_grip() and goal is None:  # it eases off even under a stop, which needs no goal
            servo = self._ids[self._gripper]
            self._bus.write(codec.TORQUE_LIMIT, {servo: self._torque_limits[servo]})
        self._bus.send(self._request if goal is None else self._goal_packet(goal) + self._request)

    def engage(self) -> Pose:
        """The checks and the limits come first, since writing a goal turns the torque on."""
        setups = read_setups(self._bus, self._ids)
        if misfit := mismatch(self._calibration, setups):
            raise MienError(f"{self._bus.device}: {misfit}")
        phases = {servo: SETUP.value(codec.PHASE, setup) for servo, setup in setups.items()}
        self._speed_units_deg_s = {
            servo: DEG_PER_TICK * (1 if phase & codec.PHASE_FINE_SPEED else 50)
            for servo, phase in phases.items()
        }
        for servo, phase in phases.items():
            if phase & codec.PHASE_MULTI_TURN:
                self._bus.write(codec.PHASE, {servo: phase & ~codec.PHASE_MULTI_TURN})
        self._goal = np.array([self._start_deg(name) for name in self._calibration])
        self._limit_grip()

        shaky = [servo for servo, setup in setups.items() if SETUP.value(codec.P_GAIN, setup) > CALM_P_GAIN]
        self._bus.write(codec.P_GAIN, dict.fromkeys(shaky, CALM_P_GAIN))
        self._raise_acceleration_limits()
        self._bus.write(codec.ACCELERATION, dict.fromkeys(self._ids, ACCELERATION))
        self._bus.write(codec.GOAL_SPEED, {servo: self._speed_cap(servo, 0) for servo in self._ids})
        self._bus.store(DRIVE, codec.TORQUE_LIMIT, self._torque_limits)
        self._bus.send(self._goal_packet(self._goal))
        self._bus.write(codec.TORQUE_ON, dict.fromkeys(self._ids, 1))
        self._engaged = True
        return self._goal

    def release(self) -> None:
        self._engaged = False
        self._bus.store(DRIVE, codec.TORQUE_ON, dict.fromkeys(self._ids, 0))

    def close(self) -> None:
        self._bus.close()

    def _limit_grip(self) -> bool:
        """Set the gripper's torque limit for what it is doing, and say whether that changed."""
        servo, limit = self._ids[self._gripper], self._free_gripper_limit
        if self._grip.holds:
            limit = min(
                limit, round(1000 * (WARM_HOLDING_TORQUE_LIMIT if self._warm else HOLDING_TORQUE_LIMIT))
            )
        former, self._torque_limits[servo] = self._torque_limits[servo], limit
        return limit != former

    def _raise_acceleration_limits(self) -> None:
        """LeRobot writes this register, but the maker lists it as read-only, so a refusal is no fault."""
        limits = {
            servo: codec.ACCELERATION_LIMIT.decode(self._bus.read(servo, FACTORY)) for servo in self._ids
        }
        low = {servo: ACCELERATION for servo, limit in limits.items() if 0 < limit < ACCELERATION}
        try:
            self._bus.store(FACTORY, codec.ACCELERATION_LIMIT, low)
        except MienError as error:
            log.warning("%s, its acceleration limit, so it may lag in quick gestures", error)

    def _start_deg(self, name: str) -> float:
        servo = self._calibration[name].id
        scale, drive = self._scales[servo], self._bus.read(servo, DRIVE)
        angle_deg = scale.degrees(DRIVE.value(codec.POSITION, drive))
        low_deg, high_deg = scale.range_deg
        if not low_deg - OUTSIDE_RANGE_DEG <= angle_deg <= high_deg + OUTSIDE_RANGE_DEG:
            raise MienError(
                f"{name} rests at {angle_deg:.0f}°, outside its calibrated {low_deg:.0f}° to {high_deg:.0f}°,"
                " and would jump; move it inward by hand"
            )
        # A joint that is holding keeps its goal, or it would sag a little further at each restart.
        goal_deg = scale.degrees(DRIVE.value(codec.GOAL, drive))
        powered = DRIVE.value(codec.TORQUE_ON, drive) == 1
        if name == GRIPPER:  # and a gripper keeps its grip
            self._grip.holds = powered and low_deg <= goal_deg <= angle_deg - GRIP_DEG
            if self._grip.holds:
                return goal_deg
        return goal_deg if powered and abs(goal_deg - angle_deg) < SAG_DEG else angle_deg

    def _goal_packet(self, goal: Pose) -> bytes:
        """Each goal carries its own limits, since a servo that restarts after a dip in power forgets them."""
        speeds_deg_s, self._goal = np.abs(goal - self._goal) / TICK_S, goal
        contents = {
            servo: codec.ACCELERATION.encode(ACCELERATION)
            + codec.GOAL.encode(self._scales[servo].tick(angle_deg))
            + codec.GOAL_TIME.encode(0)
            + codec.GOAL_SPEED.encode(self._speed_cap(servo, speed_deg_s))
            + codec.TORQUE_LIMIT.encode(self._torque_limits[servo])
            for servo, angle_deg, speed_deg_s in zip(self._ids, goal, speeds_deg_s, strict=True)
        }
        return codec.sync_write(codec.ACCELERATION.address, contents)

    def _speed_cap(self, servo: int, speed_deg_s: float) -> int:
        return math.ceil((CRAWL_DEG_S + SPEED_HEADROOM * speed_deg_s) / self._speed_units_deg_s[servo])

    def _reading(self, reply: Reply) -> JointReading:
        position, load, voltage, temperature_c, status, current = (
            TELEMETRY.value(register, reply.content) for register in REPORTED
        )
        angle_deg = self._scales[reply.servo].degrees(position)
        # The load is the motor's duty cycle. Only what its speed does not account for is torque.
        torque = abs(load) - 1000 * self._speed_deg_s(reply.servo, angle_deg) / _free_speed_deg_s(
            voltage / 10
        )
        return JointReading(
            angle_deg=angle_deg,
            effort=max(torque / self._torque_limits[reply.servo], abs(current) / FULL_CURRENT),
            temperature_c=temperature_c,
            alarm=codec.alarm(reply.error | status),
        )

    def _speed_deg_s(self, servo: int, angle_deg: float) -> float:
        """From positions, since the unit of the servo's own figure varies."""
        trail = self._trails[servo]
        trail.append((self._tick, angle_deg))
        then, then_deg = trail[0]
        return abs(angle_deg - then_deg) / (max(self._tick - then, 1) * TICK_S)


def _free_speed_deg_s(supply_v: float) -> float:
    """The two types report one model number, so the supply must tell them apart."""
    per_volt = HIGH_VOLT_DEG_S_V if supply_v >= HIGH_VOLT_FROM_V else LOW_VOLT_DEG_S_V
    return per_volt * supply_v or math.inf
