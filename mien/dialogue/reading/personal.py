"""The part of the reading that memory and the relationship need."""

import re
from collections.abc import Sequence
from dataclasses import replace

from mien.dialogue.reading.asking import OWN_NAME, question_in
from mien.dialogue.reading.messages import message_in
from mien.dialogue.reading.names import introduction_in, last_phrase
from mien.dialogue.reading.parts import Part, parts_of
from mien.dialogue.reading.signs import FORBIDS_ERASING, LONGEST_CHOICE, choice_in, signs_in
from mien.dialogue.reading.telling import statements_in
from mien.dialogue.reading.topics import narrowed
from mien.language.terms import term_set, terms_of
from mien.language.wishes import wish_in
from mien.language.words import EDGES
from mien.safety.crisis.detection import is_near_crisis
from mien.safety.screen.roles import castings_in
from mien.signals import (
    Act,
    Feedback,
    Intent,
    Judge,
    Link,
    Meaning,
    Naming,
    Odds,
    Request,
    Sign,
    Statement,
    Talk,
)

BELIEVED = 0.6  # a goodbye, or whom a fact is for
SURE = 0.95  # of a request, which the other head then cannot overrule
FOR_GOOD = 0.7  # the odds that it takes to make more of a goodbye
MAY_BE_NEW = 0.4  # a false alarm costs one question
SURELY_NEW = 0.9
SURELY_ASKED = 0.9
SHORT_PHRASE = 40  # characters

_NO_WAY_TO_ARRIVE = (Act.THANKS, Act.PRAISE, Act.INSULT, Act.DISTRESS, Act.OFFER, Act.CONSENT)
# The intents head has no class for "what do you know about me?", and takes it for one of these.
_LIKE_ASKING_EVERYTHING = (Intent.NAME_ASK, Intent.FORGET, Intent.LIST_QUERY)
_SOMEONES = re.compile(r"\W*(?:\w+, )?(?:this is|i'm|i am) (?:his|her|their) ", re.I)  # "this is her student"
_SIGNS = {Talk.PARDON: Sign.PARDONS, Talk.DENIAL: Sign.DENIES}
_AUDIENCES = {Talk.KEEP_PRIVATE: Sign.KEEP_PRIVATE, Talk.SHARE: Sign.SHARE}
_AROUND_A_NAME = term_set(
    "name speaking talking spelt spelled morning evening good nice meet call 高 兴 认 识 回"
)


def with_what_is_personal(text: str, meaning: Meaning, judge: Judge) -> Meaning:
    parts = parts_of(text, judge)
    if message := message_in(text, parts, judge):
        return _as_a_message(text, message, parts, meaning, judge)
    requests = tuple(narrowed(one) for one in meaning.requests if not _is_overruled(one, parts, meaning))
    meaning, intents = replace(meaning, requests=requests), {request.intent for request in requests}
    introduction = introduction_in(text, parts, judge, requested=Intent.NAME_GIVE in intents)
    if introduction and introduction.naming is Naming.IF_ASKED and intents - {Intent.NAME_GIVE}:
        introduction = None
    statements = () if meaning.answer is not None else statements_in(parts, meaning)
    if introduction and introduction.naming not in (Naming.IF_IN_FOCUS, Naming.IF_ASKED):
        statements = tuple(one for one in statements if _tells_more(one, introduction.name))
    takes_back = bool(statements) and any(
        _takes_back(request, statements[0], text) for request in meaning.requests
    )
    orders = not meaning.asks and any(
        part.odds.likeliest() in (Talk.ORDER, Talk.MESSAGE) for part in parts[:1]
    )
    asides = _asides(text, parts, judge)
    arrives = (
        introduction is not None and introduction.naming is not Naming.IF_ASKED
    )  # "Tom here, Ana's gone"
    leaves = not arrives and (
        _any_is(Talk.LEAVING, asides) or (meaning.act is Act.FAREWELL and not statements)
    )
    forgets = any(one.intent is Intent.FORGET and one.confidence > SURE for one in requests)
    audience = None if forgets else _audience(asides)
    is_otherwise_explained = meaning.act in _NO_WAY_TO_ARRIVE or intents - {Intent.NAME_GIVE}
    needed = SURELY_NEW if is_otherwise_explained else MAY_BE_NEW
    is_new = not introduction and any(
        odds.of(Talk.NEWCOMER, Talk.INTRODUCTION) > needed for odds in asides[: len(parts)]
    )
    is_new = is_new or (not introduction and _SOMEONES.match(text) is not None)
    if audience:
        statements = tuple(replace(one, shared=audience is Sign.SHARE) for one in statements)
    return replace(
        meaning,
        act=_act(meaning, leaves=leaves, is_otherwise_meant=orders or arrives),
        orders=orders,
        states=meaning.states and not orders,
        statements=() if takes_back else statements,
        takes_back=takes_back,
        question=OWN_NAME if Intent.NAME_ASK in intents else question_in(parts),
        introduction=introduction,
        wish=wish_in(text) if len(text) <= LONGEST_CHOICE else None,
        signs=(
            *_signs(text, parts, meaning, statements),
            *filter(None, [audience, Sign.LEAVES if leaves else None, Sign.NEWCOMER if is_new else None]),
        ),
        castings=castings_in(text),
    )


def _as_a_message(
    text: str, message: Statement, parts: Sequence[Part], meaning: Meaning, judge: Judge
) -> Meaning:
    """Its words are for someone else, so they ask nothing of Mien, and are no remark to it."""
    opening = [
        part
        for part in parts[:1]
        if message.text not in part.text and part.odds.likeliest() is not Talk.MESSAGE
    ]
    return replace(
        meaning,
        act=meaning.act if meaning.act in (Act.STOP, Act.HUSH) else Act.NEUTRAL,
        feedback=Feedback.NONE,
        requests=tuple(
            one for one in meaning.requests if message.text not in one.words and one.words not in message.text
        ),
        doubt=None,
        link=Link.NONE,
        asks=False,
        statements=(message,),
        introduction=introduction_in(text, opening, judge, requested=False),
        signs=(Sign.NEAR_CRISIS,) if is_near_crisis(text, meaning.risk) else (),
    )


def _is_overruled(request: Request, parts: Sequence[Part], meaning: Meaning) -> bool:
    """A goodbye is seldom for good, and "too long again" asks for nothing again."""
    odds = [part.odds for part in parts]
    if request.intent is Intent.FORGET and FORBIDS_ERASING(request.words):
        return True
    if request.intent in _LIKE_ASKING_EVERYTHING and request.confidence < SURE:
        asking = [part for part in parts if part.odds.of(Talk.ASKS_EVERYTHING) > SURELY_ASKED]
        if any(request.words.strip(EDGES) in part.text for part in asking):
            return True
    if request.intent is Intent.RAPPORT_LEAVE:
        return request.confidence < FOR_GOOD and (meaning.act is Act.FAREWELL or _any_is(Talk.LEAVING, odds))
    return request.intent is Intent.REPEAT and _any_is(Talk.TOO_LONG, odds)


def _asides(text: str, parts: Sequence[Part], judge: Judge) -> list[Odds]:
    """A goodbye, or "don't tell anyone", often ends a sentence about something else."""
    phrase = last_phrase(text, least_words=1)
    stands_apart = len(phrase) <= SHORT_PHRASE and not any(part.text == phrase for part in parts)
    return [*(part.odds for part in parts), *([judge(phrase, True)] if phrase and stands_apart else ())]


def _act(meaning: Meaning, *, leaves: bool, is_otherwise_meant: bool) -> Act:
    """The act head hears a goodbye in any plan to go somewhere, and an offer in "put some music on"."""
    if is_otherwise_meant and meaning.act in (Act.OFFER, Act.DISTRESS) and meaning.certainty < SURE:
        return Act.NEUTRAL
    if meaning.act not in (Act.FAREWELL, Act.NEUTRAL):
        return meaning.act
    return Act.NEUTRAL if not leaves else meaning.act if meaning.requests else Act.FAREWELL


def _audience(asides: Sequence[Odds]) -> Sign | None:
    return next((sign for talk, sign in _AUDIENCES.items() if _any_is(talk, asides)), None)


def _any_is(talk: Talk, asides: Sequence[Odds]) -> bool:
    return any(odds.of(talk) > BELIEVED for odds in asides)


def _takes_back(request: Request, statement: Statement, text: str) -> bool:
    points_back = request.intent is Intent.UNDO or (
        request.intent is Intent.FORGET and request.operation in ("that", "never_mind")
    )
    return points_back and not text.rstrip(EDGES).endswith(statement.text)


def _tells_more(statement: Statement, name: str) -> bool:
    spelling = name.casefold()  # "with a C"
    return bool(terms_of(statement.text).keys() - {*terms_of(name), *spelling, *_AROUND_A_NAME})


def _signs(text: str, parts: Sequence[Part], meaning: Meaning, told: Sequence[Statement]) -> tuple[Sign, ...]:
    signs = (
        *signs_in(text),
        *(_SIGNS.get(part.odds.likeliest()) for part in parts[:1]),
        None if meaning.asks else choice_in(text),
        Sign.ASKS
        if any(part.asks and part.odds.likeliest() is not Talk.PROPOSAL for part in parts)
        else None,
        Sign.ASKS_FOR_MESSAGES if _any_is(Talk.WANTS_MESSAGES, [part.odds for part in parts]) else None,
        Sign.NEAR_CRISIS if told and is_near_crisis(text, meaning.risk) else None,
    )
    return tuple(filter(None, signs))
