"""A text as hashed runs of words and of letters: what can be known of it without the encoder."""

import zlib
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from mien.language.words import plain_words, word_set

GRAM_BUCKETS = 32_768
_NUMBER = "#"
_NUMBER_WORDS = word_set(
    """
    two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
    eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand
    零 二 两 三 四 五 六 七 八 九 十 百 千 万
    """
)


def grams_of(text: str) -> NDArray[np.intp]:
    words = ["<"]
    for word in plain_words(text):
        if not (word[:1].isdigit() or word in _NUMBER_WORDS):
            words.append(word)
        elif words[-1] != _NUMBER:  # which number it is says nothing of the intent
            words.append(_NUMBER)
    words.append(">")
    runs = (" ".join(words[at : at + size]) for size in (2, 3) for at in range(len(words) - size + 1))
    buckets = {*map(_bucket, runs), *(bucket for word in words[1:-1] for bucket in _spelling(word))}
    return np.fromiter(buckets, np.intp)


@lru_cache(maxsize=2048)
def _spelling(word: str) -> tuple[int, ...]:
    """The word, and its runs of four letters, which another form of it or a misspelling shares."""
    edged = f"<{word}>"
    return _bucket(word), *(_bucket(f"~{edged[at : at + 4]}") for at in range(len(edged) - 3))


def _bucket(gram: str) -> int:
    return zlib.crc32(gram.encode()) % GRAM_BUCKETS
