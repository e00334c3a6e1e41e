"""The little that turn taking needs to know about words."""

import re
import unicodedata
from collections.abc import Iterable

from mien.language.own_name import spellings
from mien.language.words import places_of
from mien.signals import Intent, Meaning, Request

HUM = r"m+h*m*|h+m+|u+h+m*|u+m+|e+r+m*|a+h+|a?hem|huh|[嗯呃唔啊]"
ASSENT = (
    r"yeah|yes|yep|yup|ok|okay|all right|alright|right|sure|i see|got it|true|cool|nice|wow|aha|o+h+|(ha)+"
    r"|[对是好哦噢哈]|好的|是的|明白|没错"
)
BACKCHANNEL = re.compile(rf"(({HUM}|{ASSENT}) ?){{1,4}}")
HESITATION = re.compile(r"((u+h+m*|u+m+|e+r+m*|a+h+|a?hem|[呃唔]) ?){1,4}")
MAX_INTERJECTION = 24  # characters
WHOLE_ODDS, LACKING_ODDS = 3.0, 0.25


def is_backchannel(text: str) -> bool:
    """Whether this only says "I am listening"."""
    plain = _plain(text)
    return len(plain) <= MAX_INTERJECTION and bool(BACKCHANNEL.fullmatch(plain))


def is_hesitation(text: str) -> bool:
    plain = _plain(text)
    return len(plain) <= MAX_INTERJECTION and bool(HESITATION.fullmatch(plain))


def calls_by_name(text: str, names: Iterable[str]) -> bool:
    return bool(places_of(text, (spelling for name in names for spelling in spellings(name))))


def readiness(reading: Meaning | None) -> float:
    """By how much the reading multiplies the odds that the turn is over."""
    if reading is None:
        return 1.0
    if any(map(_lacks_a_part, reading.requests)):
        return LACKING_ODDS
    return WHOLE_ODDS if reading.requests or reading.emergency or reading.answer is not None else 1.0


def _lacks_a_part(request: Request) -> bool:
    """As "remind me to order tips" lacks its time. Mien would only ask for what is about to be said."""
    given = request.arguments
    if request.intent is Intent.ALERT_SET:
        return not given.times and given.alert.kind != "stopwatch"
    return bool(given.unplaced) or (request.intent is Intent.NOTE_TAKE and not given.subject)


def _plain(text: str) -> str:
    return " ".join(re.findall(r"\w+", unicodedata.normalize("NFKC", text).casefold()))
