"""Makes a place or a motion of what the servos read while a person guided the arm."""

import numpy as np

from mien.actuators.arm.paths import smoothed
from mien.safety.kinematics import Floats
from mien.signals import TaughtKind

SETTLING_TICKS = 25  # in which an arm that has just gone limp sinks
STILL_DEG, MOVED_DEG = 1.0, 5.0
KEPT_STILL_TICKS = 10
WORKED_DEG = 10.0  # a gripper that turns back by this much was worked
DETOUR_DEG = 40.0  # of turning back, in any one joint, that the way to a mere place does not have
SQUEEZE_DEG, REOPENED_DEG = 4.0, 3.0


def shown_path(readings_deg: Floats) -> Floats | None:
    """Without the stillness before and after, and without the encoders' steps. None if it never moved."""
    readings_deg = readings_deg[min(SETTLING_TICKS, len(readings_deg) // 4) :]
    if not len(readings_deg) or np.ptp(readings_deg, axis=0).max() < MOVED_DEG:
        return None
    first = int((np.abs(readings_deg - readings_deg[0]).max(axis=1) > STILL_DEG).argmax())
    after = int((np.abs(readings_deg - readings_deg[-1]).max(axis=1) > STILL_DEG)[::-1].argmax())
    return smoothed(
        readings_deg[max(first - KEPT_STILL_TICKS, 0) : len(readings_deg) - after + KEPT_STILL_TICKS], 3
    )


def kind_of(path: Floats, gripper: int | None) -> TaughtKind:
    """A place is reached more or less directly, gripping nothing on the way."""
    coarse = path[::10]
    turned_back_deg = (np.abs(np.diff(coarse, axis=0)).sum(axis=0) - np.abs(coarse[-1] - coarse[0])) / 2
    worked = gripper is not None and turned_back_deg[gripper] > WORKED_DEG
    came_back = np.abs(path[-1] - path[0]).max() < np.abs(path - path[0]).max() / 2
    return (
        TaughtKind.MOTION if worked or came_back or turned_back_deg.max() > DETOUR_DEG else TaughtKind.PLACE
    )


def squeezed(path: Floats, gripper: int | None) -> Floats:
    """Jaws shut on something by hand only touch it. To hold it, they must be asked to go further."""
    if gripper is None:
        return path
    shut, furthest_deg, squeezes_deg = False, float(path[0, gripper]), []
    for angle_deg in path[:, gripper].tolist():
        furthest_deg = min(furthest_deg, angle_deg) if shut else max(furthest_deg, angle_deg)
        if abs(angle_deg - furthest_deg) > (REOPENED_DEG if shut else MOVED_DEG):
            shut, furthest_deg = not shut, angle_deg
        squeezes_deg.append([SQUEEZE_DEG * shut])
    eased_deg = smoothed(np.array(squeezes_deg), 4)[:, 0]
    path = path.copy()
    path[:, gripper] -= eased_deg[(len(eased_deg) - len(path)) // 2 :][: len(path)]
    return path


def handing_over(path: Floats, gripper: int, grip_deg: float, open_deg: float) -> Floats | None:
    """For a gripper that holds something: it lets go only where it was opened. None if it then shuts."""
    angles_deg, path = path[:, gripper], path.copy()
    path[:, gripper] = grip_deg
    opened = angles_deg - np.minimum.accumulate(angles_deg) > WORKED_DEG
    if not opened.any():
        return path
    shut_at = int(angles_deg[: opened.argmax()].argmin())
    opening_deg = angles_deg[shut_at:] - angles_deg[shut_at] - REOPENED_DEG
    if (np.maximum.accumulate(opening_deg) - opening_deg).max() > WORKED_DEG:
        return None
    path[shut_at:, gripper] += np.maximum(opening_deg, 0) / opening_deg.max() * (open_deg - grip_deg)
    return path
