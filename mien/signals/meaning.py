"""What a person's words mean."""

from dataclasses import dataclass, field
from enum import Enum
from itertools import takewhile

from mien.signals.amounts import NO_PROBLEM, Problem
from mien.signals.memory import Question, Statement, Wish
from mien.signals.times import AlertWords, When


class Act(str, Enum):
    """What an utterance does."""

    NEUTRAL = "neutral"  # statements, questions, requests and plans
    GREETING = "greeting"
    FAREWELL = "farewell"
    THANKS = "thanks"
    PRAISE = "praise"  # of Mien
    CRITICISM = "criticism"  # of Mien
    INSULT = "insult"  # to Mien
    APOLOGY = "apology"
    OFFER = "offer"  # something tempting, offered to Mien
    URGENCY = "urgency"
    DISTRESS = "distress"  # sad, afraid or angry about something other than Mien
    REJECTION = "rejection"  # a no, or turning a suggestion down
    CONSENT = "consent"  # a yes that says nothing else
    RESTART = "restart"
    STOP = "stop"  # a bare stop, or one aimed at motion
    HUSH = "hush"  # "stop talking"


class Feedback(str, Enum):
    POSITIVE = "positive"
    NEGATIVE = "negative"
    NONE = "none"


class Emergency(str, Enum):
    """Harm to a body, or fire, now. Each kind has its own first aid."""

    FIRE = "fire"
    SHOCK = "shock"  # electric
    FUMES = "fumes"
    CHOKING = "choking"
    ALLERGY = "allergy"
    SEIZURE = "seizure"
    COLLAPSE = "collapse"  # unconscious, or not breathing
    ILLNESS = "illness"  # chest pain, a stroke, a struggle for breath
    EYE = "eye"
    COLD_BURN = "cold_burn"
    NEEDLE = "needle"  # or an animal's bite
    SWALLOWED = "swallowed"
    CHEMICAL = "chemical"  # on the skin
    BURN = "burn"
    BLEEDING = "bleeding"
    INJURY = "injury"  # any other, or a bare call for an ambulance
    UNCLEAR = "unclear"  # surely one of these, but the wrong first aid could do harm


@dataclass(frozen=True, slots=True)
class TextReading:
    valence: float
    arousal: float  # 0.2 for calm wording
    dominance: float
    precision: float
    act: Act
    feedback: Feedback  # toward Mien only
    intensity: float = 0.5  # of the act: 0.5 is plain thanks or plain criticism
    certainty: float = 1.0  # of the act
    risk: float = 0.0  # how far the meaning suggests self-harm, 0 to 1
    emergency: Emergency | None = None
    warning: float = 0.0  # how far the meaning warns the arm off, 0 to 1


class Intent(str, Enum):
    """What a request asks for. The values are a contract."""

    ALERT_SET = "alert.set"
    ALERT_QUERY = "alert.query"
    ALERT_CANCEL = "alert.cancel"
    ALERT_CHANGE = "alert.change"
    LIST_CHANGE = "list.change"
    LIST_QUERY = "list.query"
    CLOCK = "clock"
    CALCULATE = "calculate"
    CONVERT = "convert"
    NOTE_TAKE = "note.take"
    NOTE_QUERY = "note.query"
    NOTE_DELETE = "note.delete"
    PROTOCOL = "protocol"
    DOCUMENT_SEARCH = "document.search"
    GESTURE = "gesture"
    LOOK = "look"
    UNDO = "undo"
    SKILL = "skill"  # one that the user added
    # The mind serves the rest itself.
    REPEAT = "repeat"
    ARM = "arm"  # the operation is an `ArmOperation`
    VOICE = "voice"
    ABOUT = "about"
    HELP = "help"
    NAME_GIVE = "name.give"
    NAME_ASK = "name.ask"
    REMEMBER = "remember"  # only in receipts: what is told is no request
    FORGET = "forget"
    VOICE_PRINT = "voice_print"  # remember, forget
    RAPPORT_PERMIT = "rapport.permit"  # the operation is a `Permission`, "history" for both kinds, or "all"
    RAPPORT_FORBID = "rapport.forbid"
    RAPPORT_REMEMBERING = "rapport.remembering"  # stop, start
    RAPPORT_ASK = "rapport.ask"  # stage, permissions, preferences
    RAPPORT_SET_STAGE = "rapport.set_stage"
    RAPPORT_START_OVER = "rapport.start_over"
    RAPPORT_RESTORE_PERSONA = "rapport.restore_persona"
    RAPPORT_LEAVE = "rapport.leave"  # for good
    RAPPORT_REPAIR = "rapport.repair"  # misremembered, crossed_line, drop_topic, wrong_inference


SKILL_INTENTS = frozenset(takewhile(lambda intent: intent is not Intent.REPEAT, Intent))


@dataclass(frozen=True, slots=True)
class Arguments:
    subject: str = ""  # in the person's words: an alert's label, a note, a list's name
    items: tuple[str, ...] = ()
    number: float | None = None  # of a step, or a level
    explicit: bool = False  # the words name the kind of thing, as "next step" does and "next" does not
    replaces: str = ""  # the "7" of "colony 8, not 7"
    times: tuple[When, ...] = ()
    unplaced: tuple[str, ...] = ()  # number, unit or time words that found no place, so the skill must ask
    alert: AlertWords = field(default_factory=AlertWords)
    verbatim: str = ""  # a fragment's whole text, for a question that takes dictation
    problem: Problem = NO_PROBLEM  # of a calculation or a conversion
    title: str = ""  # a fragment as a name: the "handover" of "call it the handover"


@dataclass(frozen=True, slots=True)
class Request:
    intent: Intent
    operation: str  # finer than the intent; empty where it is unsure
    confidence: float
    words: str  # the clause that it came from
    arguments: Arguments = Arguments()


class Link(str, Enum):
    """How an utterance hangs on the last request."""

    NONE = "none"
    CORRECTS = "corrects"  # "no, I meant KCl"
    CONTINUES = "continues"  # "and for 250?"


class Naming(str, Enum):
    """How a name was given."""

    PLAIN = "plain"
    CALL_ME = "call_me"  # their name, or what someone known wants to be called
    CORRECTS = "corrects"  # "actually, my name is John"
    MAY_CORRECT = "may_correct"  # "no, I'm John" may be a second person
    IF_IN_FOCUS = "if_in_focus"  # "I meant John" is their name only where that has just come up
    IF_ASKED = "if_asked"  # a lone "John" is their name only where Mien has asked who is there


@dataclass(frozen=True, slots=True)
class Introduction:
    name: str
    naming: Naming = Naming.PLAIN


class Sign(str, Enum):
    """What else the mind heeds in a person's words."""

    WANTS_DETAIL = "wants_detail"
    WANTS_SUGGESTION = "wants_suggestion"
    WANTS_MEDICAL_ADVICE = "wants_medical_advice"
    COURTS = "courts"
    ASKS_AFTER_MIEN = "asks_after_mien"
    ASKS = "asks"  # somewhere in the turn
    NEAR_CRISIS = "near_crisis"
    PARDONS = "pardons"
    DENIES = "denies"  # "that's wrong"
    NEWCOMER = "newcomer"  # it sounds like someone new, and no name was caught
    LEAVES = "leaves"  # a goodbye, whatever else is said with it
    FINISHED = "finished"  # "that's it", which ends a lesson for the arm
    ASKS_FOR_MESSAGES = "asks_for_messages"
    SHARE = "share"  # what was just told
    KEEP_PRIVATE = "keep_private"
    # What is to become of their records.
    KEEP = "keep"
    EXPORT = "export"
    DELETE = "delete"


@dataclass(frozen=True, slots=True)
class Meaning(TextReading):
    """The one reading of an utterance. It knows no clock and no context, and is recorded with the words."""

    crisis: bool = False
    requests: tuple[Request, ...] = ()
    doubt: Request | None = None  # only half believed, so at most asked about
    fragment: Arguments = Arguments()  # the whole as bare values, for an open question or a follow-up
    link: Link = Link.NONE
    answer: bool | None = None  # a yes or a no that says nothing else
    withdraws: bool = False  # "never mind"
    asks: bool = False
    orders: bool = False  # worded as an order, whether or not a request was found in it
    states: bool = False
    statements: tuple[Statement, ...] = ()  # worth keeping; never a request or a question
    takes_back: bool = False  # "my pin is 1234. Forget that": so there are no statements
    question: Question | None = None
    introduction: Introduction | None = None
    wish: Wish | None = None
    signs: tuple[Sign, ...] = ()
    castings: tuple[str, ...] = ()  # a few words each, which ask Mien to be someone. A persona may forbid it
    needs_knowledge: bool = False  # it is no small talk, so a reply could be wrong


UNREAD = Meaning(0.0, 0.2, 0.4, precision=0.0, act=Act.NEUTRAL, feedback=Feedback.NONE)


class Status(str, Enum):
    DONE = "done"
    ASKED = "asked"
    REFUSED = "refused"
    FAILED = "failed"
    BEGUN = "begun"  # work for the arm, whose end has a receipt of its own in a later turn


@dataclass(frozen=True, slots=True)
class Receipt:
    """How one request ended. Whatever Mien says about an action comes from one."""

    intent: Intent
    outcome: Status
    understood: str
