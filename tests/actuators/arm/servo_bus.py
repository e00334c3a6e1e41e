"""Six STS3215 servos on a pty, with their documented quirks, and faults to inject.

It shares no code with the driver. Behind the servos is MuJoCo's physics if a scene is given, and otherwise
a weightless arm.
"""

import json
import math
import os
import pty
import select
import threading
import time
import tty
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

NAMES = ("shoulder_pan", "shoulder_lift", "elbow_flex", "wrist_flex", "wrist_roll", "gripper")
RANGES = ((790, 3300), (880, 3190), (930, 3140), (950, 3120), (0, 4095), (2000, 3250))
OFFSETS = (-1150, 870, 1900, -30, 410, -1600)
ZERO_TICKS = (*((low + high) / 2 for low, high in RANGES[:5]), 2000 + 10 * 4095 / 360)
FOLDED_DEG, HOME_DEG = (0, -97, 90, 67, 0, 0), (0, -48, 26, 32, 0, 8)
DEG_PER_TICK = 360 / 4095
STALL_NM, STIFFNESS_NM_RAD = 3.35, 17.8  # soft enough to sag by a degree or two, as real ones do
STEP_S = 0.002
# Assumed, not measured: a stalled motor heats with the square of its drive, and cools toward the room.
ROOM_C, FULL_DRIVE_RISE_C, COOLING_S = 30, 350, 300
CUBE_M, CUBE_KG = 0.025, 0.02


class Servo:
    """`angle_deg` is the joint's true angle; the registers count ticks from wherever the horn was fitted."""

    def __init__(self, index, angle_deg):
        self.registers = bytearray(128)
        self.angle_deg = self.setpoint_deg = angle_deg
        self.load = self.speed_deg_s = 0.0  # the load is a duty cycle: torque, plus what the speed takes
        self.supply_v = 12.0
        self.read_only = set()  # addresses
        self.turns = 1  # -1 if fitted the other way round
        self.blocked = self.silent = False
        self.stop_deg = -math.inf  # where something in its way ends its travel downward
        self.current_a = 0.1
        self._overloaded_s = 0.0
        self.temperature_c, self.error, self.tremor_deg = ROOM_C, 0, 0.0
        self._encoder_zero = ZERO_TICKS[index] + OFFSETS[index]
        self.registers[0:2] = 3, 10
        self.registers[5], self.registers[21] = index + 1, 32
        self.registers[34:37] = 20, 200, 25 if NAMES[index] == "gripper" else 80  # as LeRobot leaves them
        for address, value in ((3, 777), (9, RANGES[index][0]), (11, RANGES[index][1]), (16, 1000)):
            self.set_word(address, value)
        self.set_word(31, OFFSETS[index], sign_bit=11)
        self.power_cycle()

    def power_cycle(self):
        self.registers[40:50] = bytes(10)
        self.registers[55], self.registers[85] = 1, 50  # one user read 50 there from new servos
        self.set_word(48, 1000)

    def word(self, address, sign_bit=15):
        value = int.from_bytes(self.registers[address : address + 2], "little")
        return -(value - (1 << sign_bit)) if value & 1 << sign_bit else value

    def set_word(self, address, value, sign_bit=15):
        self.registers[address : address + 2] = (abs(value) + ((value < 0) << sign_bit)).to_bytes(2, "little")

    @property
    def torque_on(self):
        return self.registers[40] == 1

    @property
    def torque_limit(self):
        return self.word(48) / 1000 if self.torque_on else 0.0

    @property
    def goal_deg(self):
        goal = min(max(self.word(42), self.word(9)), self.word(11))  # clamped without a word
        return self.angle_deg + self.turns * (goal - self._tick(self.angle_deg)) * DEG_PER_TICK

    @property
    def top_speed_deg_s(self):
        unit = 1 if self.registers[18] & 4 else 50
        return min(self.word(46) * unit * DEG_PER_TICK or 276, 276)

    @property
    def free_speed_deg_s(self):
        """Of the 12 V type, or on a lower supply the 7.4 V type."""
        return 276 * self.supply_v / 12 if self.supply_v > 8.4 else 60 / 0.238 * self.supply_v / 6

    @property
    def acceleration_deg_s2(self):
        return 8.7 * min(self.registers[41] or 254, self.registers[85])

    def write(self, address, content):
        if address in self.read_only:
            return
        self.registers[address : address + len(content)] = content
        if address <= 42 < address + len(content):
            self.registers[40] = 1  # a goal turns the torque on

    def read(self, address, size, now_s):
        tremor_deg = self.tremor_deg * math.sin(2 * math.pi * 6 * now_s)
        self.set_word(56, round(self._tick(self.angle_deg + tremor_deg)) % 4096)
        self.set_word(60, round(1000 * self.load), sign_bit=10)
        self.set_word(69, round(self.current_a / 0.0065))
        self.registers[62:66] = bytes([round(10 * self.supply_v), round(self.temperature_c), 0, self.error])
        return bytes(self.registers[address : address + size])

    def pursue(self, seconds):
        """It gathers speed within its acceleration. Braking is not limited."""
        top_deg_s = min(self.top_speed_deg_s, self.speed_deg_s + self.acceleration_deg_s2 * seconds)
        most_deg = top_deg_s * seconds
        onward_deg = min(max(self.goal_deg - self.setpoint_deg, -most_deg), most_deg)
        self.speed_deg_s = max(
            abs(onward_deg) / seconds, self.speed_deg_s - self.acceleration_deg_s2 * seconds
        )
        self.setpoint_deg = self.setpoint_deg + onward_deg if self.torque_on else self.angle_deg

    def heat(self, seconds):
        """A drive that stays above register 36 for as long as 35 says raises the overload alarm."""
        stalled = abs(self.load) if self.speed_deg_s < 1 else 0.0
        self.temperature_c += (
            (ROOM_C + FULL_DRIVE_RISE_C * stalled**2 - self.temperature_c) * seconds / COOLING_S
        )
        self._overloaded_s = self._overloaded_s + seconds if 100 * stalled > self.registers[36] else 0.0
        if self._overloaded_s > self.registers[35] / 100:
            self.error |= 32

    def _tick(self, angle_deg):
        return (self._encoder_zero + self.turns * angle_deg / DEG_PER_TICK - self.word(31, 11)) % 4096


def move_weightless(servos, seconds):
    for servo in servos:
        most_deg = 0 if servo.blocked else servo.torque_limit * servo.free_speed_deg_s * seconds
        step_deg = min(max(servo.setpoint_deg - servo.angle_deg, -most_deg), most_deg)
        step_deg = max(step_deg, min(servo.stop_deg - servo.angle_deg, 0))
        servo.angle_deg += step_deg
        strain = math.radians(servo.setpoint_deg - servo.angle_deg) * STIFFNESS_NM_RAD / STALL_NM
        duty = strain + step_deg / seconds / servo.free_speed_deg_s
        servo.load = min(max(duty, -servo.torque_limit), servo.torque_limit)


class Physics:
    """`hand`, if set, is called with this before each step, and may push the arm."""

    def __init__(self, scene, cube=False):
        import mujoco

        self._mujoco, self.hand = mujoco, None
        spec = mujoco.MjSpec.from_file(str(scene))
        if cube:
            body = spec.worldbody.add_body(name="cube", pos=(1, 1, CUBE_M / 2))
            body.add_freejoint()
            body.add_geom(type=mujoco.mjtGeom.mjGEOM_BOX, size=[CUBE_M / 2] * 3, mass=CUBE_KG, condim=4)
            spec.option.cone, spec.option.impratio = mujoco.mjtCone.mjCONE_ELLIPTIC, 10  # or a grip creeps
        self.model = spec.compile()
        self.model.actuator_gainprm[:, 0] = STIFFNESS_NM_RAD
        self.model.actuator_biasprm[:, 1:3] = -STIFFNESS_NM_RAD, 0
        self.data = mujoco.MjData(self.model)

    @property
    def cube_mm(self):
        return 1000 * self.data.qpos[6:9]

    def place_cube(self, x_mm, y_mm, turn_deg=0.0):
        half = math.radians(turn_deg) / 2
        self.data.qpos[6:] = x_mm / 1000, y_mm / 1000, CUBE_M / 2, math.cos(half), 0, 0, math.sin(half)
        self.data.qvel[6:] = 0

    def __call__(self, servos, seconds):
        for index, servo in enumerate(servos):
            self.data.qpos[index] = math.radians(servo.angle_deg)
            self.data.ctrl[index] = math.radians(servo.setpoint_deg)
            self.model.actuator_forcerange[index] = np.array([-1, 1]) * STALL_NM * servo.torque_limit
            self.model.dof_damping[index] = 1e4 if servo.blocked else 0.6  # the motor's back EMF
        if self.hand:
            self.hand(self)
        self._mujoco.mj_step(self.model, self.data, round(seconds / STEP_S))
        for index, servo in enumerate(servos):
            servo.angle_deg = math.degrees(self.data.qpos[index])
            servo.load = self.data.actuator_force[index] / STALL_NM


@dataclass
class Log:
    """What was seen on the wire. Times are `time.monotonic()`."""

    writes: list = field(default_factory=list)  # (address, {servo id: bytes})
    goals: list = field(default_factory=list)  # (time, [tick of each servo])
    angles_deg: list = field(default_factory=list)  # the true angles, at each poll
    polls_s: list = field(default_factory=list)
    replies: int = 0

    @property
    def polls(self):
        return len(self.polls_s)

    def last_moving_goal_s(self):
        goals = list(self.goals)
        moving = [at_s for (_, old), (at_s, new) in pairwise(goals) if old != new]
        return moving[-1] if moving else -math.inf


class ServoBus:
    """With `stepped`, 20 ms pass at each poll, however quickly the polls come."""

    def __init__(self, folder, scene=None, start_deg=FOLDED_DEG, *, stepped=False, cube=False):
        self.port = folder / "ttyARM"
        self.servos = [Servo(index, angle_deg) for index, angle_deg in enumerate(start_deg)]
        self.log = Log()
        self.corrupt_every = self.drop_every = 0
        self.lock = threading.Condition()
        self.physics = Physics(scene, cube) if scene else move_weightless
        self._stepped = stepped
        self._now_s, self._moved_at_s = 0.0, time.monotonic()

        self.calibration = folder / "calibration.json"
        table = {
            name: {"id": servo, "drive_mode": 0, "homing_offset": offset, "range_min": low, "range_max": high}
            for servo, (name, offset, (low, high)) in enumerate(zip(NAMES, OFFSETS, RANGES, strict=True), 1)
        }
        self.calibration.write_text(json.dumps(table, indent=4))
        self.plug_in()

    def __getitem__(self, name):
        return self.servos[NAMES.index(name)]

    def place(self, angles_deg):
        """Move the arm by hand."""
        with self.lock:
            for servo, angle_deg in zip(self.servos, angles_deg, strict=True):
                servo.angle_deg = servo.setpoint_deg = angle_deg

    @property
    def angles_deg(self):
        return np.array([servo.angle_deg for servo in self.servos])

    def goals_deg(self):
        return (np.array([ticks for _, ticks in self.log.goals]) - ZERO_TICKS) * DEG_PER_TICK

    def plug_in(self):
        self._master, self.far_end = pty.openpty()
        tty.setraw(self.far_end)
        os.set_blocking(self._master, False)
        self.port.symlink_to(os.ttyname(self.far_end))
        self._plugged = True
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def unplug(self):
        if self._plugged:
            self._plugged = False
            self._thread.join()
            self.port.unlink()
            os.close(self._master)
            os.close(self.far_end)

    def await_replies(self, polls_before):
        """Wait until one more poll has been answered, and the answer can be read."""
        with self.lock:
            assert self.lock.wait_for(lambda: self.log.polls > polls_before, 30)
        select.select([self.far_end], [], [], 10)

    def pass_time(self, seconds):
        with self.lock:
            for _ in range(round(seconds / 0.01)):
                for servo in self.servos:
                    servo.pursue(0.01)
                    servo.heat(0.01)
                self.physics(self.servos, 0.01)
                self._now_s += 0.01

    def _serve(self):
        pending = b""
        while self._plugged:
            if select.select([self._master], [], [], 0.02)[0]:
                pending += os.read(self._master, 4096)
            arrived_s = time.monotonic()
            while (start := pending.find(b"\xff\xff")) >= 0 and len(pending) > start + 3:
                end = start + 4 + pending[start + 3]
                if len(pending) < end:
                    break
                packet, pending = pending[start + 2 : end], pending[end:]
                if sum(packet) % 256 == 255:
                    with self.lock:
                        self._obey(packet[0], packet[2], packet[3:-1], arrived_s)
            if not self._stepped:
                elapsed_s = 0.01 * ((time.monotonic() - self._moved_at_s) // 0.01)
                self._moved_at_s += elapsed_s
                self.pass_time(elapsed_s)

    def _obey(self, target, instruction, parameters, arrived_s):
        if instruction == 0x01:
            self._reply([target], 0, 0)
        elif instruction == 0x02:
            self._reply([target], *parameters)
        elif instruction == 0x03:
            targets = range(1, 7) if target == 0xFE else [target]
            self._write(parameters[0], dict.fromkeys(targets, parameters[1:]), arrived_s)
            self._reply([target], 0, 0)
        elif instruction == 0x82:
            if self._stepped:
                self.pass_time(0.02)
            self._reply(parameters[2:], *parameters[:2])
            self.log.angles_deg.append(self.angles_deg)
            self.log.polls_s.append(arrived_s)
            self.lock.notify_all()
        elif instruction == 0x83:
            width = parameters[1] + 1
            rows = [parameters[start : start + width] for start in range(2, len(parameters), width)]
            self._write(parameters[0], {row[0]: row[1:] for row in rows}, arrived_s)
        else:
            raise AssertionError(f"instruction {instruction:#x} must never be sent")

    def _write(self, address, contents, arrived_s):
        self.log.writes.append((address, contents))
        for servo, content in contents.items():
            self.servos[servo - 1].write(address, content)
        if any(address <= 42 < address + len(content) for content in contents.values()):
            self.log.goals.append((arrived_s, [servo.word(42) for servo in self.servos]))

    def _reply(self, targets, address, size):
        replies = b"".join(self._answer(target, address, size) for target in targets)
        if select.select([], [self._master], [], 0)[1]:
            os.write(self._master, replies)

    def _answer(self, target, address, size):
        if not 1 <= target <= 6 or (servo := self.servos[target - 1]).silent:
            return b""
        self.log.replies += 1
        body = bytearray([target, size + 2, servo.error, *servo.read(address, size, self._now_s)])
        body.append(~sum(body) % 256)
        if self.corrupt_every and self.log.replies % self.corrupt_every == 0:
            body[self.log.replies // self.corrupt_every % len(body)] ^= 0x14
        dropped = self.drop_every and self.log.replies % self.drop_every == 0
        return b"" if dropped else b"\xff\xff" + body
