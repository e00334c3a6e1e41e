"""From the runtime to the face and the console, and back."""

from dataclasses import dataclass

from mien.signals.base import PartStatus
from mien.signals.hearing import Heard, Latency, LineDropped, Typed, VoiceActivity, VoiceReading
from mien.signals.memory import Forgotten, WordsErased
from mien.signals.mind import Event, Ignition, Say, SpeechEnded, State, Turn, ViewerTurn
from mien.signals.motion import Reset, Trip
from mien.signals.sensing import EcgBlock, FaceReading, HeartReading
from mien.signals.skills import SkillResult
from mien.signals.viewers import ViewerErased, ViewerHeard


@dataclass(frozen=True, slots=True)
class Thinking:
    """A reply is being prepared, and nothing of it sounds yet."""

    at_s: float
    active: bool


@dataclass(frozen=True, slots=True)
class SenseSwitch:
    sense: str  # "mic", "camera" or "ecg"
    on: bool


@dataclass(frozen=True, slots=True)
class Lent:
    """A browser began or ceased to feed a sense."""

    sense: str
    on: bool


# What decides the console's page. A recording holds all of it, the ECG trace only if asked.
Shown = (
    State
    | Ignition
    | Typed
    | LineDropped
    | Heard
    | Say
    | SpeechEnded
    | Turn
    | ViewerHeard
    | ViewerTurn
    | Event
    | Trip
    | Reset
    | Thinking
    | VoiceActivity
    | VoiceReading
    | FaceReading
    | HeartReading
    | EcgBlock
    | Latency
    | PartStatus
    | SenseSwitch
    | Lent
    | Forgotten
    | SkillResult
    | WordsErased
    | ViewerErased
)
