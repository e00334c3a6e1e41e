"""Reads the lines in `training/amends/`."""

import random
import re
from dataclasses import dataclass, replace
from pathlib import Path

from mien.language.words import is_chinese
from mien.signals import KIND_MOVES, Move
from training.text.examples import sections_in
from training.text.synthetic import as_transcribed

FOLDER = Path(__file__).resolve().parents[1] / "amends"
SHARE_TRANSCRIBED, SHARE_WITH_AN_OPENING, SHARE_SHUFFLED = 0.25, 0.25, 0.12


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    move: Move
    quarrel: str = ""  # the one that it speaks of


def written() -> list[Example]:
    examples = []
    for heading, lines in sections_in(FOLDER).items():
        name, _, quarrel = heading.partition(" @")
        examples += [Example(_as_said(line), Move(name), quarrel) for line in lines]
    return examples


def composed(examples: list[Example]) -> list[Example]:
    """Kind openings with a cruel tail or a kind one, and kind lines with their words shuffled."""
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
    return made


def _as_said(line: str) -> str:
    return as_transcribed(line) if random.Random(line).random() < SHARE_TRANSCRIBED else line
