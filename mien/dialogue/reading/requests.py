"""Finds the requests in an utterance, and decides which to believe."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from typing import Protocol

from mien.dialogue.reading.answers import is_a_no, withdraws
from mien.dialogue.reading.arguments import arguments_of
from mien.dialogue.reading.clauses import Clause, Cut, clauses_of
from mien.dialogue.reading.sums import asks_for_a_sum, plain_sum_in
from mien.language.numbers import numbers_in
from mien.language.questions import is_question
from mien.language.words import plain_words, word_set
from mien.signals import Intent, Link, Request

# Odds. The first two were chosen on the validation part of the real requests.
BELIEVED = 0.5
DOUBTED = 0.25
BELIEVED_OF_A_PART = 0.75  # every part is one more chance to be wrong
WORTH_ENCODING = 0.2  # by the wording alone

MAX_REQUESTS = 4
LONGEST_USUAL_TURN = 200  # characters
# How much the encoder may read a second time. A long text has used most of the time in its first pass.
MAX_REREAD_WORDS = 48
MAX_REREAD_WORDS_OF_A_LONG_TEXT = 12

_FOLLOW_UP = "follow_up"
_INTENTS = {intent.value: intent for intent in Intent}
_SUMS = {Intent.CALCULATE, Intent.CONVERT}
# "Next" or "what is that" asks for something only when it is all that was said.
_ONLY_ALONE = {Intent.PROTOCOL, Intent.LOOK, Intent.REPEAT, Intent.UNDO, Intent.NAME_GIVE, Intent.ARM}
# Only these end a note or a reminder in mid-sentence, unlike the end of "remind me to eat and look at this".
_ENDS_DICTATION = {intent for intent in Intent if intent.value.startswith(("alert", "list", "note", "clock"))}
# A word or two after "and" can only hang on what went before, whatever they are.
_TAGS_ON = re.compile(
    r"\W*(?:(?:oh,? )?(?:and|also|plus)(?:(?: \S+){1,2} and)?(?: \S+){1,3}|还有\w{1,6})\W*", re.IGNORECASE
)
_POINTS_BACK = word_set("it that them those 它 那")
_CHANGES_SOMETHING = {
    Intent.ALERT_SET,
    Intent.ALERT_CANCEL,
    Intent.ALERT_CHANGE,
    Intent.LIST_CHANGE,
    Intent.ARM,
}
_TAKES_BACK = word_set("no not never wait actually leave said says 不 别 算 说")


class IntentModel(Protocol):
    """Each gives the odds of every label: "intent:operation", "intent", "follow_up:link" or "none"."""

    def intents(self, text: str) -> Mapping[str, float]: ...

    def rough_intents(self, text: str) -> Mapping[str, float]:
        """Far quicker, and less sure."""


@dataclass(frozen=True, slots=True)
class Found:
    requests: tuple[Request, ...] = ()
    doubt: Request | None = None
    link: Link = Link.NONE


@dataclass(frozen=True, slots=True)
class _Guess:
    intent: Intent
    operation: str
    odds: float
    words: str

    @property
    def takes_dictation(self) -> bool:
        return self.intent is Intent.NOTE_TAKE or (self.intent, self.operation) == (
            Intent.ALERT_SET,
            "reminder",
        )

    def as_request(self) -> Request:
        arguments = arguments_of(self.words, self.intent, self.operation)
        return Request(self.intent, self.operation, self.odds, self.words, arguments)


class _Budget:
    """Keeps the time of a reading bounded. Past the budget, a part is judged by its wording alone."""

    def __init__(self, model: IntentModel, words: int) -> None:
        self._model = model
        self._words_left = words

    def guess(self, words: str) -> _Guess | None:
        count = len(plain_words(words))
        affordable = count <= self._words_left
        self._words_left -= count * affordable
        guess = _likeliest(words, (self._model.intents if affordable else self._model.rough_intents)(words))
        return guess if guess.odds > BELIEVED_OF_A_PART else None


def find_requests(text: str, model: IntentModel) -> Found:
    """A request that is taken back in the same breath is at most asked about."""
    found = _found_in(text, model)
    requests = [one for one in found.requests if not withdraws(one.words)]  # "forget it" reads as one too
    if requests and requests[-1].intent in _CHANGES_SOMETHING and _is_withdrawn(requests[-1], text):
        return Found(tuple(requests[:-1]), doubt=requests[-1])
    return found


def _is_withdrawn(request: Request, text: str) -> bool:
    """As "cancel the timer, no, leave it" does. "Never mind" is also a reason to cancel."""
    clauses = clauses_of(text)
    ending = text[clauses[-1].start :] if len(clauses) > 1 else ""
    words = plain_words(ending)
    if request.intent is Intent.ALERT_CANCEL or request.operation in ("remove", "clear"):
        return bool({"leave", "keep", "留"}.intersection(words)) and is_a_no(ending)
    return bool(words) and (withdraws(ending) or (is_a_no(ending) and words != ["no"]))


def _found_in(text: str, model: IntentModel) -> Found:
    if intent := plain_sum_in(text):
        return Found((_Guess(intent, "", 1.0, text.strip()).as_request(),))
    odds = model.intents(text)
    whole = _likeliest(text, odds)
    clauses, is_long = clauses_of(text), len(text) > LONGEST_USUAL_TURN
    budget = _Budget(model, MAX_REREAD_WORDS_OF_A_LONG_TEXT if is_long else MAX_REREAD_WORDS)
    anchors = _anchors(text, clauses, model) if len(clauses) > 1 else {}
    if len(anchors) > 1 and (several := _several(text, clauses, anchors, budget)):
        return Found(tuple(guess.as_request() for guess in several))

    link = _link_in(odds)
    may_hide_one = whole.odds <= BELIEVED or (is_long and not whole.takes_dictation)
    if anchors and may_hide_one and link is Link.NONE and (inner := _inner(text, clauses, anchors, budget)):
        return Found((inner.as_request(),))
    is_borne_out = whole.intent in _SUMS and whole.odds > DOUBTED and asks_for_a_sum(text)
    if whole.odds > BELIEVED or is_borne_out:
        return Found((whole.as_request(),))
    if whole.odds > DOUBTED and link is Link.NONE and (opening := _opening(text, clauses, whole, budget)):
        return Found((opening.as_request(),))
    if link is Link.NONE and _TAGS_ON.fullmatch(text):
        link = Link.CONTINUES
    return Found(doubt=whole.as_request() if whole.odds > DOUBTED else None, link=link)


def _likeliest(words: str, odds: Mapping[str, float]) -> _Guess:
    totals: dict[str, float] = defaultdict(float)
    for label, share in odds.items():
        totals[label.partition(":")[0]] += share
    name = max(_INTENTS, key=totals.__getitem__)
    operations = {
        label.partition(":")[2]: share for label, share in odds.items() if label.startswith(f"{name}:")
    }
    operation = next((one for one, share in operations.items() if share > totals[name] / 2), "")
    return _Guess(_INTENTS[name], operation, min(totals[name], 1.0), words.strip())


def _link_in(odds: Mapping[str, float]) -> Link:
    links = {link: odds[f"{_FOLLOW_UP}:{link.value}"] for link in (Link.CORRECTS, Link.CONTINUES)}
    return max(links, key=links.__getitem__) if sum(links.values()) > BELIEVED else Link.NONE


def _anchors(text: str, clauses: Sequence[Clause], model: IntentModel) -> dict[int, _Guess]:
    """The clauses that are worded like a new request, by their places."""
    parts = (text[clause.start : clause.end] for clause in clauses)
    guesses = enumerate(_likeliest(words, model.rough_intents(words)) for words in parts)
    return _new_ones({place: guess for place, guess in guesses if guess.odds > WORTH_ENCODING}, clauses)


def _new_ones(guesses: dict[int, _Guess], clauses: Sequence[Clause]) -> dict[int, _Guess]:
    """Without those that only go on with the request before them."""
    new = dict(islice(guesses.items(), 1))
    for place, guess in islice(guesses.items(), 1, None):
        last = max(new)
        if _is_new(guess, new[last], max(clause.cut for clause in clauses[last + 1 : place + 1])):
            new[place] = guess
    return new


def _is_new(guess: _Guess, before: _Guess, cut: Cut) -> bool:
    if guess.intent in _SUMS and (before.intent in _SUMS or before.takes_dictation):
        # The amounts of one sum are often spread over several clauses.
        asked_before = before.takes_dictation or is_question(before.words)
        return cut > Cut.PAUSE and asked_before and is_question(guess.words)
    if {before.intent, guess.intent} == {Intent.CALCULATE, Intent.VOICE} and not guess.operation:
        return False  # "what volume?"
    if before.intent in _SUMS and guess.intent.value.startswith("alert") and numbers_in(guess.words):
        said = guess.as_request().arguments  # "plus two extra" belongs to the sum
        return bool(said.alert.kind or any(when.number is None for when in said.times))
    if before.takes_dictation and cut < Cut.SENTENCE and guess.intent not in _ENDS_DICTATION:
        return False
    if guess.intent is before.intent is Intent.LIST_CHANGE and not before.as_request().arguments.explicit:
        return cut is Cut.SENTENCE  # "add tips and gloves to the list"
    if guess.intent is before.intent is Intent.ALERT_SET and cut < Cut.SENTENCE:
        # Neither "for 5, 10 and 15 minutes" nor "a timer for an hour and remind me to stir" is cut.
        said = arguments_of(guess.words, guess.intent, "")
        if not (said.alert.kind or said.subject) or (guess.takes_dictation and not said.times):
            return False
    # After a mere pause, the same intent is a restatement or a correction.
    return guess.intent is not before.intent or cut > Cut.PAUSE


def _several(
    text: str, clauses: Sequence[Clause], anchors: dict[int, _Guess], budget: _Budget
) -> list[_Guess]:
    """Empty unless two parts or more are each a request alone. Any other part joins a neighbour."""
    places = sorted(sorted(anchors, key=lambda place: -anchors[place].odds)[:MAX_REQUESTS])
    spans = _spans(clauses, places)
    guesses = [budget.guess(text[start:end]) for start, end in spans]
    believed = _new_ones({place: one for place, one in zip(places, guesses, strict=True) if one}, clauses)
    if len(believed) < 2:
        return []
    parts = zip(believed.values(), _spans(clauses, list(believed)), strict=True)
    several = [replace(guess, words=text[start:end].strip()) for guess, (start, end) in parts]
    return [several[0], *(_in_the_light_of(before, guess) for before, guess in pairwise(several))]


def _in_the_light_of(before: _Guess, guess: _Guess) -> _Guess:
    """What is "left on it" is a matter of time, unless "it" is a list."""
    asks_of_it = guess.intent is Intent.ALERT_QUERY and _POINTS_BACK.intersection(plain_words(guess.words))
    if asks_of_it and before.intent is Intent.LIST_CHANGE and not guess.as_request().arguments.alert.kind:
        return replace(guess, intent=Intent.LIST_QUERY, operation="read")
    return guess


def _spans(clauses: Sequence[Clause], places: Sequence[int]) -> list[tuple[int, int]]:
    """Divides the whole text among those clauses, at the last of the plainest cuts between each two."""
    cuts = [
        max(range(after, before, -1), key=lambda at: clauses[at].cut) for before, after in pairwise(places)
    ]
    return [(clauses[first].start, clauses[end - 1].end) for first, end in pairwise([0, *cuts, len(clauses)])]


def _opening(text: str, clauses: Sequence[Clause], whole: _Guess, budget: _Budget) -> _Guess | None:
    """A request that is doubted only for the remark after it: "pause the blot, the rocker's died"."""
    if len(clauses) < 2:
        return None
    remark = text[clauses[-1].start :]
    if numbers_in(remark) or _TAKES_BACK.intersection(plain_words(remark)):
        return None
    guess = budget.guess(text[: clauses[-2].end])
    return guess if guess and guess.intent is whole.intent and guess.intent not in _ONLY_ALONE else None


def _inner(
    text: str, clauses: Sequence[Clause], anchors: dict[int, _Guess], budget: _Budget
) -> _Guess | None:
    """One request inside a longer remark: from its clause to the end of that sentence."""
    place = max(anchors, key=lambda place: anchors[place].odds)
    end = next((at for at in range(place + 1, len(clauses)) if clauses[at].cut is Cut.SENTENCE), len(clauses))
    guess = budget.guess(text[clauses[place].start : clauses[end - 1].end])
    if not guess or len(plain_words(guess.words)) < (5 if guess.intent in _ONLY_ALONE else 2):
        return None
    if guess.intent in _SUMS:  # a number in any other clause may belong to it
        return replace(guess, words=text.strip())
    leans_back = guess.intent is Intent.ALERT_SET and clauses[place].cut < Cut.SENTENCE
    if place and (leans_back or _POINTS_BACK.intersection(plain_words(guess.words))):
        return replace(guess, words=text[clauses[place - 1].start : clauses[end - 1].end].strip())
    return guess
