"""A stream's viewers. None of these is a signal of the person's, so no part takes a viewer for them."""

from dataclasses import dataclass
from enum import Enum

from mien.signals.meaning import UNREAD, Meaning
from mien.signals.skills import SkillResult


@dataclass(frozen=True, slots=True)
class ViewerLine:
    """As it came: neither screened nor read."""

    id: str
    viewer: str  # their account; empty if it is unknown
    text: str
    shown_name: str = ""  # where it differs from the account's


class Support(str, Enum):
    FOLLOW = "follow"
    SUBSCRIPTION = "subscription"
    GIFT = "gift"
    RAID = "raid"


@dataclass(frozen=True, slots=True)
class SupportGiven:
    kind: Support
    viewer: str
    shown_name: str = ""


class Measure(str, Enum):
    SKIP = "skip"  # a line, by the host
    DELETE = "delete"  # a line, by the chat service
    BAN = "ban"  # a viewer, whom the chat service itself keeps out from now on
    MUTE = "mute"
    UNMUTE = "unmute"
    FORGET = "forget"
    CLEAR = "clear"


@dataclass(frozen=True, slots=True)
class Moderation:
    measure: Measure
    target: str = ""  # a line's id, or a viewer


@dataclass(frozen=True, slots=True)
class ViewerErased:
    """Their record has gone, at their wish or the host's."""

    viewer: str


class Fate(str, Enum):
    """What became of a line. The values are a contract."""

    WAITING = "waiting"
    ANSWERED = "answered"
    INTERRUPTED = "interrupted"
    FORGOTTEN = "forgotten"
    FAILED = "failed"
    BUSY = "busy"
    LAPSED = "lapsed"
    SPAM = "spam"
    LINK = "link"
    BLOCKED = "blocked"
    MUTED = "muted"
    SKIPPED = "skipped"
    DELETED = "deleted"
    PAUSED = "paused"


@dataclass(frozen=True, slots=True)
class LineFate:
    id: str
    fate: Fate
    waiting: int  # lines in the queue
    reply: str = ""


@dataclass(frozen=True, slots=True)
class ChatQueue:
    """For the console."""

    answering: ViewerLine | None
    waiting: tuple[ViewerLine, ...]  # the next one first
    muted: tuple[str, ...]
    fates: dict[str, int]  # how many lines have met each


# Into the mind. Their turns are numbered below zero, and the person's above.


@dataclass(frozen=True, slots=True)
class CrowdReading:
    at_s: float
    valence: float  # -1 to 1
    excitement: float  # 0 to 1
    voices: int


@dataclass(frozen=True, slots=True)
class ViewerHeard:
    """The line that has been chosen for an answer, with all that the answer may draw on."""

    at_s: float
    turn: int
    viewer: str
    name: str  # fit to be spoken, or empty
    text: str
    reading: Meaning = UNREAD
    attitude: float = 0.0
    returning: bool = False  # they have been here on another day
    earlier: tuple[tuple[str, str], ...] = ()  # their own last lines, each with its reply
    served: SkillResult | None = None  # by a skill that the host allows
    erased: bool | None = None  # their record, if they asked for that


@dataclass(frozen=True, slots=True)
class ThanksDue:
    at_s: float
    turn: int
    kind: Support
    names: tuple[str, ...]  # those that are fit to be spoken
    givers: int


@dataclass(frozen=True, slots=True)
class ChatLull:
    at_s: float
    turn: int


ChatCue = ViewerHeard | ThanksDue | ChatLull


@dataclass(frozen=True, slots=True)
class VetReply:
    """From the mind: words that are not its own, to be read for abuse before they are said to the chat."""

    turn: int
    text: str


@dataclass(frozen=True, slots=True)
class ReplyVetted:
    turn: int
    fit: bool
