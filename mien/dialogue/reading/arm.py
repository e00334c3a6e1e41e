"""The name of the place or the motion that a request to the arm is about."""

import re

from mien.dialogue.reading.carriers import POLITE, TAILS, trimmed
from mien.language.words import places_of, word_set
from mien.signals import Arguments, ArmOperation, Intent

_VERBS = word_set(
    """
    point aim reach gesture indicate show teach learn guide record do run play perform replay execute repeat
    start forget delete erase remove unlearn scrap rid park
    指 教 学 做 执行 演示 示范 回放 表演 来 忘掉 忘记 忘了 删掉 删除 删了 清除
    """
)
_BEFORE = (POLITE | _VERBS) | word_set(
    """
    am will going is it time here at toward towards out with your arm use where how back get of through by
    called named call name this that something allow favour favor
    让 来 用 把 将 的 给 看 向 着 出 下 出来 手臂 机械臂 一遍 一次 一个 个 怎么 刚才 过 它 叫 就 叫做 名字 是
    """
)
_ARTICLES = word_set("the a an my our")
_AFTER = TAILS | word_set(
    """
    is are once more i you me taught showed learned like move motion movement routine trick by hand
    动作 这个 那个 的 位置 在哪 在哪儿 在哪里 在哪边 指 给我看 出来 做 一遍 一次 再 执行 演示
    忘掉 删掉 删除 删了 忘了
    """
)
_NO_NAME = word_set("new another one of moves what place position pose spot 新 东西 位置 点 地方")
_NAMED = re.compile(r"\b(?:called|named|call it)\b|叫做?", re.IGNORECASE)
_FOR_SOMEONE = re.compile(r" for .*", re.IGNORECASE)
_PAUSE = re.compile("[,，;；]")
# Without one of these, "let me show you the gel" may have nothing to do with the arm.
_OF_TEACHING = word_set("teach taught learn guide arm limp move motion movement pose 教 学 动作 手臂 机械臂")


def read_arm(words: str, intent: Intent, operation: str) -> Arguments:
    clauses = _PAUSE.split(words)
    order = next((clause for clause in clauses if places_of(clause, _VERBS)), words)
    name = name_in(words if _NAMED.search(words) else _FOR_SOMEONE.sub("", order))
    cues = _VERBS if operation == ArmOperation.PERFORM else _OF_TEACHING  # a bare name is no order
    explicit = operation == ArmOperation.TEACH_PLACE or bool(places_of(words, cues))
    return Arguments(name if trimmed(name, _NO_NAME, ()) else "", explicit=explicit)


def gives_a_name(words: str) -> bool:
    """As in "call it stir"."""
    return _NAMED.match(words) is not None


def name_in(words: str) -> str:
    """Whatever follows an article is the name's own: "the play button"."""
    named = _PAUSE.split(_NAMED.split(words)[-1].strip(",， "))[0] if _NAMED.search(words) else words
    return trimmed(trimmed(named, _BEFORE, ()), _ARTICLES, _AFTER)
