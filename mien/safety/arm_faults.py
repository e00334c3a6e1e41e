"""Tells an abnormal arm from its readings. Time is counted in ticks, so a stalled computer is no fault."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from mien.safety.gate import TICK_S
from mien.safety.kinematics import GRIPPER

STALE_TICKS = 5  # with no reading from a joint, the arm waits
SILENT_TICKS = 25  # and then trips
STRAIN_TICKS = 15
ALARM_TICKS = 5

TRACKING_DEG = 8.0  # backlash and sag come to about 4
SERVO_LAG_S = 0.12
OVERLOAD = 0.9
SWING_DEG, SWINGS, SWING_TICKS = 1.5, 10, 75  # over 3 Hz; no gesture goes above 2.5
HIT_DEG, HITS, HIT_TICKS = 10.0, 5, 1000
# A gripper that stays this far short of its goal, and all but still, has something in it.
GRIP_DEG, GRIP_STILL_DEG, GRIP_TICKS = 2.0, 0.5, 6
PRESSING_TICKS = 100  # being held back for this long counts as another hit


@dataclass(frozen=True, slots=True)
class JointReading:
    angle_deg: float
    effort: float = 0.0  # 1 is the most that the joint is allowed
    temperature_c: float = 20.0
    alarm: str | None = None  # the servo's own complaint, such as "overload"


class Grip:
    """Tells whether something keeps a gripper from closing."""

    def __init__(self) -> None:
        self.holds = False
        self._angles_deg: deque[float] = deque(maxlen=GRIP_TICKS)

    def step(self, angle_deg: float, goal_deg: float) -> None:
        if angle_deg - goal_deg < (GRIP_DEG / 2 if self.holds else GRIP_DEG):
            self.holds = False
            self._angles_deg.clear()
            return
        self._angles_deg.append(angle_deg)
        still = max(self._angles_deg) - min(self._angles_deg) < GRIP_STILL_DEG
        self.holds = self.holds or (still and len(self._angles_deg) == GRIP_TICKS)


class _Swings:
    """When an angle last turned back."""

    def __init__(self, swing_deg: float) -> None:
        self._swing_deg = swing_deg
        self._direction, self._furthest_deg = 1.0, 0.0
        self._ticks: deque[int] = deque(maxlen=SWING_TICKS)

    def reverses(self, tick: int, angle_deg: float) -> bool:
        onward_deg = (angle_deg - self._furthest_deg) * self._direction
        if onward_deg > 0:
            self._furthest_deg = angle_deg
        if not onward_deg < -self._swing_deg:
            return False
        self._direction, self._furthest_deg = -self._direction, angle_deg
        self._ticks.append(tick)
        return True

    def lately(self, tick: int) -> int:
        return sum(tick - then <= SWING_TICKS for then in self._ticks)


class JointWatch:
    def __init__(self, name: str, max_temperature_c: float) -> None:
        self.name = name
        self.reading: JointReading | None = None
        self.silent_ticks = 0
        self._max_temperature_c = max_temperature_c
        self._hot = self._alarmed = self._overloaded = self._astray = 0
        self._last_goal_deg: float | None = None
        self._swings, self._asked_swings = _Swings(SWING_DEG), _Swings(SWING_DEG / 2)

    def step(
        self, tick: int, reading: JointReading | None, goal_deg: float | None, working: bool
    ) -> str | None:
        """The fault, if any. `goal_deg` is None while the arm is not being driven."""
        astray = self._is_astray(reading, goal_deg)
        if reading is None:
            self.silent_ticks += 1
            return None
        self.reading, self.silent_ticks = reading, 0
        # At work, a gripper is meant to be blocked. Its driver limits its force, and its heat is watched.
        closing = goal_deg is None or goal_deg < reading.angle_deg
        strains = not (working and self.name == GRIPPER and closing)
        self._hot = _tally(self._hot, ALARM_TICKS, reading.temperature_c >= self._max_temperature_c)
        self._alarmed = _tally(self._alarmed, ALARM_TICKS, reading.alarm is not None)
        self._overloaded = _tally(self._overloaded, STRAIN_TICKS, strains and reading.effort >= OVERLOAD)
        self._astray = _tally(self._astray, STRAIN_TICKS, strains and astray)

        if self._hot == ALARM_TICKS:
            return f"{self.name} is overheating, at {reading.temperature_c:.0f} °C"
        if self._overloaded == STRAIN_TICKS:
            return f"{self.name} is blocked or overloaded"
        if self._alarmed == ALARM_TICKS:
            return f"{self.name} reports {reading.alarm}"
        if self._astray == STRAIN_TICKS:
            return f"{self.name} does not follow its goal, and may be blocked"
        if goal_deg is not None and self._oscillates(tick, reading.angle_deg, goal_deg, working):
            return f"{self.name} is oscillating"
        return None

    def _is_astray(self, reading: JointReading | None, goal_deg: float | None) -> bool:
        last_goal_deg, self._last_goal_deg = self._last_goal_deg, goal_deg
        if reading is None or goal_deg is None or last_goal_deg is None:
            return False
        lag_deg = SERVO_LAG_S * abs(goal_deg - last_goal_deg) / TICK_S
        return not abs(reading.angle_deg - goal_deg) <= TRACKING_DEG + lag_deg

    def _oscillates(self, tick: int, angle_deg: float, goal_deg: float, working: bool) -> bool:
        """A client may ask for a shake, as a jittery policy does. Only swings beyond those count."""
        if working:
            self._asked_swings.reverses(tick, goal_deg)
        reverses = self._swings.reverses(tick, angle_deg)
        return reverses and self._swings.lately(tick) - self._asked_swings.lately(tick) >= SWINGS


class ArmWatch:
    def __init__(self, names: Sequence[str], max_temperature_c: float) -> None:
        self.joints = [JointWatch(name, max_temperature_c) for name in names]
        self._tick = 0
        self._hits: deque[int] = deque(maxlen=HITS)
        self._last_refused_tick = -HIT_TICKS

    @property
    def stale(self) -> bool:
        return any(joint.reading is None or joint.silent_ticks >= STALE_TICKS for joint in self.joints)

    @property
    def silence(self) -> str | None:
        silent = [joint.name for joint in self.joints if joint.silent_ticks >= SILENT_TICKS]
        if not silent:
            return None
        source = "the servo bus" if len(silent) == len(self.joints) else " or ".join(silent)
        return f"no reply from {source}, so the arm's state is unknown"

    def step(
        self,
        readings: Sequence[JointReading | None],
        goals_deg: Sequence[float] | None,
        working: bool = False,
    ) -> str | None:
        """`working`: the goals are a client's or an action's, or the gripper holds something."""
        self._tick += 1
        faults = [
            joint.step(self._tick, readings[index], None if goals_deg is None else goals_deg[index], working)
            for index, joint in enumerate(self.joints)
        ]
        return next(filter(None, faults), None) or self.silence

    def held_back(self, refusal: str, shortfall_deg: float) -> str | None:
        """The gate kept the arm this far from its target in this tick. Gives the fault, if it is one."""
        if shortfall_deg < HIT_DEG:
            return None
        afresh = self._tick - self._last_refused_tick > STRAIN_TICKS
        self._last_refused_tick = self._tick
        if afresh or not self._hits or self._tick - self._hits[-1] >= PRESSING_TICKS:
            self._hits.append(self._tick)
        if len(self._hits) < HITS or self._tick - self._hits[0] > HIT_TICKS:
            return None
        self._hits.clear()
        return f"the arm was repeatedly held back by {refusal}"


def _tally(count: int, most: int, holds: bool) -> int:
    """Up while a condition holds and down while not: one odd reading neither trips nor hides a fault."""
    return min(count + 1, most) if holds else max(count - 1, 0)
