"""Reads GoEmotions (Demszky et al. 2020), whose labels name the 27 emotion directions."""

import random
from dataclasses import dataclass
from pathlib import Path

from mien.config.text_files import read_text
from mien.signals import MienError

_MOST_BYTES = 64 * 1024 * 1024
_SHORT_WORDS = range(4, 11)  # the label of a short comment describes all of its tokens


@dataclass(frozen=True, slots=True)
class Comments:
    texts: list[str]
    labels: list[str]


def fitting_comments(folder: Path, per_label: int) -> Comments:
    """As many of each label as there are, up to `per_label`, short ones first."""
    by_label: dict[str, list[str]] = {}
    rows = _read(folder, "train.tsv")
    for text, label in sorted(rows, key=lambda row: len(row[0].split()) not in _SHORT_WORDS):
        by_label.setdefault(label, []).append(text)
    if len(by_label) < 2:
        raise MienError(f"{folder / 'train.tsv'}: a contrast needs comments of at least two emotions")
    return _comments([(text, label) for label, texts in by_label.items() for text in texts[:per_label]])


def held_out_comments(folder: Path, count: int) -> Comments:
    """A seeded sample, with the lengths and the shares of labels that the corpus has."""
    return _comments(_read(folder, "dev.tsv")[:count])


def _comments(rows: list[tuple[str, str]]) -> Comments:
    return Comments([text for text, _ in rows], [label for _, label in rows])


def _read(folder: Path, name: str) -> list[tuple[str, str]]:
    """The comments that have exactly one emotion, shuffled."""
    names = read_text(folder / "emotions.txt", _MOST_BYTES).split()
    labels = {str(index): label for index, label in enumerate(names)}
    rows = []
    for number, line in enumerate(read_text(folder / name, _MOST_BYTES).split("\n"), start=1):
        if not line.strip():
            continue
        text, _, rest = line.partition("\t")
        marks = [mark.strip(' "\r') for mark in rest.partition("\t")[0].split(",")]
        if not all(mark in labels for mark in marks):
            raise MienError(
                f"{folder / name}, line {number}: expected a comment, a tab, and labels under {len(labels)}"
            )
        if len(marks) == 1 and labels[marks[0]] != "neutral":
            rows.append((text, labels[marks[0]]))
    if not rows:
        raise MienError(f"{folder / name}: no comment has exactly one emotion")
    random.Random(0).shuffle(rows)
    return rows
