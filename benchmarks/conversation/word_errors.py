"""The word error rate, with spelling conventions levelled on both sides."""

import re
from collections.abc import Iterable

SPELT_OUT = {"mr": "mister", "mrs": "missus", "dr": "doctor", "st": "saint"}
SPELT_OUT |= {"8": "eight", "12": "twelve", "16": "sixteen", "20": "twenty", "oz": "ounce"}  # sizes of drink
WORD = re.compile(r"[\u3400-\u9fff]|[a-z0-9]+(?:'[a-z]+)?")


def words(text: str) -> list[str]:
    """Each Chinese character counts as a word."""
    return [SPELT_OUT.get(word, word) for word in WORD.findall(text.lower().replace("’", "'"))]


def word_errors(heard: str, said: str) -> int:
    truth = words(said)
    row = list(range(len(truth) + 1))
    for index, word in enumerate(words(heard), 1):
        above, row = row, [index]
        for position, true_word in enumerate(truth):
            row.append(min(row[-1] + 1, above[position + 1] + 1, above[position] + (word != true_word)))
    return row[-1]


def missed_percent(heard_and_phrases: Iterable[tuple[str, str]]) -> float:
    """For orders, of which only some phrases are known. A phrase with any wrong word is missed."""
    missed = [
        f" {phrase} " not in f" {' '.join(words(heard))} "
        for heard, phrases in heard_and_phrases
        for phrase in phrases.split("|")
    ]
    return 100 * sum(missed) / len(missed)


def error_percent(heard_and_said: Iterable[tuple[str, str]]) -> float:
    counts = [(word_errors(heard, said), len(words(said))) for heard, said in heard_and_said]
    return 100 * sum(errors for errors, _ in counts) / sum(length for _, length in counts)
