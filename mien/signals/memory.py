"""Memory, and what the mind asks of the state folder."""

from dataclasses import dataclass, field
from enum import Enum

from mien.signals.relationship import Relationship
from mien.signals.voices import VoiceAnswer, VoiceRequest

DEFAULT_PERSON = "default"


@dataclass(frozen=True, slots=True)
class Attitude:
    """All of affect that is stored."""

    value: float  # -1 to 1
    updated_unix_s: float
    apologies_unix_s: tuple[float, ...] = ()  # the recent ones, each of which wears the next


class MemoryKind(str, Enum):
    FACT = "fact"
    PLAN = "plan"  # anything with a time or a date
    PROMISE = "promise"
    EPISODE = "episode"
    PREFERENCE = "preference"


class MemorySource(str, Enum):
    SAID = "said"
    INFERRED = "inferred"


class MemoryStatus(str, Enum):
    ACTIVE = "active"
    RETIRED = "retired"
    # A preference passes through these in turn.
    CANDIDATE = "candidate"
    SHOWN = "shown"
    CONFIRMED = "confirmed"
    STABLE = "stable"


class MemoryPermission(str, Enum):
    OPEN = "open"
    ON_REQUEST = "on_request"  # never brought up unasked


class Wish(str, Enum):
    """The preferences that code acts on. Any other only goes into the prompt."""

    BRIEF = "brief"
    DETAILED = "detailed"
    COMPANY = "company"
    SORTING_OUT = "sorting out"
    ADVICE = "advice"
    FAMILIAR = "familiar"
    FORMAL = "formal"
    NICKNAME = "nickname"


@dataclass(frozen=True, slots=True)
class Statement:
    """One thing that a person told, as it was read. Storage makes a memory of it."""

    text: str  # in their words, without the lead-in
    kind: MemoryKind
    importance: float = 50.0
    valence: float = 0.0
    source: MemorySource = MemorySource.SAID
    hedged: bool = False
    sensitive: bool = False
    taste: bool = False  # a like, or a preference
    asked_to_keep: bool = False
    puts_off: bool = False
    shared: bool = False  # a lab fact, which anyone may be told
    addressee: str | None = None  # it is a message for that person
    introduces: bool = False  # their name, which is no news if Mien has it already
    corrects: bool = False  # "no, ...", "sorry, I meant ..."
    changes: bool = False  # or says "now", "instead" or "any more"
    news: bool = False  # the world has changed, so what was remembered was no mistake
    # These two make no sense alone, and mend an earlier statement.
    calls_off: bool = False  # "it's cancelled"
    lone_value: str | None = None  # of "make it three"


class Wanted(str, Enum):
    EVERYTHING = "everything"
    TIME = "time"
    PLACE = "place"
    NAME = "name"
    PERSON = "person"
    ANYTHING = "anything"


@dataclass(frozen=True, slots=True)
class Question:
    """One that memory might answer."""

    text: str
    wanted: Wanted
    only_memory_knows: bool  # so with nothing stored, the answer is "I don't remember"
    first_person: bool = False
    of_the_past: bool = False
    what_was_said: bool = False
    of_their_own: bool = False  # so a colleague's fact is no answer
    may_want_advice: bool = False  # so a memory must answer it beyond doubt


@dataclass(frozen=True, slots=True)
class Memory:
    text: str  # in the person's words, with relative dates fixed
    kind: MemoryKind
    said_unix_s: float
    source: MemorySource = MemorySource.SAID
    confidence: float = 0.95
    status: MemoryStatus = MemoryStatus.ACTIVE
    permission: MemoryPermission = MemoryPermission.OPEN
    importance: float = 50.0  # 0 to 100
    valence: float = 0.0
    mentions: int = 1
    due: str | None = None  # the ISO date that it speaks of
    replaced_by: int | None = None
    shared: bool = False
    addressee: str | None = None  # until the message is delivered
    id: int = 0  # 0 until stored
    teller: str | None = None  # in a `Recollection`, of what someone else told
    wish: Wish | None = None  # of a preference. It is not stored, but read from the text in a `Recollection`


@dataclass(frozen=True, slots=True)
class Recalled:
    memory: Memory
    relevance: float
    recency: float
    importance: float


@dataclass(frozen=True, slots=True)
class Standing:
    """What the state folder holds about one person, memories aside."""

    person: str = DEFAULT_PERSON
    attitude: Attitude | None = None  # None for a stranger
    relationship: Relationship = field(default_factory=Relationship)


# What the mind asks of the state folder. A request with no turn gets no answer, unless it fails.


@dataclass(frozen=True, slots=True)
class SaveAttitude:
    person: str
    attitude: Attitude
    turn: None = None


@dataclass(frozen=True, slots=True)
class Meet:
    """Answered by that person's `Standing`."""

    person: str
    turn: None = None


@dataclass(frozen=True, slots=True)
class Rename:
    """Ignored if the new name is someone else's, or if the person has memories from before that time."""

    person: str
    name: str
    since_unix_s: float
    turn: None = None


@dataclass(frozen=True, slots=True)
class HandOver:
    """The notes and alerts made since then were someone else's after all. Answered by `Stored`."""

    turn: int
    person: str
    name: str
    since_unix_s: float


@dataclass(frozen=True, slots=True)
class Share:
    """Makes those memories, and any told since then, the lab's or private. Answered by `Stored`."""

    turn: int
    person: str
    shared: bool
    ids: tuple[int, ...] = ()
    since_unix_s: float | None = None


@dataclass(frozen=True, slots=True)
class Delivered:
    """Those messages have been spoken."""

    ids: tuple[int, ...]
    turn: None = None


@dataclass(frozen=True, slots=True)
class Recall:
    turn: int
    person: str
    text: str
    now: str  # ISO 8601, with the time zone's offset
    question: Question | None = None
    putting_off: str | None = None  # the statement that puts something off
    or_else: str | None = None  # who may be the one speaking, and not `person`


@dataclass(frozen=True, slots=True)
class Remember:
    turn: int | None
    person: str
    statements: tuple[Statement, ...] = ()
    now: str = ""
    in_mind: tuple[int, ...] = ()  # just recalled, so "she" or "it" may mean them


@dataclass(frozen=True, slots=True)
class Amend:
    turn: int | None
    person: str
    memories: tuple[Memory, ...]  # stored ones, with a new status or permission


@dataclass(frozen=True, slots=True)
class Forget:
    """Answered by `Forgotten`, or as a trial by `Doomed`."""

    turn: int
    person: str
    now: str
    ids: tuple[int, ...] = ()
    about: str | None = None
    since_unix_s: float | None = None
    latest: bool = False
    everything: bool = False
    undo: bool = False  # only those go, and what they replaced comes back
    trial: bool = False  # nothing goes yet


@dataclass(frozen=True, slots=True)
class Restore:
    """Undoes that person's latest `Forget`, while that is fresh. Answered by `Restored`."""

    turn: int
    person: str


@dataclass(frozen=True, slots=True)
class Relate:
    """Only the fields that differ are written, so that a change made elsewhere meanwhile survives."""

    turn: int | None
    person: str
    before: Relationship
    after: Relationship
    soul_text: str | None = None  # of a persona met for the first time


@dataclass(frozen=True, slots=True)
class FetchPersona:
    turn: int
    digest: str


# What comes back.


@dataclass(frozen=True, slots=True)
class Recollection:
    turn: int
    standing: Standing
    answers: tuple[Recalled, ...] = ()  # to a direct question, best first
    related: tuple[Recalled, ...] = ()
    preferences: tuple[Memory, ...] = ()
    count: int = 0
    put_off: tuple[Memory, ...] = ()  # the same thing put off before, or closed as a topic
    messages: tuple[Memory, ...] = ()  # that others left for them
    theirs_would_answer: bool = False  # a memory of whoever else it may be
    renamed: bool = False  # the operator has corrected their name, to the one in `standing`
    colleagues: tuple[str, ...] = ()  # other known people, as the turn names them


@dataclass(frozen=True, slots=True)
class Stored:
    """The request is on the disk."""

    turn: int
    kept: tuple[Memory, ...] = ()
    retired: int = 0


@dataclass(frozen=True, slots=True)
class Doomed:
    """What a request to forget would take."""

    turn: int
    memories: tuple[Memory, ...] = ()
    entries: tuple[str, ...] = ()  # of the notebook
    tellers: tuple[str, ...] = ()  # of lab facts on that topic, which are not this person's to erase


@dataclass(frozen=True, slots=True)
class Forgotten:
    turn: int
    count: int
    copies: tuple[str, ...] = ()  # recordings and prompt logs that still hold the words


@dataclass(frozen=True, slots=True)
class WordsErased:
    """Something was forgotten or corrected outside the conversation: in the console, or by a command."""


@dataclass(frozen=True, slots=True)
class Restored:
    turn: int
    count: int


@dataclass(frozen=True, slots=True)
class FetchedPersona:
    turn: int
    soul_text: str | None


@dataclass(frozen=True, slots=True)
class StorageFailed:
    turn: int | None
    cause: str
    lost_words: bool = False


SharingRequest = HandOver | Share | Delivered
StorageRequest = (
    SharingRequest
    | SaveAttitude
    | Meet
    | Rename
    | Recall
    | Remember
    | Amend
    | Forget
    | Restore
    | Relate
    | FetchPersona
    | VoiceRequest
)
StorageAnswer = (
    Standing
    | Recollection
    | Stored
    | Doomed
    | Forgotten
    | Restored
    | FetchedPersona
    | StorageFailed
    | VoiceAnswer
)
