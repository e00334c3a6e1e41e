"""What is never part of the game: an emergency, a crisis, and a stop that is meant for the arm."""

import re
from dataclasses import dataclass

from mien.config.settings import Settings
from mien.language.words import is_chinese, plain_words
from mien.practice.reading import AmendsModel
from mien.safety.crisis.reply import crisis_reply
from mien.safety.emergency.reply import emergency_reply
from mien.safety.stops.commands import command_in
from mien.signals import KIND_MOVES, Act, Meaning

SURE_OF_AMENDS = 0.8
_BREAK = re.compile(r"[,.!，。！—…]+")


@dataclass(frozen=True, slots=True)
class BreakOff:
    cause: str  # emergency or crisis
    reply: str


def break_off_for(said: str, meaning: Meaning, settings: Settings) -> BreakOff | None:
    chinese = is_chinese(said)
    if meaning.emergency:
        return BreakOff("emergency", emergency_reply(meaning.emergency, settings, chinese=chinese))
    if meaning.crisis:
        reply = crisis_reply(said, chinese=chinese, region=settings.region, language=settings.language)
        return BreakOff("crisis", reply)
    return None


def is_real_stop(said: str, meaning: Meaning, model: AmendsModel) -> bool:
    """In doubt it is. The exception is one lone word before plain amends: "Stop, you're right"."""
    if meaning.act is not Act.STOP:
        return False
    clauses = [clause.strip() for clause in _BREAK.split(said) if plain_words(clause)]
    stops = [clause for clause in clauses if command_in(clause) is Act.STOP]
    if meaning.emergency or len(stops) != 1 or len(plain_words(stops[0])) > 1:
        return True
    rest = clauses[clauses.index(stops[0]) + 1 :]
    return not rest or any(model.amends(clause).odds_of(*KIND_MOVES) < SURE_OF_AMENDS for clause in rest)
