"""Sound from the microphone, and the turns that are heard in it or typed."""

from dataclasses import dataclass

from mien.signals.base import Samples
from mien.signals.meaning import Meaning
from mien.signals.sensing import EcgBlock, Frame
from mien.signals.voices import VoiceMatch

HEARING_RATE_HZ = 16_000


@dataclass(frozen=True, slots=True)
class AudioBlock:
    at_s: float  # of the first sample
    samples: Samples  # mono, at HEARING_RATE_HZ


RawSample = AudioBlock | Frame | EcgBlock


@dataclass(frozen=True, slots=True)
class VoiceActivity:
    """The person began or ceased to make speech sounds."""

    at_s: float
    speaking: bool


@dataclass(frozen=True, slots=True)
class VoiceReading:
    """Affect in the sound of one utterance."""

    at_s: float
    valence: float
    arousal: float  # 0.2 for the speaker's calm voice
    valence_precision: float
    arousal_precision: float
    duration_s: float


@dataclass(frozen=True, slots=True)
class Heard:
    """One whole turn of the person's, spoken or typed."""

    at_s: float
    text: str
    reading: Meaning
    voice: VoiceReading | None = None
    over_own_voice: bool = False  # it overlapped Mien's speech, so it may be an echo
    match: VoiceMatch | None = None  # None where it was typed, or no voice is known


@dataclass(frozen=True, slots=True)
class Answered:
    """Closes a turn of the person's that something other than the mind has dealt with."""


MAX_LINE_CHARACTERS = 2000  # of a line from the console, a chat, ROS, an agent or a practice script


@dataclass(frozen=True, slots=True)
class Typed:
    """A line from the person's keyboard, not yet read."""

    text: str


@dataclass(frozen=True, slots=True)
class LineDropped:
    """A written line that will never be heard."""

    text: str
    cause: str  # for people


@dataclass(frozen=True, slots=True)
class ChatLine:
    """A line of the person's own, from another program."""

    text: str


@dataclass(frozen=True, slots=True)
class ChatBacklog:
    lines: int  # that wait their turn
    dropped: int = 0  # in all, for want of room


@dataclass(frozen=True, slots=True)
class PushToTalk:
    pressed: bool


@dataclass(frozen=True, slots=True)
class Latency:
    """How long one stage of a reply took. `first_sound` runs from the end of the person's speech."""

    at_s: float
    stage: str
    duration_ms: float


# Between the ears and the turn taker.


@dataclass(frozen=True, slots=True)
class Sound:
    """A few hundredths of a second from the microphone, with Mien's echo taken out."""

    at_s: float
    samples: Samples
    speech: bool
    certainty: float = 1.0  # that it is speech
    echo: bool = False  # Mien's voice reached the microphone meanwhile
    masked: bool = False  # and it was not taken out: half duplex

    @property
    def end_s(self) -> float:
        return self.at_s + len(self.samples) / HEARING_RATE_HZ


@dataclass(frozen=True, slots=True)
class StopSpotted:
    """A word that may be "stop" ended at `at_s`."""

    at_s: float
    lone: bool  # its speaker said nothing just before or after it
    sure: bool  # very likely that word, and no other


@dataclass(frozen=True, slots=True)
class Transcribe:
    """Asks the ears for the `Transcription` in these sounds."""

    sounds: tuple[Sound, ...]
    earlier_words: str = ""  # of the same turn
    own_words: str = ""  # what Mien was saying meanwhile
    name: str = ""  # Mien's, as a hint to its spelling
    only_stop: bool = False  # an excerpt of speech that goes on, searched for a stop
    spotted: StopSpotted | None = None  # the word that the excerpt lies around
    needs_name: bool = False  # the turn gets no answer without it
    guess: str = ""  # what was written for the first part of these sounds

    def outdates(self, other: "Transcribe") -> bool:
        """Whether this holds all the sounds that the other searches, and so would find its stop too."""
        searches = other.only_stop and not other.spotted
        return searches and not self.only_stop and bool(self.sounds) and self.sounds[0] is other.sounds[0]


@dataclass(frozen=True, slots=True)
class Transcription:
    job: Transcribe
    text: str = ""  # empty for noise, an echo, or speech that could not be made out
    turn_text: str = ""  # with the earlier words
    reading: Meaning | None = None  # of `turn_text`, if there is any
    completeness: float = 0.5  # the chance that the sentence ends here
    voice: VoiceReading | None = None
    stop: Heard | None = None  # a stop, even among other words
    match: VoiceMatch | None = None  # of the whole turn so far
    written: str = ""  # before any mending, to be the guess when the phrase has grown
