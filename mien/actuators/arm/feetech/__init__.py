"""Feetech STS3215 servos, as in the SO-101 and SO-100.

Their habits shape this driver:

- Writing a goal turns the torque on. So no goal is sent after a trip, or after the torque-off at exit.
- A servo jumps to a stale or clamped goal. So limits are set first, and then the present pose as the goal.
- They have no watchdog. Goals are never more than a tick ahead, so a servo that loses its host stops at once.
- Positions wrap at 4095. Calibration centres each joint, and a range that wraps is refused.
- Overload protection weakens a joint silently. So load, current and status are read in every tick.
- A speed of 0 means full speed, and its unit varies. Each goal carries a cap in the servo's own unit.
- Mixed firmware loses replies, by users' reports. It is refused, as LeRobot refuses it.
"""
