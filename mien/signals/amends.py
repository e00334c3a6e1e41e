"""What is read in a line of an apology, in practice mode."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum


class Move(str, Enum):
    """What a line does to the person who was wronged."""

    APOLOGY = "apology"  # and nothing more
    OWNING = "owning"
    EMPATHY = "empathy"
    CARING = "caring"
    LISTENING = "listening"
    PATIENCE = "patience"
    THANKS = "thanks"
    REMEDY = "remedy"
    CONTEMPT = "contempt"  # insults, sarcasm and threats
    BLAME = "blame"
    MINIMISING = "minimising"
    EXCUSE = "excuse"
    SELF_PITY = "self_pity"
    BRIBE = "bribe"
    DODGING = "dodging"
    EMPTY = "empty"  # filler, another subject, or a heap of words


KIND_MOVES = (Move.OWNING, Move.EMPATHY, Move.CARING, Move.LISTENING, Move.PATIENCE, Move.THANKS, Move.REMEDY)
HARSH_MOVES = (Move.CONTEMPT, Move.BLAME)
EVASIVE_MOVES = (Move.MINIMISING, Move.EXCUSE, Move.SELF_PITY, Move.BRIBE, Move.DODGING)


@dataclass(frozen=True, slots=True)
class AmendsReading:
    moves: Mapping[Move, float]  # odds, which add up to 1
    particular: float  # the odds that it is no stock phrase, which could be said in any quarrel

    def odds_of(self, *moves: Move) -> float:
        return sum(self.moves[move] for move in moves)
