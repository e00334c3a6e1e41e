"""Drives a calibrated chain of STS3215 servos.

No tick waits for the bus: each sends a request, and the next collects the replies. A reply that is
corrupt or missing is thus asked for again 20 ms later, and is never mistaken for a position.
"""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from mien.actuators.arm.feetech import codec
from mien.actuators.arm.feetech.bus import Bus
from mien.actuators.arm.feetech.calibration import (
    DEG_PER_TICK,
    Calibration,
    Scale,
    lerobot_files,
    lerobot_folder,
    read_calibration,
)
from mien.actuators.arm.feetech.codec import DRIVE, SETUP, TELEMETRY, Reply
from mien.config.sections.arm import ArmSettings
from mien.safety.arm_faults import JointReading
from mien.safety.gate import TICK_S
from mien.safety.kinematics import Joint, Pose
from mien.signals import MienError

STS3215 = 777
CALM_P_GAIN = 16  # the factory's 32 can make the arm shake
ACCELERATION = 200  # of 8.7 deg/s²: above the gate's limits, and below the servo's maximum
CRAWL_DEG_S = 15.0  # the speed at which a servo may close any gap that the gate did not ask for
SPEED_HEADROOM = 1.25
GRIPPER_TORQUE_LIMIT = 0.5
FULL_CURRENT = 260  # of 6.5 mA: 1.7 A, about two thirds of a stall
END_STOP_MARGIN_DEG = 1.0
OUTSIDE_RANGE_DEG = 1.0
SAG_DEG = 4.0


class FeetechDriver:
    def __init__(
        self, bus: Bus, joints: Sequence[Joint], calibration: Calibration, torque_limit: float
    ) -> None:
        self._bus = bus
        self._calibration = calibration
        self._ids = [servo.id for servo in calibration.values()]
        self._scales = {calibration[joint.name].id: Scale(joint, calibration[joint.name]) for joint in joints}
        self._torque_limits = {
            servo.id: round(1000 * min(torque_limit, GRIPPER_TORQUE_LIMIT if name == "gripper" else 1))
            for name, servo in calibration.items()
        }
        self._speed_units_deg_s: dict[int, float] = {}
        self._goal = np.zeros(len(joints))
        self._request = codec.sync_read(self._ids, TELEMETRY.first.address, TELEMETRY.size)
        ends_deg = np.array([scale.range_deg for scale in self._scales.values()])
        self.ranges_deg = ends_deg + np.array([END_STOP_MARGIN_DEG, -END_STOP_MARGIN_DEG])

    @classmethod
    def open(cls, settings: ArmSettings, joints: Sequence[Joint]) -> "FeetechDriver":
        """Find the calibration that the servos hold. This only reads."""
        bus = Bus(settings.device)
        try:
            return cls(bus, joints, _matching_calibration(bus, settings, joints), settings.torque_limit)
        except MienError:
            bus.close()
            raise

    def read(self) -> list[JointReading | None]:
        replies = {
            reply.servo: reply for reply in self._bus.receive() if len(reply.content) == TELEMETRY.size
        }
        return [self._reading(replies[servo]) if servo in replies else None for servo in self._ids]

    def write(self, goal: Pose | None) -> None:
        self._bus.send(self._request if goal is None else self._goal_packet(goal) + self._request)

    def engage(self) -> Pose:
        """The checks and the limits come first, since writing a goal turns the torque on."""
        setups = _read_setups(self._bus, self._calibration)
        if mismatch := _mismatch(self._calibration, setups):
            raise MienError(f"{self._bus.device}: {mismatch}")
        phases = {servo: SETUP.value(codec.PHASE, setup) for servo, setup in setups.items()}
        self._speed_units_deg_s = {
            servo: DEG_PER_TICK * (1 if phase & codec.PHASE_FINE_SPEED else 50)
            for servo, phase in phases.items()
        }
        for servo, phase in phases.items():
            if phase & codec.PHASE_MULTI_TURN:
                self._bus.write(codec.PHASE, {servo: phase & ~codec.PHASE_MULTI_TURN})
        self._goal = np.array([self._start_deg(name) for name in self._calibration])

        shaky = [servo for servo, setup in setups.items() if SETUP.value(codec.P_GAIN, setup) > CALM_P_GAIN]
        self._bus.write(codec.P_GAIN, dict.fromkeys(shaky, CALM_P_GAIN))
        self._bus.write(codec.ACCELERATION, dict.fromkeys(self._ids, ACCELERATION))
        self._bus.write(codec.GOAL_SPEED, {servo: self._speed_cap(servo, 0) for servo in self._ids})
        self._bus.store(DRIVE, codec.TORQUE_LIMIT, self._torque_limits)
        self._bus.send(self._goal_packet(self._goal))
        self._bus.write(codec.TORQUE_ON, dict.fromkeys(self._ids, 1))
        return self._goal

    def release(self) -> None:
        self._bus.store(DRIVE, codec.TORQUE_ON, dict.fromkeys(self._ids, 0))

    def close(self) -> None:
        self._bus.close()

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
        holding = DRIVE.value(codec.TORQUE_ON, drive) == 1 and abs(goal_deg - angle_deg) < SAG_DEG
        return goal_deg if holding else angle_deg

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
        position, load, current, temperature_c, status = (
            TELEMETRY.value(register, reply.content)
            for register in (codec.POSITION, codec.LOAD, codec.CURRENT, codec.TEMPERATURE, codec.STATUS)
        )
        return JointReading(
            angle_deg=self._scales[reply.servo].degrees(position),
            effort=max(abs(load) / self._torque_limits[reply.servo], abs(current) / FULL_CURRENT),
            temperature_c=temperature_c,
            alarm=codec.alarm(reply.error | status),
        )


def _matching_calibration(bus: Bus, settings: ArmSettings, joints: Sequence[Joint]) -> Calibration:
    files = [Path(settings.calibration).expanduser()] if settings.calibration else lerobot_files()
    complaint = (
        f"{bus.device}: the arm is not calibrated: there is no file under {lerobot_folder()}."
        " Run `mien arm calibrate`, or give --calibration FILE"
    )
    for file in files:
        try:
            calibration = read_calibration(file, joints)
        except MienError as error:
            complaint = str(error)
            continue
        mismatch = _mismatch(calibration, _read_setups(bus, calibration))
        if mismatch is None:
            return calibration
        complaint = f"{file} does not fit the arm on {bus.device}: {mismatch}; run `mien arm calibrate`"
    raise MienError(complaint)


def _read_setups(bus: Bus, calibration: Calibration) -> dict[int, bytes]:
    return {servo.id: bus.read(servo.id, SETUP) for servo in calibration.values()}


def _mismatch(calibration: Calibration, setups: dict[int, bytes]) -> str | None:
    for name, servo in calibration.items():
        expected = {
            "model number": (codec.MODEL, STS3215),
            "mode": (codec.MODE, 0),
            "homing_offset": (codec.HOMING_OFFSET, servo.homing_offset),
            "range_min": (codec.RANGE_MIN, servo.range_min),
            "range_max": (codec.RANGE_MAX, servo.range_max),
        }
        for label, (register, value) in expected.items():
            if (held := SETUP.value(register, setups[servo.id])) != value:
                return f"the servo of {name} holds the {label} {held}, not {value}"
    return None
