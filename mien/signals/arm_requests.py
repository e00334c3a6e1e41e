"""What people, language models and agents ask of the arm, and how that ends."""

from dataclasses import dataclass
from enum import Enum

from mien.signals.meaning import Receipt


class ArmOperation(str, Enum):
    POINT = "point"
    PERFORM = "perform"
    HOLD = "hold"
    GIVE = "give"
    PARK = "park"
    WAKE = "wake"
    TEACH = "teach"
    TEACH_PLACE = "teach_place"
    FINISH = "finish"
    LIST = "list"
    FORGET = "forget"


@dataclass(frozen=True, slots=True)
class ArmRequest:
    """An input, from an agent. It is checked and announced as a person's request is."""

    at_s: float
    operation: ArmOperation
    name: str = ""


@dataclass(frozen=True, slots=True)
class ArmOutcome:
    """An effect: the request of that turn has ended, or now waits for the person."""

    turn: int
    receipt: Receipt
