"""One reply in the making, and the moves that a responder can make in it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from mien.dialogue.tendency import Tendency
from mien.mind.arm.work import Question
from mien.mind.conversation import Pending
from mien.signals import (
    NO_BRIEFING,
    UNREAD,
    Act,
    Briefing,
    Claim,
    Heard,
    Meaning,
    Memory,
    Receipt,
    Recollection,
    SkillAnswer,
    SkillRequest,
    Standing,
    Statement,
    StorageAnswer,
    StorageRequest,
    ToolRound,
    VoiceMatch,
)

if TYPE_CHECKING:
    from mien.mind.situation import Situation

NOTHING_FOUND = Recollection(0, Standing())


@dataclass(slots=True)
class Exchange:
    """Every field holds an immutable value, so that a shallow copy is an independent one."""

    turn: int
    heard: Heard | None  # None where Mien speaks unasked
    language: str  # "en" or "zh"
    tendency: Tendency

    # Responders fill these in.
    answer: StorageAnswer | SkillAnswer | None = None  # to the latest `Consult`
    speaker: str | None = None
    name: str | None = None  # that they give in this turn
    unsure_of_voice: bool = False  # it may not be the speaker's
    found: Recollection = NOTHING_FOUND  # in storage, about what was heard
    pending: Pending | None = None  # the question of Mien's that it may answer
    arm_question: Question | None = None  # likewise
    really_heard: Heard | None = None  # where `heard` is an earlier turn, which waited for this answer
    unplaced: tuple[Statement, ...] = ()  # told earlier, and it is still not known by whom
    messages: tuple[Memory, ...] = ()  # passed on in this reply
    notes: tuple[str, ...] = ()  # for the prompt, before the person's words
    preface: str = ""  # said before the reply
    postscript: str = ""  # and after it
    recalled: tuple[str, ...] = ()
    recall_reasons: tuple[str, ...] = ()
    receipts: tuple[Receipt, ...] = ()
    briefing: Briefing = NO_BRIEFING
    quotes: bool = False  # text from a document, a note or a tool has come up in this turn
    saw_a_quote: bool = False  # the language model has read such text, of this turn or the last
    clock: str = ""  # the time, as the language model was told it
    evidence: tuple[str, ...] = ()  # what else it was given, and may repeat
    volunteered: bool = False
    mends_a_memory: bool = False
    ends_conversation: bool = False
    crisis: bool = False
    emergency: bool = False
    private: bool = False  # kept out of the history
    asks_to_restart: bool = False

    # How far it has come.
    waiting: tuple["Responder", ...] = ()  # those yet to be called, once the `Consult` is answered
    generating: bool = False
    rounds: tuple[ToolRound, ...] = ()
    untold: tuple[Receipt, ...] = ()  # of tool calls
    said_by_model: str = ""  # in this round
    complete: bool = False
    said: str = ""  # whether or not all of it was played
    clauses_passed: int = 0
    sentences: int = 0
    sentence_so_far: str = ""
    held: str = ""  # not yet screened, since the next clause decides what it means
    claim: Claim = Claim.CHAT  # of the sentence under way
    unsupported: tuple[Claim, ...] = ()  # what the dropped sentences claimed
    dropping_sentence: bool = False
    feeling_answered: bool = False

    @property
    def chinese(self) -> bool:
        return self.language == "zh"

    @property
    def text(self) -> str:
        return self.heard.text if self.heard else ""

    @property
    def meaning(self) -> Meaning:
        return self.heard.reading if self.heard else UNREAD

    @property
    def act(self) -> Act:
        return self.meaning.act

    @property
    def gives_help(self) -> bool:
        """Nothing cuts such a reply off, or adds to it."""
        return self.crisis or self.emergency

    @property
    def may_be_echo(self) -> bool:
        return self.heard is not None and self.heard.over_own_voice

    @property
    def match(self) -> VoiceMatch | None:
        return self.heard.match if self.heard else None

    @property
    def may_be_stranger(self) -> bool:
        """A word or two, such as a yes, is too little to doubt that the talk goes on."""
        return self.unsure_of_voice and not (self.match and self.match.brief)

    def cite(self, why: str, *memories: str) -> None:
        """Lists these texts among the memories that the turn used."""
        self.recalled += memories
        self.recall_reasons += (why,) * len(memories)


@dataclass(frozen=True, slots=True)
class Speak:
    text: str  # empty for silence


@dataclass(frozen=True, slots=True)
class Consult:
    """Ask storage or a skill. With the answer in the exchange, `then` takes this responder's place."""

    request: StorageRequest | SkillRequest
    then: "Responder"


@dataclass(frozen=True, slots=True)
class Generate:
    """Let the language model choose the words."""


Move = Speak | Consult | Generate
Responder = Callable[[Exchange, "Situation"], Move | None]
