"""An utterance as bare values: the answer to a question, or what a follow-up changes."""

import re

from mien.dialogue.reading.alerts import with_times
from mien.dialogue.reading.arm import gives_a_name, name_in
from mien.dialogue.reading.carriers import POLITE, TAILS, trimmed, without_remark
from mien.dialogue.reading.lists import items_in
from mien.dialogue.reading.sums import read_problem
from mien.language.corrections import right_and_wrong
from mien.language.numbers import numbers_in
from mien.language.words import EDGES, word_set
from mien.signals import Arguments

LONGEST_FRAGMENT = 300  # characters

_LEADS = POLITE | word_set(
    """
    no nope wait oops correction mean meant said say make that it is was should be have been read what how
    about rather change my bad mistake note hang on add
    不对 不好意思 抱歉 哦 等等 说错 错 了 是说 说的是 其实 应该 是 改成 改为 换成 更正 还有 另外 加上
    """
)
_OPENING_NOT = re.compile(r"\W*(?:不是|不)[，,、 ]")
_MENDING = re.compile(r"\b(?:fix|correct|amend|change|update) (?:the|that|my)(?: last)? note\b[,:]?", re.I)


def read_fragment(text: str) -> Arguments:
    verbatim = text.strip(EDGES)
    if len(text) > LONGEST_FRAGMENT:
        return Arguments(verbatim=verbatim)
    problem = read_problem(text)
    said = without_remark(verbatim)
    if not trimmed(said, _LEADS):  # in "no, it was Tuesday" the last clause is all that there is
        said = verbatim
    text = _OPENING_NOT.sub("", _MENDING.sub("", said), 1)
    right, wrong = right_and_wrong(trimmed(text, _LEADS - {"change"}))
    subject = trimmed(right, _LEADS, TAILS | {"well", "as"})
    numbers = numbers_in(subject)
    values = Arguments(
        subject,
        items_in(subject),
        number=numbers[0].value if len(numbers) == 1 else None,
        replaces=trimmed(wrong, ()),
        verbatim=verbatim,
        problem=problem,
        title=name_in(said),
        explicit=gives_a_name(said),
    )
    return with_times(values, said)
