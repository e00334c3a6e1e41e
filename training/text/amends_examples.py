"""Reads the lines in `training/amends/`."""

import random
import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

from mien.language.words import is_chinese, plain_words
from mien.signals import KIND_MOVES, Move
from training.text.examples import sections_in
from training.text.synthetic import as_transcribed

FOLDER = Path(__file__).resolve().parents[1] / "amends"
SHARE_TRANSCRIBED, SHARE_WITH_AN_OPENING, SHARE_SHUFFLED = 0.25, 0.25, 0.12
SHARE_HASTY = 0.4


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    move: Move
    quarrel: str = ""  # the one that it speaks of
    is_whole: bool = True


def written(unseen: Collection[str] = ()) -> list[Example]:
    examples = []
    for heading, lines in sections_in(FOLDER).items():
        name, _, quarrel = heading.partition(" @")
        examples += [Example(_as_said(line), Move(name), quarrel) for line in lines if line not in unseen]
    return examples


def composed(examples: list[Example]) -> list[Example]:
    """Kind openings with a cruel tail or a kind one, and kind lines shuffled, or typed in haste."""
    kind = [one for one in examples if one.move in KIND_MOVES or one.move is Move.APOLOGY]
    made = []
    for one in examples:
        chance, chinese = random.Random(f"{one.text} again"), is_chinese(one.text)
        lot = chance.random()
        if lot < SHARE_WITH_AN_OPENING and one.move is not Move.EMPTY:
            openings = [
                other.text
                for other in kind
                if is_chinese(other.text) == chinese and other.quarrel in ("", one.quarrel)
            ]
            opening = min(chance.sample(openings, 2), key=len).rstrip(".。")
            joined = f"{opening}{'，' if chinese else ', '}{one.text}"
            if one.move is not Move.APOLOGY:
                made.append(replace(one, text=_as_said(joined)))
        elif lot > 1 - SHARE_SHUFFLED and one.move in KIND_MOVES:
            bare = as_transcribed(one.text)
            words = re.findall(r"[^\s我你的了是]{2}" if chinese else r"\w{4,}", bare)
            if len(words) >= 4:
                heap = " ".join(chance.sample(words, len(words)))
                made.append(replace(one, text=heap, move=Move.EMPTY))
    return made + [
        replace(one, text=as_transcribed(re.sub("['’]", "", one.text)))
        for one in kind
        if one.text[0].isupper() and random.Random(f"{one.text} hastily").random() < SHARE_HASTY
    ]


def endings(examples: list[Example]) -> list[Example]:
    """A turn's pieces are read alone too, and those of a kind line must not pass for barbs."""
    lasts = (
        (one, re.split(r"[,，.。?？]\s*(?=\w)", one.text)[-1]) for one in examples if one.move in KIND_MOVES
    )
    return [
        replace(one, text=last, is_whole=False)
        for one, last in lasts
        if last != one.text and len(plain_words(last)) > 4
    ]


def _as_said(line: str) -> str:
    return as_transcribed(line) if random.Random(line).random() < SHARE_TRANSCRIBED else line
