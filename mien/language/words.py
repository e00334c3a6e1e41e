"""Splits text into plain words, so that typed and transcribed wording look alike.

Case, punctuation, contractions and traditional characters are folded away. Each Chinese character is a word.
"""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"  # for a character class
EDGES = " \t\n,，.。!！?？;；:：、—\"“”'"  # what stands around words
_HAN_CHARACTER = re.compile(f"[{HAN}]")
_WORD = re.compile(
    rf"[{HAN}]|[ap]\.m\b\.?|\d+(?:[:：.]\d+)*|%|[^\W\d_{HAN}]+(?:['’][^\W\d_{HAN}]+)?", re.IGNORECASE
)
_SENTENCE_END = re.compile(
    r"(?<=[。！？；\n])|(?<=[!?;])(?![!?])|(?<!\b[DM]r\.)(?<!\bMrs\.)(?<!\b[MS][st]\.)(?<!\bProf\.)"
    r"(?<!\b[A-Za-z]\.)(?<=\.)(?=\s)|(?<=[ap]\.m\.)(?=\s+(?:I|My|We|The|What|When|Please|Can)\b)"
    r"|(?:(?<=[°×/][A-Za-z]\.)|(?<=\d [A-Za-z]\.)|(?<=\d [x×] g\.))(?=\s+[A-Z])"  # a unit is no initial
)

_ENDINGS = {"n't": "not", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will", "'d": "would", "'s": "'s"}
_SPELT_OUT = {
    "can't": "can not", "cant": "can not", "cannot": "can not", "won't": "will not", "wont": "will not",
    "shan't": "shall not", "ain't": "am not", "dont": "do not", "doesnt": "does not", "didnt": "did not",
    "isnt": "is not", "wasnt": "was not", "wouldnt": "would not", "havent": "have not", "im": "i am",
    "ive": "i have", "youre": "you are", "let's": "let us", "lets": "let us", "gonna": "going to",
    "wanna": "want to", "gotta": "got to", "u": "you", "a.m.": "am", "a.m": "am", "p.m.": "pm", "p.m": "pm",
    "favorite": "favourite", "color": "colour", "okay": "ok", "您": "你", "name's": "name is",
}  # fmt: skip
for _word in ("it", "he", "she", "that", "there", "here", "what", "who", "when", "where", "how"):
    _SPELT_OUT[f"{_word}'s"] = _SPELT_OUT[f"{_word}s"] = f"{_word} is"


@dataclass(frozen=True, slots=True)
class Word:
    plain: str
    start: int  # in the text; the two halves of a contraction divide its span
    end: int


@lru_cache(maxsize=64)
def words_of(text: str) -> tuple[Word, ...]:
    words = []
    for match in _WORD.finditer(text):
        start, end = match.span()
        first, *rest = _plain(match.group())
        middle = max(start + 1, min(start + len(first), end - 1)) if rest else end
        words += [Word(first, start, middle), *(Word(plain, middle, end) for plain in rest)]
    return tuple(words)


def plain_words(text: str) -> list[str]:
    return [plain for written in _WORD.findall(text) for plain in _plain(written)]


@lru_cache(maxsize=2048)
def _plain(written: str) -> tuple[str, ...]:
    word = unicodedata.normalize("NFKC", written).casefold().replace("’", "'")
    if word in _SPELT_OUT:
        return tuple(_SPELT_OUT[word].split())
    if is_chinese(word):
        return (simplified(word),)
    for ending, meaning in _ENDINGS.items():
        if word.endswith(ending):
            return word.removesuffix(ending), meaning
    return (word,)


def simplified(text: str) -> str:
    """With traditional Chinese characters in their simplified forms."""
    if is_chinese(text) and any(map(_is_traditional, text)):  # converting is slow
        return str(_simplifier().convert(text))
    return text


@lru_cache(maxsize=8192)
def _is_traditional(character: str) -> bool:
    return is_chinese(character) and _simplifier().convert(character) != character


@cache
def _simplifier() -> Any:
    from opencc import OpenCC

    return OpenCC("t2s")


def word_set(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


def places_of(text: str, phrases: Iterable[str]) -> list[tuple[int, int]]:
    """Where each stands in the text as whole words, whatever its case and its punctuation."""
    words = words_of(text)
    plain = [word.plain for word in words]
    return [
        (words[at].start, words[at + len(wanted) - 1].end)
        for wanted in filter(None, map(plain_words, phrases))
        if wanted[0] in plain
        for at in range(len(words))
        if plain[at : at + len(wanted)] == wanted
    ]


def is_chinese(text: str) -> bool:
    return not text.isascii() and _HAN_CHARACTER.search(text) is not None


def sentences_of(text: str) -> list[str]:
    return [part.strip() for part in _SENTENCE_END.split(text) if _WORD.search(part)]


def language_code(language: str) -> str:
    """Which of the two bundled languages serves a setting such as "zh-TW" or "de"."""
    return "zh" if language.casefold().startswith("zh") else "en"
