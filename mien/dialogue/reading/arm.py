"""What a request to the arm is about, and whether it is meant for Mien, and for now."""

import re

from mien.dialogue.reading.carriers import POLITE, TAILS, trimmed
from mien.language.times.mentions import mentions_in
from mien.language.words import is_chinese, places_of, plain_words, word_set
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
_WAITS = re.compile(
    r"\b(?:later|afterwards?|tonight|in a (?:bit|while|moment|sec\w*)|as soon as|after|once(?! more| again)"
    r"|(?:if|when(?:ever)?)(?! you (?:can|could|would|like|please|do not mind|don't mind)))\b"
    r"|[等待过](?:一?会|一?下再)儿?|一会儿?再|稍后|回头|晚点|[之以]后|的时候|如果|要是|等.{1,12}再|[后完了]再",
    re.IGNORECASE,
)
_MOVES = (
    ArmOperation.POINT,
    ArmOperation.PERFORM,
    ArmOperation.HOLD,
    ArmOperation.GIVE,
    ArmOperation.PARK,
    ArmOperation.WAKE,
)
_DATING = ("shift_s", "shift_days", "hour", "days_ahead", "weeks_ahead", "weekdays")
_INTERJECTIONS = (POLITE | TAILS) | word_set(
    "here there quick look listen good great fine cool yes yeah yep no wait careful robot buddy thank done"
)
_CHINESE_CALL = re.compile(
    r"[小老阿]\w|\w{0,2}(?:老师|师[兄姐弟妹傅]|学[长姐弟妹]|[哥姐爸妈]|博士|教授|同学|医生|主任)"
    r"|[王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董潘袁蔡蒋余杜叶程魏苏吕丁]\w{1,2}"
)


def read_arm(words: str, intent: Intent, operation: str) -> Arguments:
    clauses = _PAUSE.split(words)
    order = next((clause for clause in clauses if places_of(clause, _VERBS)), words)
    for wait in _waits_in(order):
        order = order.replace(wait, "", 1) if is_chinese(order) else order.partition(wait)[0] or order
    name = name_in(words if _NAMED.search(words) else _FOR_SOMEONE.sub("", order))
    cues = _VERBS if operation == ArmOperation.PERFORM else _OF_TEACHING  # a bare name is no order
    explicit = operation == ArmOperation.TEACH_PLACE or bool(places_of(words, cues))
    name = name if trimmed(name, _NO_NAME, ()) else ""
    return Arguments(name, explicit=explicit, unplaced=_waits_in(words) if operation in _MOVES else ())


def _waits_in(words: str) -> tuple[str, ...]:
    """The words that put the deed off. "For a minute" says how long, and not when."""
    dated = (
        words[mention.start : mention.end]
        for mention in mentions_in(words)
        if not mention.is_loose and any(mention.fields.get(field) for field in _DATING)
    )
    return (*dated, *_WAITS.findall(words))


def calls_someone_else(text: str) -> bool:
    """As "Priya, hold this" and "hold this, Priya" do. Give the text with Mien's usual name in it."""
    first, *others = (clause.strip() for clause in _PAUSE.split(text))
    last = trimmed(others[-1], _INTERJECTIONS, _INTERJECTIONS) if others else ""
    calls = [trimmed(first, _INTERJECTIONS, _INTERJECTIONS), last * (last.istitle() or is_chinese(last))]
    return bool(others) and any(map(_may_be_a_call, calls))


def _may_be_a_call(words: str) -> bool:
    if is_chinese(words):
        return _CHINESE_CALL.fullmatch(words) is not None
    count = len(plain_words(words))
    return (count == 1 or (count == 2 and words.istitle())) and not places_of(words, _VERBS)


def gives_a_name(words: str) -> bool:
    """As in "call it stir"."""
    return _NAMED.match(words) is not None


def name_in(words: str) -> str:
    """Whatever follows an article is the name's own: "the play button"."""
    named = _PAUSE.split(_NAMED.split(words)[-1].strip(",， "))[0] if _NAMED.search(words) else words
    return trimmed(trimmed(named, _BEFORE, ()), _ARTICLES, _AFTER)
