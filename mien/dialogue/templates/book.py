"""The shape of one language's templates."""

from dataclasses import dataclass
from enum import Enum, auto

from mien.config.soul.temperament import Manner
from mien.signals import Act, TripCause


class Cue(Enum):
    """An occasion to speak that is not an act of the person's."""

    QUESTION = auto()  # one that only a language model could answer
    WARMTH = auto()  # added to a friendly reply when the state is warm
    NOT_FOLLOWED = auto()
    NO_ANSWER = auto()
    MODEL_FAILED = auto()
    MODEL_BROKE_OFF = auto()  # ends the sentence that the model began
    BREAK = auto()
    PAUSED = auto()
    NOTICED = auto()
    ASK_RESTART = auto()
    ASK_OPERATOR = auto()
    COOLING = auto()
    SAY_RESTART = auto()
    STAYING_PAUSED = auto()
    STILL_SETTLING = auto()
    RESTARTED = auto()


Wordings = dict[Act | Cue, tuple[str, ...]]


@dataclass(frozen=True, slots=True)
class TemplateBook:
    manners: dict[Manner, Wordings]  # the plain one is complete, and stands in for what another lacks
    reserved: Wordings  # for a cool state, whatever the manner
    causes: dict[TripCause, str]
    between_sentences: str
