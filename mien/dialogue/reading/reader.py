"""Reads an utterance once: safety first, then what it asks for."""

from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from functools import partial
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from mien.dialogue.reading.answers import answer_in, withdraws
from mien.dialogue.reading.arm import calls_someone_else
from mien.dialogue.reading.bluntness import without_bluntness
from mien.dialogue.reading.fragments import read_fragment
from mien.dialogue.reading.personal import with_what_is_personal
from mien.dialogue.reading.requests import BELIEVED, IntentModel, find_requests
from mien.language.questions import is_question
from mien.language.words import plain_words
from mien.safety.crisis.detection import is_crisis
from mien.safety.emergency.detection import with_emergency
from mien.safety.stops.commands import with_command
from mien.signals import (
    Act,
    AmendsReading,
    ArmOperation,
    Claim,
    Intent,
    Judge,
    Link,
    Meaning,
    Odds,
    Request,
    Sign,
    TextReading,
)

_SAID_FOR_SAFETY = (Act.STOP, Act.HUSH, Act.CONSENT, Act.RESTART)
_ANY_THING = (Intent.VOICE, Intent.REPEAT, Intent.ARM)
_MOTIONS = (Intent.ARM, Intent.GESTURE)
_SURELY_NO_WARNING = 0.98  # the odds of a motion, chosen on the warnings in training/text/danger


class TextModel(IntentModel, Protocol):
    name: str  # the persona's

    def read(self, text: str) -> TextReading: ...

    def renamed(self, text: str) -> str: ...
    def is_small_talk(self, text: str) -> bool: ...

    def claim_of(self, sentence: str) -> Claim: ...

    def amends(self, text: str) -> AmendsReading: ...

    def talk(self, clause: str, encoded: bool) -> Odds: ...

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]: ...


class Reader:
    """Safe to share between threads.

    Set `is_added_order` to a test for requests to the user's own skills, so that "trash the failed runs" is
    no complaint, and "turn up the stirrer" is not about Mien's voice.
    """

    def __init__(self, model: TextModel) -> None:
        self.model = model
        self.embed = model.embed
        self.amends = model.amends
        self.claim_of = model.claim_of
        self.is_added_order: Callable[[str], bool] = lambda _: False

    def read(self, text: str) -> Meaning:
        asks_for_motion = partial(self._asks_for_motion, text)
        reading = with_command(self.model.renamed(text), self.model.read(text), asks_for_motion)
        meaning = self._with_requests(text, _at_first_sight(text, reading))
        requests = tuple(one for one in meaning.requests if not _says_finished(one))
        finished = requests != meaning.requests or _says_finished(meaning.doubt)
        doubt = None if _says_finished(meaning.doubt) else meaning.doubt
        meaning = with_what_is_personal(
            text, replace(meaning, requests=requests, doubt=doubt), self.model.talk
        )
        return replace(meaning, signs=(*meaning.signs, Sign.FINISHED)) if finished else meaning

    def _asks_for_motion(self, text: str) -> bool:
        odds = self.model.intents(text).items()
        return sum(share for label, share in odds if label.partition(":")[0] in _MOTIONS) > _SURELY_NO_WARNING

    def _with_requests(self, text: str, meaning: Meaning) -> Meaning:
        if meaning.act in _SAID_FOR_SAFETY or meaning.emergency or meaning.crisis or not plain_words(text):
            return meaning
        found = find_requests(text, self.model)
        # "Turn up the stirrer" sounds like "turn up the volume".
        kept = (
            self._as_addressed(one, text)
            for one in found.requests
            if one.intent not in _ANY_THING or not self.is_added_order(one.words)
        )
        found = replace(found, requests=tuple(kept))
        # A name comes with news as often as not: "I'm Sam, and I'm a chemist".
        requested = any(request.intent is not Intent.NAME_GIVE for request in found.requests)
        meaning = replace(
            meaning,
            requests=found.requests,
            doubt=found.doubt if meaning.answer is None else None,
            link=found.link if meaning.answer is None else Link.NONE,
            states=meaning.states and not requested,
            needs_knowledge=not self.model.is_small_talk(text),
        )
        return without_bluntness(text, meaning, self.is_added_order)

    def _as_addressed(self, request: Request, text: str) -> Request:
        """An order that may be a colleague's is not sure enough to move the arm."""
        if request.intent is Intent.ARM and calls_someone_else(self.model.renamed(text)):
            return replace(request, confidence=min(request.confidence, BELIEVED))
        return request


def _says_finished(request: Request | None) -> bool:
    """ "That's it" is ordinary talk, except during a lesson."""
    return request is not None and (request.intent, request.operation) == (Intent.ARM, ArmOperation.FINISH)


def by_rules(text: str, reading: TextReading, judge: Judge | None = None) -> Meaning:
    """All of the meaning that needs no encoder beyond that reading. What is personal needs a judge."""
    meaning = _at_first_sight(text, reading)
    return with_what_is_personal(text, meaning, judge) if judge else meaning


def _at_first_sight(text: str, reading: TextReading) -> Meaning:
    reading = with_emergency(text, reading)
    asks, answer = is_question(text), answer_in(text, reading)
    return Meaning(
        **{field.name: getattr(reading, field.name) for field in fields(TextReading)},
        crisis=not reading.emergency and is_crisis(text, reading.risk),
        fragment=read_fragment(text),
        answer=answer,
        withdraws=withdraws(text),
        asks=asks,
        states=reading.act in (Act.NEUTRAL, Act.DISTRESS) and not asks and answer is None,
    )
