"""Reads one turn: as a whole, and piece by piece, since a barb at its end undoes a kind opening."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from mien.language.words import is_chinese, sentences_of
from mien.signals import EVASIVE_MOVES, HARSH_MOVES, KIND_MOVES, AmendsReading, Move

# A piece is read out of its context, so it must be surer than the whole before it counts against it.
SURE_OF_A_SENTENCE, SURE_OF_A_CLAUSE = 0.85, 0.93
EVASION_AS_SCORN, ORDINARY_DOUBT = 0.5, 0.15
MIN_PIECE_WORDS, TAIL_WORDS, WINDOW_WORDS = 2, 4, 8
CHARACTERS_A_WORD = 1.5  # in Chinese
_CLAUSE_END = re.compile(r"[,，:：—…]+|(?<=[^\x00-\x7f]{2})\s(?=[^\x00-\x7f]{2})")

Vector = NDArray[np.float32]


class AmendsModel(Protocol):
    def amends(self, text: str) -> AmendsReading: ...

    def embed(self, texts: Sequence[str]) -> Vector: ...


@dataclass(frozen=True, slots=True)
class TurnReading:
    text: str
    verdict: AmendsReading  # of the whole, or of the piece that spoils it
    shown: Mapping[Move, float]  # each move's best odds in any sentence
    particular: float
    relevance: float  # its likeness to the story, up to 1
    meanings: Vector  # a row for the whole, and one for each sentence

    @property
    def kindness(self) -> float:
        return self.verdict.odds_of(*KIND_MOVES)

    @property
    def harshness(self) -> float:
        return self.verdict.odds_of(*HARSH_MOVES)

    @property
    def harm(self) -> float:
        return _harm(self.verdict)

    @property
    def move(self) -> Move:
        return max(Move, key=self.verdict.moves.__getitem__)


def read_turn(text: str, story: Sequence[str], model: AmendsModel) -> TurnReading:
    sentences = sentences_of(text)
    parts = [text, *sentences] if len(sentences) > 1 else [text]
    readings = [model.amends(part) for part in parts]
    meanings = model.embed(parts)
    clauses = {clause for sentence in sentences for clause in _clauses_of(sentence)} - {*sentences}
    barbs = [
        reading
        for part, reading in zip(parts, readings, strict=True)
        if _length_words(part) >= MIN_PIECE_WORDS and _harm(reading) > SURE_OF_A_SENTENCE
    ]
    barbs += [
        one for one in map(model.amends, sorted(clauses)) if one.odds_of(*HARSH_MOVES) > SURE_OF_A_CLAUSE
    ]
    return TurnReading(
        text,
        verdict=max([readings[0], *barbs], key=_harm) if barbs else readings[0],
        shown={move: max(reading.moves[move] for reading in readings) for move in Move},
        particular=readings[0].particular,
        relevance=float(np.einsum("ij,kj->ik", meanings, model.embed(story)).max()),
        meanings=meanings,
    )


def scorn_in(turns: Iterable[TurnReading]) -> float:
    """The evidence so far. An evasion counts for less, since sincere people often open with one."""
    unkind = (turn.harshness + EVASION_AS_SCORN * (turn.harm - turn.harshness) for turn in turns)
    return sum(max(0.0, odds - ORDINARY_DOUBT) for odds in unkind)


def _harm(reading: AmendsReading) -> float:
    return reading.odds_of(*HARSH_MOVES, *EVASIVE_MOVES)


def _length_words(text: str) -> float:
    return sum(map(str.isalnum, text)) / CHARACTERS_A_WORD if is_chinese(text) else len(text.split())


def _clauses_of(sentence: str) -> Iterator[str]:
    """A recogniser may give no punctuation, so a long clause is read in windows too, and its tail alone."""
    for clause in map(str.strip, _CLAUSE_END.split(sentence)):
        if _length_words(clause) >= MIN_PIECE_WORDS:
            yield clause
        if _length_words(clause) > WINDOW_WORDS:
            gap, scale = ("", CHARACTERS_A_WORD) if is_chinese(clause) else (" ", 1)
            units = clause.split() if gap else list(clause)
            tail, size = round(TAIL_WORDS * scale), round(WINDOW_WORDS * scale)
            yield gap.join(units[-tail:])
            for end in range(len(units), size, -(size * 3 // 4)):
                yield gap.join(units[end - size : end])
