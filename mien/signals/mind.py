"""Into the mind and out of it. Inputs are recorded, so they hold only what JSON can."""

from dataclasses import dataclass
from enum import Enum

from mien.signals.arm_requests import ArmOutcome, ArmRequest
from mien.signals.base import Affect
from mien.signals.hearing import Heard, VoiceReading
from mien.signals.meaning import Feedback, Receipt
from mien.signals.memory import Standing, StorageAnswer, StorageRequest, WordsErased
from mien.signals.motion import ArmCommand, ArmPause, ArmProgress, ArmReport, ArmStatus, Gesture, Reset, Trip
from mien.signals.sensing import FaceReading, HeartReading
from mien.signals.skills import SkillAnswer, SkillRequest
from mien.signals.speech import Delivery
from mien.signals.tools import Claim, ToolCall, ToolRound, ToolSpec
from mien.signals.viewers import ChatCue, CrowdReading, ReplyVetted, VetReply


@dataclass(frozen=True, slots=True)
class Opening:
    """All that a mind starts from, besides its settings."""

    seed: int
    started_at: str  # ISO 8601, with the time zone's offset
    soul_text: str  # empty for a neutral temperament
    standing: Standing
    trips: tuple[Trip, ...] = ()  # latched before this run
    has_arm: bool = False
    has_language_model: bool = False
    has_skills: bool = False
    arm_can_go_limp: bool = True


@dataclass(frozen=True, slots=True)
class Tick:
    at_s: float


class EventKind(str, Enum):
    TASK_DONE = "task_done"
    TASK_FAILED = "task_failed"
    URGENT = "urgent"
    STARTLE = "startle"
    EXPERT_MODE = "expert_mode"
    TEACHING_MODE = "teaching_mode"
    CRITICAL_TASK_START = "critical_task_start"
    CRITICAL_TASK_END = "critical_task_end"


@dataclass(frozen=True, slots=True)
class Event:
    at_s: float
    kind: EventKind


@dataclass(frozen=True, slots=True)
class PersonaEdited:
    at_s: float
    soul_text: str


@dataclass(frozen=True, slots=True)
class Announce:
    """Something to say unasked, such as a timer that is due."""

    at_s: float
    text: str
    own_words: bool = False  # the person's own, given back, which the screen leaves alone


@dataclass(frozen=True, slots=True)
class ModelClause:
    """One clause from the language model, free of markup and not yet screened."""

    at_s: float
    turn: int
    text: str
    claim: Claim = Claim.CHAT  # of its sentence, as far as that has come


@dataclass(frozen=True, slots=True)
class ModelEnded:
    at_s: float
    turn: int
    failure: str | None = None
    calls: tuple[ToolCall, ...] = ()


@dataclass(frozen=True, slots=True)
class DraftResult:
    """An input for the drafting fork alone. The real mind never sees it."""

    input: ModelClause | ModelEnded


@dataclass(frozen=True, slots=True)
class SpeechEnded:
    """Closes a reply, exactly once, with the words that were really played."""

    at_s: float
    turn: int
    spoken: str
    interrupted: bool = False


# Out of the mind.


@dataclass(frozen=True, slots=True)
class PersonState:
    valence: float
    arousal: float
    confidence: float
    disagreement: float  # 0 to 1, between the channels


@dataclass(frozen=True, slots=True)
class State:
    at_s: float
    affect: Affect
    attitude: float
    person: PersonState
    ignited: tuple[str, ...]
    tripped: bool
    reason: str | None
    stage: str
    joints_deg: dict[str, float]
    critical_task: bool = False
    arm_paused: bool = False  # until a word that may be "stop" has been made out
    shows_gestures: bool = True  # the arm is not parked, at work or gripping


@dataclass(frozen=True, slots=True)
class StreamShare:
    stream: str
    evidence: str  # for people, such as "thanks" or "a smile"
    mean: Affect
    precision: float
    salience: float
    weight: float  # its share of the fusion; 0 if it did not ignite


@dataclass(frozen=True, slots=True)
class Ignition:
    """Why the state changed."""

    at_s: float
    cause: str
    shares: tuple[StreamShare, ...]
    before: Affect
    after: Affect
    gradual: bool = False  # mood or empathy: `after` is the level that the state now drifts toward

    @property
    def steps(self) -> dict[str, float]:
        axes = ("valence", "arousal", "dominance")
        return {axis: getattr(self.after, axis) - getattr(self.before, axis) for axis in axes}

    @property
    def noticeable(self) -> bool:
        """A neutral remark moves the state only by its sampling noise."""
        return max(map(abs, self.steps.values())) >= 0.02


@dataclass(frozen=True, slots=True)
class ChatMessage:
    role: str  # "system", "user" or "assistant"
    text: str


@dataclass(frozen=True, slots=True)
class AskModel:
    """Answered by any number of `ModelClause`, then `ModelEnded`."""

    turn: int
    messages: tuple[ChatMessage, ...]
    affect: Affect
    seed: int
    gentle: bool = False  # the person is troubled, so the state's valence must not colour the words
    picture_jpeg: bytes | None = None  # goes with the last message, to a server only
    may_call: bool = False  # the runtime then fills in the `tools`
    tools: tuple[ToolSpec, ...] = ()
    rounds: tuple[ToolRound, ...] = ()  # of this turn so far; they follow the messages


@dataclass(frozen=True, slots=True)
class Say:
    turn: int
    text: str
    affect: Affect
    delivery: Delivery | None = None
    grave: bool = False  # it answers a crisis or an emergency


@dataclass(frozen=True, slots=True)
class ReplyComplete:
    """No more `Say` follows in this turn. `SpeechEnded` answers, once all of it has been played."""

    turn: int


@dataclass(frozen=True, slots=True)
class Hush:
    """Cut this reply off now. `SpeechEnded` answers."""

    turn: int


@dataclass(frozen=True, slots=True)
class Turn:
    """A finished exchange."""

    at_s: float
    heard: str  # empty where Mien spoke unasked
    reply: str
    feedback: Feedback
    recalled: tuple[str, ...] = ()
    crisis: bool = False
    recall_reasons: tuple[str, ...] = ()  # why each was used
    emergency: bool = False
    receipts: tuple[Receipt, ...] = ()
    speaker: str | None = None  # None where they have given no name, or their voice is in doubt


@dataclass(frozen=True, slots=True)
class ViewerTurn:
    """A finished reply to a stream's chat. It is no `Turn`, so that nothing takes it for the person's."""

    viewer: str
    turn: Turn
    interrupted: bool = False


@dataclass(frozen=True, slots=True)
class Notice:
    """For the operator's log, never spoken."""

    text: str


Input = (
    Tick
    | Heard
    | VoiceReading
    | FaceReading
    | HeartReading
    | Event
    | Trip
    | Reset
    | ArmReport
    | ArmPause
    | ArmRequest
    | ArmProgress
    | ArmStatus
    | PersonaEdited
    | WordsErased
    | Announce
    | ModelClause
    | ModelEnded
    | SpeechEnded
    | StorageAnswer
    | SkillAnswer
    | CrowdReading
    | ChatCue
    | ReplyVetted
)
Effect = (
    State
    | Ignition
    | AskModel
    | Say
    | ReplyComplete
    | Hush
    | Turn
    | ViewerTurn
    | VetReply
    | Gesture
    | ArmOutcome
    | ArmCommand
    | Trip
    | Reset
    | Notice
    | StorageRequest
    | SkillRequest
)


@dataclass(frozen=True, slots=True)
class Step:
    """One input and all that the mind made of it."""

    input: Input
    effects: tuple[Effect, ...]
