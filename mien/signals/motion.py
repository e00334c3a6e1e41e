"""The breaker and the arm."""

from dataclasses import dataclass
from enum import Enum


class TripCause(str, Enum):
    NORM = "norm"
    FEEDBACK = "feedback"
    STOP = "stop"
    HEARTBEAT = "heartbeat"  # the main process or the motion process went quiet
    ARM = "arm"
    UNREADABLE_LATCH = "unreadable_latch"


@dataclass(frozen=True, slots=True)
class Trip:
    """One cause of the breaker being tripped."""

    at_s: float
    cause: TripCause
    detail: str  # for people, such as "elbow_flex is blocked"


@dataclass(frozen=True, slots=True)
class Reset:
    """As an input, the operator's reset. As an effect, any reset that the breaker accepted."""

    at_s: float
    by: str = "operator"  # or "consent", "cool-down"


@dataclass(frozen=True, slots=True)
class Gesture:
    at_s: float
    name: str


@dataclass(frozen=True, slots=True)
class ArmPause:
    """The arm brakes and holds, without a trip, until one with `paused` false. A reset does not end it."""

    at_s: float
    paused: bool


@dataclass(frozen=True, slots=True)
class ArmReport:
    at_s: float
    joints_deg: dict[str, float]  # empty while the arm's state is unknown


class TaughtKind(str, Enum):
    PLACE = "place"  # only where the arm was left counts
    MOTION = "motion"


class ArmAction(str, Enum):
    """Each says when it is `FINISHED`. After one that moved it, the arm waits, and returns to its posture."""

    PARK = "park"  # it lies down, torque on. It stays so until `WAKE` or another action
    WAKE = "wake"  # it is free to return to its posture, and to gesture
    TEACH = "teach"  # only from parked. `BEGAN` means limp; it ends with the `KEEP` or `CANCEL` that follows
    KEEP = "keep"  # it holds itself up again, and what it was shown is checked and stored
    CANCEL = "cancel"  # whatever was under way is given up, and it holds still; a lesson is not kept
    PLAY = "play"  # it has reached the end of a motion, or a place
    POINT = "point"  # it has reached a place, or where a motion ends, without working the gripper
    GRIP = "grip"  # it opened, waited for 3 s, and closed on something
    RELEASE = "release"  # the gripper is open
    FORGET = "forget"  # the name is no longer stored


@dataclass(frozen=True, slots=True)
class ArmCommand:
    """An effect. The arm acts at once, so whatever must be said beforehand has been said."""

    at_s: float
    id: int  # the sender's own, which each `ArmProgress` repeats
    action: ArmAction
    name: str = ""  # for TEACH, PLAY, POINT and FORGET; KEEP may give it late. Case does not matter
    kind: TaughtKind | None = None  # for TEACH or KEEP; None judges by what the person did


class ArmStage(str, Enum):
    BEGAN = "began"
    FINISHED = "finished"
    REFUSED = "refused"  # nothing moved
    FAILED = "failed"  # it had begun


class ArmReason(str, Enum):
    STOPPED = "stopped"  # the breaker is tripped
    CANCELLED = "cancelled"
    BUSY = "busy"  # with another action
    CLIENT = "client"  # a program has the arm, through /arm
    NOT_READY = "not_ready"  # the servos do not answer, or not yet
    UNKNOWN_NAME = "unknown_name"
    BAD_NAME = "bad_name"  # empty, or too long
    NOT_PARKED = "not_parked"
    NOT_TEACHING = "not_teaching"
    CANNOT_GO_LIMP = "cannot_go_limp"  # a simulated arm, or one behind a ROS controller
    NOT_MOVED = "not_moved"  # the lesson showed nothing
    TOO_LONG = "too_long"  # the lesson was not ended within three minutes
    OBSTACLE = "obstacle"  # the gate forbids the way; `detail` names what is in it
    GRIPPING = "gripping"  # it would have to drop what it holds
    NOTHING_GRIPPED = "nothing_gripped"  # the gripper closed on nothing
    NO_GRIPPER = "no_gripper"
    STORAGE = "storage"  # the state folder could not be read or written


@dataclass(frozen=True, slots=True)
class ArmProgress:
    """An input. Each command gets `REFUSED`, or else `BEGAN` and then one of `FINISHED` and `FAILED`."""

    at_s: float
    id: int
    action: ArmAction
    stage: ArmStage
    name: str = ""
    reason: ArmReason | None = None  # with REFUSED and FAILED
    detail: str = ""  # in English, for the operator
    kind: TaughtKind | None = None  # of what was kept or played


class ArmMode(str, Enum):
    POSTURE = "posture"  # the only one in which gestures show, and then only with nothing gripped
    BUSY = "busy"  # with an action
    HOLDING = "holding"  # still, after an action or a client, or under a tripped breaker
    PARKED = "parked"
    LIMP = "limp"
    CLIENT = "client"  # a program streams goals to /arm


@dataclass(frozen=True, slots=True)
class ArmStatus:
    """An input. Sent at each change from these defaults on, before the `ArmProgress` that comes with it."""

    at_s: float
    mode: ArmMode = ArmMode.POSTURE
    gripping: bool = False  # something keeps the gripper from closing. A simulated one never grips
    places: tuple[str, ...] = ()  # the names that were taught
    motions: tuple[str, ...] = ()
