"""Tables of phrases, one a line, matched against the plain words of a text.

    (tea|coffee)   one of them          [please|now]   one of them, or nothing
    ...            up to four words     _              any one word
    #              a number in digits   kill*          any letters for the star
    ^  $           the start, the end   {pet}          a word class given to the table
    <name>         words, captured      <name:a|b>     one of them, captured
    (!not|never)   none of them next

Contractions are written out ("do not", "i am"), and spaces in Chinese are optional.
A line that ends in | goes on in the next.
"""

import re
import weakref
from dataclasses import dataclass
from functools import cached_property, lru_cache
from importlib import import_module

from mien.language.words import is_chinese, language_code, words_of

_PIECE = re.compile(r"<\w+[>:]|\(!|\.\.\.|[][()|^$#_>]|[^][()|^$#_<>.\s]+")
_CONTINUED = re.compile(r"\|\n\s*")
_SYNTAX = {
    "(": "(?:", "(!": "(?!", ")": ")", "[": "(?:", "]": ")?", "|": "|", ">": ")", "^": "^", "$": "$",
    "...": r"(?:\S+ ){0,4}?", "_": r"\S+ ", "#": r"\d\S* ",
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Found:
    start: int
    end: int
    parts: dict[str, str]  # what was captured, as it was written

    def __getitem__(self, name: str) -> str:
        return self.parts.get(name, "")


class Patterns:
    def __init__(self, table: str, **classes: str) -> None:
        choices = {name: f"({' '.join(choice.split())})" for name, choice in classes.items()}
        self._lines = [
            line.format(**choices) for line in _CONTINUED.sub("|", table).splitlines() if line.strip()
        ]
        _TABLES.add(self)

    def find(self, text: str) -> Found | None:
        """The match of the first line that has one."""
        plain = _plain_line(text)
        for pattern in self._patterns(text):
            if match := pattern.search(plain):
                return _found(match, text)
        return None

    def __call__(self, text: str) -> bool:
        return self.find(text) is not None

    def replace(self, text: str, replacement: str = " ") -> str:
        for pattern in self._patterns(text):
            for found in [_found(match, text) for match in pattern.finditer(_plain_line(text))][::-1]:
                text = text[: found.start] + replacement + text[found.end :]
        return text

    def _patterns(self, text: str) -> list[re.Pattern[str]]:
        return self._all if is_chinese(text) else self._english

    # Compiled at first use, since most runs need only one language.
    @cached_property
    def _all(self) -> list[re.Pattern[str]]:
        return [_compile(line) for line in self._lines]

    @cached_property
    def _english(self) -> list[re.Pattern[str]]:
        return [_compile(line) for line in self._lines if not _is_chinese_only(line)]


_TABLES: weakref.WeakSet[Patterns] = weakref.WeakSet()


def compile_ahead(language: str) -> None:
    """Spares the first reply the time that compiling takes."""
    chinese = language_code(language) == "zh"
    for table in list(_TABLES):
        table("字" if chinese else "word")
    if chinese:
        import_module("cn2an")  # it compiles its own as it is imported


def _is_chinese_only(line: str) -> bool:
    return is_chinese(line) and not re.search("[a-z]", re.sub(r"<\w+", "", line))


@lru_cache(maxsize=2048)
def _compile(line: str) -> re.Pattern[str]:
    return re.compile(r"(?<!\S)(?:" + "".join(map(_translate, _PIECE.findall(line))) + ")")


def _translate(piece: str) -> str:
    if piece in _SYNTAX:
        return _SYNTAX[piece]
    if piece.startswith("<"):
        return f"(?P<{piece[1:-1]}>" + (r"(?:\S+ )+?)" if piece.endswith(">") else "")
    if "*" in piece:
        return re.escape(piece).replace(r"\*", r"\S*") + " "
    return "".join(f"{re.escape(word)} " for word in (piece if is_chinese(piece) else [piece]))


@lru_cache(maxsize=64)
def _plain_line(text: str) -> str:
    return "".join(f"{word.plain} " for word in words_of(text))


def _found(match: re.Match[str], text: str) -> Found:
    words = words_of(text)

    def span(group: str | int) -> tuple[int, int]:
        first, after = (match.string.count(" ", 0, offset) for offset in match.span(group))
        return (words[first].start, words[after - 1].end) if after > first else (0, 0)

    captured = (name for name, value in match.groupdict().items() if value)
    return Found(*span(0), {name: text[slice(*span(name))] for name in captured})
