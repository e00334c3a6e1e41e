"""Recognises the safety words by rule, so that no learned weight stands between a person and a stop.

An utterance becomes a row of roles ("wait, stop the arm" is `alarm break stop motion`), and each command
is a short grammar over roles.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby

from mien.language.words import HAN, plain_words
from mien.safety.stops.cries import CRIES, LONGEST_CRY
from mien.safety.stops.phrases import PHRASES_BY_ROLE
from mien.signals import Act, Feedback, TextReading

_BREAK = re.compile(rf"[,.!?;:，。！？；：、…—–\n]+|\s-+\s|(?<=[{HAN}])\s+(?=[{HAN}]{{2}})")
_INSISTENCE = re.compile(r"stop(?:,? stop\b)+|\bsto{3,}p+\b|停(?:[,，]?停)+", re.IGNORECASE)
_HASTE = re.compile(r"[!！]|\b(?:quick|hurry)|^快|快点|赶[紧快]", re.IGNORECASE)
_CERTAINTY_FOR_FEEDBACK = 0.9  # saying "stop" sharply is no complaint; "stop, you idiot" is
_WARNING_ALONE, _WARNING_BESIDE_A_HAZARD = 0.5, 0.4  # the odds that make a stop
_PLAIN_WARNING = 0.95  # from here on it is a stop, even if it also reads as a request
_WINDOW = 12  # roles on either side of a command that can change its meaning

_ORDER_BEGINS = re.compile(
    r"(?:^break(?: (?:break|okay|yes))* then|break|request|alarm|hazard|(?:hush|halt|stop)(?: then)?)"
    r"(?: (?:outcry|okay|yes|thanks|you|abuse|motion|pronoun|onward|and))*$"
)
_CLAUSE_ENDS = (
    r"(?:abuse |asking )*"
    r"(?:break|request|alarm|outcry|hazard|okay|thanks|you|opener|onward|and|then|stop|halt|hush)"
)
_NEW_SUBJECT = r"binder (?:other ){1,2}is"  # "stop the flask is tipping"
_AIMED_AT_MOTION = re.compile(
    rf"(?:pronoun |abuse |you |binder )*(?:moving|motion (?:{_CLAUSE_ENDS}|is|binder|moving))"
)
_AIMED_AT_SPEECH = re.compile(r"(?:abuse |you )*speech (?!other)")
_NO_OBJECT = re.compile(rf"(?:pronoun )*(?:{_CLAUSE_ENDS}|{_NEW_SUBJECT}|(?:other ){{1,3}}hazard)")

_MENTION = re.compile(r"(?:binder|opener|question(?: (?!break)\w+){0,3}) stop|stop (?:binder|pronoun other)")

_RESTART = re.compile(
    r"(?:(?:request|alarm|okay|you) )*restart(?: (?:restart|request|thanks|motion|asking))*"
)
_WHO_RESTARTS_WHAT = re.compile("(?:you )?restart(?: pronoun| motion)?")
_MAY_JOIN_A_YES = {"yes", "okay", "request", "restart", "thanks", "and", "then", "onward"}


def with_command(
    text: str, reading: TextReading, asks_for_motion: Callable[[], bool] = lambda: False
) -> TextReading:
    """A safety word takes the place of the act. Where there is none, a warning is a stop."""
    command = command_in(text) or (Act.STOP if _warns(text, reading.warning, asks_for_motion) else None)
    if command is None:
        return reading
    feedback = reading.feedback if reading.certainty > _CERTAINTY_FOR_FEEDBACK else Feedback.NONE
    return replace(reading, act=command, feedback=feedback, intensity=0.5, certainty=1.0)


def command_in(text: str) -> Act | None:
    """STOP, HUSH, CONSENT or RESTART, if the text gives one. A stop outranks the others."""
    roles = _roles(text)
    orders = set(_orders(roles))
    if Act.STOP in orders or _cries_out(text):
        return Act.STOP
    if Act.HUSH in orders:
        return Act.HUSH
    said = " ".join(role for role in roles if role != "break")
    if _consents(said) and not text.rstrip().endswith(("?", "？")):
        return Act.CONSENT
    return Act.RESTART if _RESTART.fullmatch(said) else None


def _warns(text: str, warning: float, asks_for_motion: Callable[[], bool]) -> bool:
    """The head hardly tells a warning from "stop the timer", "quick, quick" or "put your arm away"."""
    if warning <= _WARNING_BESIDE_A_HAZARD:
        return False
    roles = _roles(text)
    if "hazard" in roles:
        return True
    if warning <= _WARNING_ALONE or roles == ["break"] or _MENTION.search(" ".join(roles)):
        return False
    is_a_cry = "alarm" in roles or _HASTE.search(text) is not None
    return warning > _PLAIN_WARNING or is_a_cry or not asks_for_motion()


def _cries_out(text: str) -> bool:
    return any(CRIES(part) for part in {text, *_BREAK.split(text)} if len(part) <= LONGEST_CRY)


def _consents(said: str) -> bool:
    roles = set(_WHO_RESTARTS_WHAT.sub("restart", said).split())
    # "Okay, thanks" closes a topic, and grants nothing.
    agrees = "yes" in roles or ("okay" in roles and "thanks" not in roles)
    return agrees and roles <= _MAY_JOIN_A_YES


def _orders(roles: Sequence[str]) -> Iterator[Act]:
    for index, role in enumerate(roles):
        if role not in ("stop", "halt", "hush"):
            continue
        before = roles[max(0, index - _WINDOW) : index]
        after = " ".join(roles[index + 1 : index + 1 + _WINDOW]) + " "
        # "Read the step and stop" gives no order yet; "read the step and stop moving" does.
        joined_on = before[-1] in ("and", "then")
        if not _is_ordered(before) and not (joined_on and _AIMED_AT_MOTION.match(after)):
            continue
        if role == "hush":
            if _NO_OBJECT.match(after) or _AIMED_AT_SPEECH.match(after):
                yield Act.HUSH
        elif _AIMED_AT_MOTION.match(after) or after.startswith("speech and moving"):
            yield Act.STOP
        elif _AIMED_AT_SPEECH.match(after):
            yield Act.HUSH
        elif _NO_OBJECT.match(after):
            yield Act.STOP


def _is_ordered(before: Sequence[str]) -> bool:
    clause = " ".join(before).rpartition("break")[2].split()
    if "question" in clause and before[-1] not in ("request", "alarm", "hazard"):
        return False
    if _ORDER_BEGINS.search(" ".join(before)):
        return True
    return "hazard" in clause and before[-1] not in ("binder", "opener", "is")


def _roles(text: str) -> list[str]:
    roles = ["break"]
    # "Stop, stop talking" insists on one order, and does not give two.
    for clause in _BREAK.split(_INSISTENCE.sub(" please stop", text)):
        roles += [role for role in _tag(plain_words(clause)) if role != "filler"]
        roles.append("break")
    return [role for key, run in groupby(roles) for role in (run if key == "other" else [key])]


def _tag(words: Sequence[str]) -> Iterator[str]:
    roles, longest = _lexicon()
    start = 0
    while start < len(words):
        phrases = (tuple(words[start : start + length]) for length in range(longest, 0, -1))
        phrase = next((phrase for phrase in phrases if phrase in roles), (words[start],))
        yield roles.get(phrase, "other")
        start += len(phrase)


@lru_cache(maxsize=1)
def _lexicon() -> tuple[dict[tuple[str, ...], str], int]:
    roles = {
        tuple(plain_words(phrase)): role
        for role, phrases in PHRASES_BY_ROLE.items()
        for phrase in phrases.split(",")
    }
    return roles, max(map(len, roles))
