"""Reads the examples of intents, and multiplies them. `docs/architecture.md` gives their format."""

import math
import random
import re
from collections.abc import Iterator
from pathlib import Path

from mien.language.words import is_chinese
from training.text.requests import Labelled, Part, lot_of
from training.text.synthetic import as_transcribed

FOLDER = Path(__file__).resolve().parents[1] / "intents"

_CHOICE = re.compile(r"\(([^()]*\|[^()]*)\)")
_SLOT = re.compile(r"{(\w+)}")
_TOP_LEVEL_BAR = re.compile(r"\|(?![^()]*\))")
_QUESTION = re.compile(
    r"^(what|how|wh[eoyi]|is |are |do |does|did|can |could|have |has |would|will)|吗|呢|什么|多少|多久|几|哪",
    re.I,
)
_MOST_PER_LINE = 24
_WORDINGS_FOR_A_REMARK = 7

Slots = dict[str, list[str]]


def sections_in(folder: Path) -> dict[str, list[str]]:
    """The lines under each `[heading]`, in all of the folder's files."""
    sections: dict[str, list[str]] = {}
    for path in sorted(folder.glob("*.txt")):
        lines = None
        for line in map(str.strip, path.read_text(encoding="utf-8").splitlines()):
            if line.startswith("[") and line.endswith("]"):
                lines = sections.setdefault(line[1:-1], [])
            elif line and not line.startswith("#"):
                if lines is None:
                    raise ValueError(f"{path}: {line!r} comes before any [label]")
                lines.append(line)
    return sections


def held_out_examples() -> list[Labelled]:
    sections = sections_in(FOLDER / "held_out")
    return [Labelled(text, (label,), "written", Part.TEST) for label in sections for text in sections[label]]


def written_examples(times: int = 1) -> Iterator[Labelled]:
    """A larger `times` gives more wordings of each line, beginning with the same ones."""
    sections = sections_in(FOLDER)
    slots = slots_in(sections)
    for heading, lines in sections.items():
        if _SLOT.fullmatch(heading):
            continue
        for line in lines:
            part = Part.VALIDATION if lot_of(line) >= 90 else Part.TRAINING
            for text in _wordings(line, slots, times):
                yield Labelled(text, tuple(heading.split()), "written", part)


def slots_in(sections: dict[str, list[str]]) -> Slots:
    return {
        heading[1:-1]: [value for line in lines for value in _TOP_LEVEL_BAR.split(line)]
        for heading, lines in sections.items()
        if _SLOT.fullmatch(heading)
    }


def fillings(line: str, slots: Slots, times: float = 1) -> list[str]:
    """The line with its choices made, more often the more of them it has."""
    chance, decks = random.Random(line), Slots()
    count = math.ceil((2 + line.count("|") + 14 * len(_SLOT.findall(line)) ** 0.5) * times)
    return list(dict.fromkeys(_filled(line, slots, decks, chance) for _ in range(count)))


def _wordings(line: str, slots: Slots, times: int) -> list[str]:
    """Each line has its own dice, so that an edit leaves the other lines' encodings in the cache."""
    chance = random.Random(line)
    variety = sum(choice.count("|") for choice in _CHOICE.findall(line)) + len(_SLOT.findall(line))
    count = min(4 + math.ceil(1.3 * variety), _MOST_PER_LINE) * times
    decks: Slots = {}
    wordings = [_filled(line, slots, decks, chance)]
    wordings += [_as_said(_filled(line, slots, decks, chance), slots, chance) for _ in range(count - 1)]
    wordings += [_with_a_remark(text, slots, line) for text in wordings[::_WORDINGS_FOR_A_REMARK] if text]
    return list(dict.fromkeys(filter(None, wordings)))


def _with_a_remark(text: str, slots: Slots, line: str) -> str:
    """People give their reasons after what they want."""
    chance = random.Random(line + text)
    comma, remarks = ("，", "{缘故}") if is_chinese(text) else (", ", "{remark}")
    return text.rstrip(".?!。？！") + comma + _filled(remarks, slots, {}, chance)


def _filled(line: str, slots: Slots, decks: Slots, chance: random.Random) -> str:
    def dealt(choice: re.Match[str]) -> str:
        """Every alternative comes up before any comes twice."""
        alternatives = choice[1].split("|")
        if not decks.get(choice[1]):
            decks[choice[1]] = chance.sample(alternatives, len(alternatives))
        return decks[choice[1]].pop()

    while _CHOICE.search(line) or _SLOT.search(line):
        line = _SLOT.sub(lambda slot: chance.choice(slots[slot[1]]), _CHOICE.sub(dealt, line))
    return " ".join(line.split())


def _as_said(text: str, slots: Slots, chance: random.Random) -> str:
    """With what people put around their words, and as it is typed or transcribed."""
    chinese = is_chinese(text)
    lead_in, aside, tail = ("开头", "闲话", "结尾") if chinese else ("lead_in", "aside", "tail")
    comma, gap, stop, query = ("，", "", "。", "？") if chinese else (", ", " ", ".", "?")
    mark = query if _QUESTION.search(text) else stop
    text = text.rstrip(".?!。？！")
    lot = chance.random()
    if lot < 0.18:
        text = chance.choice(slots[lead_in]) + gap + text
    elif lot < 0.25:
        text = _filled(f"{{{aside}}}", slots, {}, chance) + comma + text
    elif lot < 0.33 and mark == stop:
        text += ("" if chinese else comma) + chance.choice(slots[tail])
    lot = chance.random()
    if lot < 0.55:
        return text[:1].upper() + text[1:] + mark
    if lot < 0.65 and chinese:
        return text.replace("，", chance.choice([",", " ", ""]))
    return as_transcribed(text) if lot < 0.75 and not re.search(r"\d\W\d|[%/+*]", text) else text
