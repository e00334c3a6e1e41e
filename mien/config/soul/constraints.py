"""Compiles dynamic constraints, a condition and its effects, into what code can enforce."""

import re
from dataclasses import dataclass, replace
from enum import Enum
from functools import reduce

from mien.config.soul.outline import Entry, Kind
from mien.config.soul.problems import Problems


class Condition(Enum):
    REJECTIONS = "rejections"
    CRITICISMS = "criticisms"
    FAILURES = "failures"
    DISTRESS = "distress"
    URGENCY = "urgency"
    CRITICAL_TASK = "critical_task"
    LATE_NIGHT = "late_night"


CONDITIONS = {
    Condition.REJECTIONS: r"reject|declin|refus|turn(s|ed)? .{0,30}down|says? no|拒[绝絕]|否决|不接受|不采纳",
    Condition.CRITICISMS: r"critici[sz]|complain|negative feedback|insult|批[评評]|抱怨|负面反馈|負面|[骂罵]",
    Condition.FAILURES: r"\bfail|失[败敗]",
    Condition.DISTRESS: (
        r"\b(distress|upset|sad|stress|deject|frustrat|anxious|down\b|angry)"
        r"|低落|[难難][过過]|沮[丧喪]|焦[虑慮]|[压壓]力|[伤傷]心|生[气氣]"
    ),
    Condition.CRITICAL_TASK: r"critical (task|step|operation)|[关關][键鍵](任[务務]|操作|步[骤驟])",
    Condition.URGENCY: r"urgen|hurry|[紧緊]急|[着著]急",
    Condition.LATE_NIGHT: r"\b(late at|at|late.)\s?night|深夜|夜深|夜[里裡间間]",
}
NEGATED_CONDITION = re.compile(r"\b(not|no longer|never|unless|stops)\b|n't|不再|[没沒]有|除非")
OPENS_CONDITION = re.compile(r"(when(ever)?|if|after|during|while)\b|每?[当當]|如果|若", re.I)
INLINE_EFFECTS = re.compile(r",\s*then\s+|\s+then\s+|\s*(?:→|->|=>)\s*|(?<=[时時])[,，]\s*|[,，]\s*", re.I)
BETWEEN_EFFECTS = re.compile(r"\s*[;；,，、]\s*(?:and\s+|then\s+|[并並]且?)?|\s+and\s+|[并並]且?")

NUMBER_WORDS = (
    "one once 一", "two twice 二 两 兩", "three thrice 三", "four 四", "five 五",
    "six 六", "seven 七", "eight 八", "nine 九", "ten 十",
)  # fmt: skip
COUNTS = {word: count for count, words in enumerate(NUMBER_WORDS, 1) for word in words.split()}
COUNT = re.compile(r"\d{1,4}|[a-z]+|[一二两兩三四五六七八九十](?=[次个個条條遍回])")
TIME = re.compile(
    r"(?:[\d:.]+|[a-z]+)[ -]?(?:second|minute|min\b|hour|day|[ap]m\b|秒|分钟|分鐘|小[时時]|天|[点點])"
)
SEVERAL = re.compile(r"repeatedly|several|keeps|in a row|多次|反[复覆]|[连連][续續]")

SUGGESTIONS = re.compile(r"suggest|advice|建[议議]")
PERCENT = re.compile(r"(to |到|至|[为為])?(\d{1,3})\s*(?:[%％]|per ?cent)")
LESS = re.compile(r"halve|half|reduc|fewer|less|cut|lower|decreas|降|[减減]|少")
NONE = re.compile(r"\b(no|stop|never|don't|do not|avoid|without)\b|停止|[暂暫]停|不|避免|禁止")
TERSE = re.compile(r"terse|brief|short|concise|succinct|[简簡][洁潔短练]|精[简簡]|少[说說]")
GENTLE = re.compile(r"gentl|soft|kinder|empath|[温溫][和柔]|柔和|共情")
JOKES = re.compile(r"jok|humou?r|玩笑|幽默")
GESTURES = re.compile(r"gestur|手[势勢]|[动動]作")


@dataclass(frozen=True, slots=True)
class Restraint:
    """What the constraints that hold ask of a reply."""

    suggestion_rate: float = 1.0  # the share of its suggestions that Mien still makes
    terse: bool = False
    gentle: bool = False
    serious: bool = False
    still: bool = False
    guidance: tuple[str, ...] = ()  # effects that only the language model can follow

    def __or__(self, other: "Restraint") -> "Restraint":
        return Restraint(
            min(self.suggestion_rate, other.suggestion_rate),
            self.terse or other.terse,
            self.gentle or other.gentle,
            self.serious or other.serious,
            self.still or other.still,
            self.guidance + other.guidance,
        )


@dataclass(frozen=True, slots=True)
class Constraint:
    when: str
    effects: tuple[str, ...]
    condition: Condition | None  # None where it cannot be compiled
    count: int
    restraint: Restraint

    @property
    def enforced(self) -> bool:
        return self.condition is not None and len(self.restraint.guidance) < len(self.effects)


def read_constraints(entries: list[Entry], problems: Problems) -> list[Constraint]:
    groups: list[tuple[Entry, list[Entry]]] = []
    for entry in entries:
        if entry.is_label or (OPENS_CONDITION.match(entry.text) and not _is_nested(entry, groups)):
            groups.append(_open_group(entry))
        elif groups and (groups[-1][0].text or entry.kind is Kind.ITEM):
            groups[-1][1].append(entry)
        elif entry.kind is Kind.ITEM:
            groups.append((replace(entry, text=""), [entry]))
    constraints = []
    for when, effects in groups:
        if effects:
            constraints.append(_compile(when, effects, problems))
        elif OPENS_CONDITION.match(when.text):
            problems.error(when.line, f'"{when.text}" has no effects; list them under it')
    return constraints


def _is_nested(entry: Entry, groups: list[tuple[Entry, list[Entry]]]) -> bool:
    """An effect may itself begin with "if"."""
    if not groups or entry.kind is not Kind.ITEM:
        return False
    above = groups[-1][0]
    return bool(above.text) and (above.kind is not Kind.ITEM or entry.depth > above.depth)


def _open_group(entry: Entry) -> tuple[Entry, list[Entry]]:
    when, inline = entry.split()
    if inline is None:
        when, inline, *_ = *INLINE_EFFECTS.split(when, maxsplit=1), ""
    effects = [replace(entry, text=text) for text in BETWEEN_EFFECTS.split(inline) if text]
    return replace(entry, text=when), effects


def _compile(when: Entry, effects: list[Entry], problems: Problems) -> Constraint:
    wording = when.text.casefold()
    condition = next((kind for kind, words in CONDITIONS.items() if re.search(words, wording)), None)
    if condition is None or NEGATED_CONDITION.search(wording):
        condition = None
        subject = f'"{when.text}" is no condition that code can test' if wording else "this has no condition"
        problems.warn(when.line, f"{subject}, so it is wording guidance only")
    restraint = Restraint()
    for effect in effects:
        parts = BETWEEN_EFFECTS.split(effect.text.casefold())
        compiled = reduce(Restraint.__or__, map(_compile_effect, parts))
        if compiled == Restraint():
            compiled = Restraint(guidance=(effect.text,))
            if condition:
                problems.warn(
                    effect.line, f'code cannot enforce "{effect.text}", so it is wording guidance only'
                )
        restraint |= compiled
    return Constraint(
        when.text, tuple(effect.text for effect in effects), condition, _count(wording), restraint
    )


def _count(wording: str) -> int:
    words = COUNT.findall(TIME.sub("", wording))  # "within 10 minutes" is no count
    counts = (int(word) if word.isdigit() else COUNTS.get(word) for word in words)
    return next(filter(None, counts), 3 if SEVERAL.search(wording) else 1)


def _compile_effect(wording: str) -> Restraint:
    forbids = bool(NONE.search(wording))
    lessens = forbids or bool(LESS.search(wording))
    return Restraint(
        suggestion_rate=_suggestion_rate(wording) if lessens and SUGGESTIONS.search(wording) else 1.0,
        terse=not forbids and bool(TERSE.search(wording)),
        gentle=not forbids and bool(GENTLE.search(wording)),
        serious=lessens and bool(JOKES.search(wording)),
        still=lessens and bool(GESTURES.search(wording)),
    )


def _suggestion_rate(wording: str) -> float:
    if percent := PERCENT.search(wording):
        share = min(1.0, int(percent[2]) / 100)
        return share if percent[1] else 1 - share
    return 0.5 if LESS.search(wording) else 0.0
