"""Which taught names a spoken one may mean."""

from collections.abc import Sequence

from rapidfuzz import fuzz

from mien.dialogue.reading.arm import name_in
from mien.language.numbers import with_digits
from mien.language.terms import terms_of
from mien.language.words import plain_words

SIMILAR_SPELLING = 75  # of 100
SHARED_TERMS = 0.5  # of the shorter name's


def same_names(said: str, names: Sequence[str]) -> tuple[str, ...]:
    """ "Hand over" is "handover", "rack two" is "rack 2", and "the cube move" is "cube_move"."""
    key = _key(said)
    whole = tuple(name for name in names if _key(name) == key)
    return (whole or tuple(name for name in names if _key(name_in(name)) == key)) if key else ()


def similar_names(said: str, names: Sequence[str]) -> tuple[str, ...]:
    """Only ever to ask about."""
    return tuple(name for name in names if _is_similar(said, name))


def _is_similar(said: str, name: str) -> bool:
    theirs, own = terms_of(said).keys(), terms_of(name).keys()
    shared = len(theirs & own)
    if shared and shared >= SHARED_TERMS * min(len(theirs), len(own)):
        return True
    return fuzz.ratio(_key(said), _key(name)) >= SIMILAR_SPELLING


def _key(name: str) -> str:
    return "".join(plain_words(with_digits(name)))
