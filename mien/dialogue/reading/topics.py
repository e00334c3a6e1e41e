"""What a request to forget is about."""

import re
from dataclasses import replace

from mien.dialogue.reading.carriers import POLITE, TAILS, trimmed
from mien.dialogue.reading.signs import ERASING
from mien.language.terms import terms_of
from mien.language.words import word_set
from mien.signals import Arguments, Intent, Request

_BEFORE_A_TOPIC = POLITE - {"i", "we", "我"} | word_set(
    """
    forget delete erase wipe remove purge clear drop scrub get rid of stop not longer no remember remembering
    keep keeping store storing know about that what whatever everything anything all the any bit part thing
    memory memories fact stuff have said told mentioned ever i would rather did on regarding
    忘掉 忘记 忘了 删掉 删除 删了 清除 抹掉 把 将 关于 有关 别 不要 不用 再 记 记住 存 保存 所有 我想 我要
    """
)
_AFTER_A_TOPIC = TAILS | word_set(
    """
    from your memory records completely entirely for good anymore any more
    忘掉 忘记 忘了 删掉 删除 删了 清除 抹掉 都 给 全 的 所有 一切 全部 事 事情 记忆 信息 内容 这件事
    """
)
_SCOPE = re.compile(
    r"\b(?:everything|anything|all|memor\w+|records?|traces?)\b[^,.!?]{0,30}?"
    r"\b(?:about|on|of|regarding|concerning|to do with) (?!me\b|myself|us\b|it\b)([^,.!?]+)"
    r"|关于(.+?)的|[跟和与](.+?)[有相]关|(?:把|删掉|删除|忘掉|清除|清空)(.+?)的(?:所有|全部)?记忆",
    re.IGNORECASE,
)
_THE_WHOLE = TAILS | word_set(
    """
    you your personal private this that all everything anyone my our the file record records data
    information memory memories disk computer machine chat chats conversation conversations history
    我 我们 自己 这个人 你 对 关于 有关 所有 全部 一切 的 对话 聊天
    """
)


def read_topic(words: str, intent: Intent, operation: str) -> Arguments:
    """What is to be forgotten. "I don't care, forget my code" begins with a reason, and no topic."""
    phrases = words.replace("，", ",").split(",")
    start = next((place for place, phrase in enumerate(phrases) if ERASING(phrase)), 0)
    order = ",".join(phrases[start:]).strip() if start else words
    topic = trimmed(order, _BEFORE_A_TOPIC, _AFTER_A_TOPIC)
    if start and not terms_of(topic):  # "my code, forget it"
        topic = trimmed(",".join(phrases[:start]), _BEFORE_A_TOPIC, _AFTER_A_TOPIC)
    return Arguments(topic)


def narrowed(request: Request) -> Request:
    """ "Everything on Tom" is not everything. `explicit` then says that whole records were asked for."""
    if (request.intent, request.operation) != (Intent.FORGET, "everything"):
        return request
    found = _SCOPE.search(request.words)
    scope = next(filter(None, found.groups())) if found else ""
    if not trimmed(scope, _THE_WHOLE, _THE_WHOLE):
        return request
    return replace(request, operation="about", arguments=Arguments(trimmed(scope, (), TAILS), explicit=True))
