"""Finds the words that may be a stop, where the transcript as a whole would hide it."""

import re
from collections.abc import Sequence
from itertools import pairwise

from mien.language.words import is_chinese
from mien.models.hearing.sounds import Span, likeness, sound_of, spans_of
from mien.models.hearing.words import clauses_of, words_of
from mien.signals import Sound

LONE_WORD_S, LONE_AFTER_S = 0.8, 0.3
_WRITTEN = re.compile(r"stop|停", re.IGNORECASE)
# From this likeness on ("star", "top", "shot"), either Whisper or the spotter mistook one word for the other.
_STOP_LIKENESS = 0.5
_SOUNDS_LIKE_TING = "听挺亭厅庭廷婷"


def stop_candidates(text: str, sounds: Sequence[Sound], *, unfinished: bool) -> list[str]:
    clauses = clauses_of(text)
    if not clauses:
        return []
    if unfinished:
        # A last "stop" may yet become "stop the timer". Said twice in a row, it will not.
        words = words_of(text)
        repeated = [word for word, following in pairwise(words) if word == following]
        return list(filter(None, ["".join(clauses[:-1]).strip(), *dict.fromkeys(repeated)]))
    return [text, words_of(text)[-1]] if _ends_in_a_lone_word(sounds) else [text]


def with_spotted_stop(text: str, word: str) -> list[str]:
    """What may have been said, given that the spotter is sure of the word and Whisper wrote this."""
    if _WRITTEN.search(text):
        return [text]
    mended = [
        text[: span.start] + stop + text[span.end :]
        for span in spans_of(text, most_words=1)
        if (stop := _stop_like(text[span.start : span.end], span))
    ]
    return mended or [word]  # Whisper followed another speaker, or nobody


def _stop_like(written: str, span: Span) -> str | None:
    if is_chinese(written):
        return "停" if written in _SOUNDS_LIKE_TING else None
    return "stop" if likeness([span], [sound_of("stop")]).item() >= _STOP_LIKENESS else None


def _ends_in_a_lone_word(sounds: Sequence[Sound]) -> bool:
    spoken = [sound for sound in sounds if sound.speech]
    resumed_s = [
        after.at_s for before, after in pairwise(spoken) if after.at_s - before.end_s >= LONE_AFTER_S
    ]
    return bool(resumed_s) and spoken[-1].end_s - resumed_s[-1] <= LONE_WORD_S
