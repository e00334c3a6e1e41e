"""Finds the numbers in a text, in digits and in English or Chinese words, and writes numbers to be said.

"A" and "minus" are left to the caller, since only their neighbours show whether they belong to a number.
"""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from mien.language.words import simplified

SIGNIFICANT_DIGITS = 5


@dataclass(frozen=True, slots=True)
class Number:
    value: float
    start: int  # in the original text
    end: int
    ordinal: bool = False  # "third", "21st", 第三
    fraction: bool = False  # "half", "two thirds", 1/2, 三分之一
    percent: bool = False  # 百分之七十 is 70, since its unit stands before it
    # Where a clock or a calendar would read two numbers: "two fifty" (2, 50), 3/4 (3, 4), 三点零五 (3, 5).
    parts: tuple["Number", ...] = ()


class _Folding(dict[int, str]):
    def __missing__(self, code: int) -> str:
        character = chr(code)
        plain = simplified(unicodedata.normalize("NFKC", character))
        keeps_place = len(plain) == 1 and not unicodedata.decomposition(character).startswith("<super>")
        self[code] = plain if keeps_place else character
        return self[code]


_FOLDING = _Folding(str.maketrans({"−": "-", "–": "-", "‑": "-", "’": "'", "⁄": "/", "º": "°", "\t": " "}))


def folded(text: str) -> str:
    """With wide and traditional characters in their usual forms, and every character in its place."""
    return text.translate(_FOLDING)


def lowered(text: str) -> str:
    """Folded and in lower case, with every character in its place."""
    return folded(text).replace("İ", "i").lower()


_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen""".split()  # noqa: SIM905
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()  # noqa: SIM905
_NTH = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth""".split()  # noqa: SIM905
_VALUES = {word: value for value, word in enumerate(_SMALL)} | {"oh": 0, "o": 0, "nought": 0, "naught": 0}
_VALUES |= {word: 10 * value for value, word in enumerate(_TENS, 2)}
_ORDINALS = {word: value for value, word in enumerate(_NTH, 1)} | {"hundredth": 100, "thousandth": 1000}
_ORDINALS |= {f"{word[:-1]}ieth": _VALUES[word] for word in _TENS}
_PARTS = {word: value for word, value in _ORDINALS.items() if value > 2} | {"half": 2, "quarter": 4}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_SCALES |= {"trillion": 10**12, "百万": 10**6, "千万": 10**7, "千": 1000, "万": 10**4, "亿": 10**8}
_SUPERSCRIPTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")

_END = r"(?=fold|[^a-z]|$)"
_ONES, _TEN = "|".join(_SMALL[1:10]), "|".join(_TENS)
_TWO_FIGURES = rf"(?:(?:{_TEN})(?:[ -](?:{_ONES}){_END})?|{'|'.join(_SMALL[10:])}){_END}"
_UNDER_100 = rf"(?:{_TWO_FIGURES}|(?:{_ONES}){_END})"
_TAIL = rf"(?:(?: and)?[ -]{_UNDER_100}(?!(?:[ -](?:{_ONES}))?[ -]hundred))?"
_UNDER_1000 = rf"(?:(?:{_UNDER_100}[ -]|a )?hundred{_END}{_TAIL}|{_UNDER_100})"
_GROUP = re.compile(
    rf"(?:(?: and)?[ -])?({_UNDER_1000}|a(?= ))?(?:[ -]?(thousand|[mb]illion|trillion){_END})?"
)
_DIGITS = r"(?:[1-9]\d{0,2}(?:,\d{3}){1,5}(?!\d)|\d{1,18}(?:,\d{1,2}(?![\d,.]))?)"
_DECIMAL = re.compile(
    rf"(?P<digits>{_DIGITS}(?:\.\d{{1,18}})?|\.\d{{1,18}})(?:e(?P<power>[-+]?\d{{1,2}}))?(?!\d)"
)
_OVER = re.compile(r"/([1-9]\d{0,5})(?![\d/]|[.,]\d)")
_SPOKEN_PAIR = re.compile(
    rf"({_ONES})[ -]({_TWO_FIGURES}|oh? (?:{_ONES}){_END})(?!(?:[ -](?:{_ONES}))?[ -](?:hundred|thousand))"
)
_POINT = re.compile(rf" ?point((?: (?:zero|oh?|n[oa]ught|{_ONES}|\d{{1,9}}){_END}){{1,9}}| {_TWO_FIGURES})")
_PART = rf"(?P<part>{'|'.join(_PARTS)})"
_FRACTION = re.compile(
    rf"(?:(?P<count>an?|{_ONES}|\d)[ -])?{_PART}(?P<many>s)?{_END}"
    rf"(?P<of>(?: of)? an?(?= [a-z])(?!(?<=of a) (?:{'|'.join(_SCALES)})))?"
)
_AND_A_PART = re.compile(
    rf"[ -]and[ -](?P<count>an?[ -]|(?:{_ONES}|\d)[ -])?(?P<part>half|quarter|third)s?{_END}"
    r"|(?: and)? (?P<above>[1-7])/(?P<below>[2348])(?![\d/])|(?: and)? ?(?P<sign>[¼-¾⅐-⅞])"
)
_SCALE = re.compile(rf"[ -]?({'|'.join(_SCALES)})(?![a-z])(?!(?<=千)[克米帕卡焦瓦道])")
_POWER_OF_TEN = re.compile(
    r" ?(?:[x×*]|times|乘以?) ?(?:10|ten|十) ?"
    r"(?:(?P<raised>⁻?[⁰¹²³⁴-⁹]{1,2})|(?:\^|\*\*|to the(?: power)?(?: of)? |的) ?"
    rf"(?P<minus>-|minus |negative |负)?(?P<power>\d{{1,2}}(?![\d.]\d)|[一二三四五六七八九十]{{1,2}}|"
    rf"(?:{'|'.join(_NTH)})\b|{_UNDER_100})(?:th\b|次[方幂]?)?(?: power)?)"
)
_ORDINAL = re.compile(rf"(?:({_TEN})[ -])?({'|'.join(_ORDINALS)})\b|(\d{{1,4}})(?:st|nd|rd|th)\b")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_BEFORE_SECOND = re.compile(rf"\b(?:the|my|your|{_MONTH}) $")
_AFTER_SECOND = re.compile(rf" (?:of|at|{_MONTH})\b|[,.?!]|$")
_PRONOUN_BEFORE = re.compile(
    rf"\b(?:that|this|the|which|no|any|every|each|some|another|other|last|next|same|new|old|previous|latest|"
    rf"final|good|nice|wrong|right|big|little|{'|'.join(_NTH[:5])}) $"
)
# "Make that one hour": what follows shows that it counts after all.
_COUNTED = re.compile(
    r"[ -](?:second|sec|minute|min|hour|day|week|month|year|o'?clock|[ap]\.?m|percent|molar|x|in \w+|to \w+|"
    r"(?:kilo|centi|milli|micro|nano)\w*|lit(?:re|er)|gram|mil|[mμunk]?[lgm]|pound|cup|mile|inch)\b"
)
_PRONOUN_AFTER = re.compile(r"'s| (?:of|another|more (?:thing|question|time)|thing|question|moment)\b")
_NEGATIVE = re.compile(r"(?:\bnegative |零下|负|(?<![a-z\d)%.-])(?<![\d)%] )-)$")

_HAN_DIGIT = "零〇一二两三四五六七八九"
# 千 before a unit is its prefix, and 百 before 分之 starts a percentage.
_HAN_WHOLE = re.compile(
    rf"(?:[{_HAN_DIGIT}十]|\d{{1,4}}(?=[千万]\d)|[百千万](?=分之[^几多]|倍))"
    rf"(?:[{_HAN_DIGIT}十万亿]|百(?!分)|千(?![克米帕卡焦瓦]|道尔顿)|(?<=[百千万])\d{{1,4}}(?![\d.])){{0,15}}"
)
_HAN_NEIGHBOURS = re.compile("[一二两三四五六七八九]{2}")
_HAN_POINT = re.compile(r"点([零〇一二三四五六七八九]{1,9})(?![零〇一二三四五六七八九十刻]|分(?!钟))")
_HAN_IDIOM = re.compile(
    r"一[下些起样般直定共切会边旦致向律再同]|(?<=[万统唯专])一|(?<=[这那哪每同另上下])一[个步条次页项种句]"
    r"|(?<=([算看试想等查说问听数]))一\1|零[下食件钱]|十分(?![钟之]|\W|$)(?<![点时]十分)|[一二三四五]氧化|三明治"
    r"|(?<![午晨上天早晚到在明今])一点(?![钟半整零一二三四五\d]|提醒|叫|的闹)|一点[点儿]"
)
_START = re.compile(
    # Digits within a name, as in MgCl2 or T7, are no number.
    r"(?<![a-zμ\d])(?P<name>(?!(?:x|ph|at|sqrt|[mun][lgm]|ft|min)\d|od\d\.)[a-z]+\d[a-z\d]*(?:\.\d+)?)"
    r"|(?<![^\s,])(?<!negative )(?P<plain>\d{1,9})(?= \d+[ ,]|, |$)"  # a short cut, for long lists
    r"|\d+|(?<![\w.])\.(?=\d)|[¼-¾⅐-⅞]"
    rf"|(?<![a-z'])(?:{'|'.join([*_VALUES, *_ORDINALS, *_PARTS])}|an?|point|couple|dozen|hundred|thousand|"
    rf"(?<!per )[mb]illion){_END}|[{_HAN_DIGIT}十半第]|[百千万](?=分之[^几多]|倍)"
)
_COUPLE = re.compile(r"(?:a )?couple(?: of)?(?= [a-z])")


@lru_cache(maxsize=64)
def numbers_in(text: str) -> tuple[Number, ...]:
    """In order, and without overlap."""
    plain, position = lowered(text), 0
    found: list[Number] = []
    while start := _START.search(plain, position):
        at, position = start.span()
        if start["plain"]:
            found.append(Number(int(start["plain"]), at, position))
        elif not start["name"] and (number := _number_at(plain, at)):
            if sign := _NEGATIVE.search(plain, max(found[-1].end if found else 0, at - 9), at):
                number = Number(-number.value, sign.start(), number.end)
            found.append(number)
            position = number.end
    return tuple(found)


def with_digits(text: str) -> str:
    """With each number in plain digits. Here a "minus" before one is its sign."""
    for number in reversed(numbers_in(text)):
        digits = written(number.value, 15) + "%" * number.percent
        text = text[: number.start] + digits + text[number.end :]
    return re.sub(r"\bminus (?=\d)", "-", text)


def written(value: float, digits: int = SIGNIFICANT_DIGITS) -> str:
    """Rounded, and never with an exponent, which a voice cannot read."""
    whole_digits = len(str(int(abs(value))))
    return f"{Decimal(f'{value:.{min(15, max(digits, whole_digits))}g}') + 0:f}"


def _number_at(text: str, at: int) -> Number | None:
    if number := _chinese(text, at):
        return _scaled(text, number)
    if number := _fraction(text, at) or _digits(text, at):
        return _scaled(text, number)
    if number := _ordinal(text, at):
        return number
    if couple := _COUPLE.match(text, at):
        return _scaled(text, Number(2, at, couple.end()))
    number = _english(text, at)
    return None if number is None or _is_pronoun(text, number) else _scaled(text, number)


def _scaled(text: str, number: Number) -> Number:
    """With what may follow any number: "and a half", "million", "times ten to the sixth"."""
    value, end = number.value, number.end
    if value == int(value) and (part := _AND_A_PART.match(text, end)):
        if part["sign"]:
            value += unicodedata.numeric(part["sign"])
        elif part["above"]:
            value += int(part["above"]) / int(part["below"])
        else:
            value += (_whole(part["count"] or "") or 1) / _PARTS[part["part"]]
        end = part.end()
    for _ in range(2):  # "2 hundred thousand"
        if scale := _SCALE.match(text, end):
            value, end = value * _SCALES[scale[1]], scale.end()
    if power := _POWER_OF_TEN.match(text, end):
        said = power["power"] or power["raised"].translate(_SUPERSCRIPTS)
        exponent = _ORDINALS.get(said) or (_whole(said) if said.isascii() else _chinese_whole(said))
        if exponent is not None:
            value, end = value * 10.0 ** (-exponent if power["minus"] else exponent), power.end()
    return number if end == number.end else Number(float(f"{value:.15g}"), number.start, end)


def _digits(text: str, at: int) -> Number | None:
    if "¼" <= text[at] <= "¾" or "⅐" <= text[at] <= "⅞":
        return Number(unicodedata.numeric(text[at]), at, at + 1, fraction=True)
    match = _DECIMAL.match(text, at)
    if match is None or _ORDINAL.match(text, at):
        return None
    digits = re.sub(r",(?=\d{3})", "", match["digits"])
    if "," in digits and "." in digits:  # "1,2.5" is a list
        return Number(float(digits.partition(",")[0]), at, text.index(",", at))
    number = Number(float(f"{digits.replace(',', '.')}e{match['power'] or 0}"), at, match.end())
    if not digits.isdigit():
        return number
    if text[at - 1 : at] != "/" and (over := _OVER.match(text, number.end)):
        below = Number(int(over[1]), *over.span(1))
        return Number(number.value / below.value, at, below.end, fraction=True, parts=(number, below))
    return _with_decimals(text, number)


def _fraction(text: str, at: int) -> Number | None:
    match = _FRACTION.match(text, at)
    if match is None:
        return None
    count = _whole(match["count"] or "") or 1
    is_ordinal = match["part"] in _ORDINALS and not match["count"] and not match["of"]
    # "Two quarter cups" counts them, and "a third time" is an order.
    if is_ordinal or (count > 1 and not match["many"] and match["part"] != "quarter"):
        return None
    return Number(count / _PARTS[match["part"]], at, match.end(), fraction=True)


def _ordinal(text: str, at: int) -> Number | None:
    match = _ORDINAL.match(text, at)
    if match is None:
        return None
    if match[2] == "second":  # or the unit: "a twenty second timer"
        named = _BEFORE_SECOND.search(text, max(0, at - 12), at)
        dated = _AFTER_SECOND.match(text, match.end())
        if not (
            (named and (dated or not match[1])) or (dated and re.match(rf" of {_MONTH}", text[match.end() :]))
        ):
            return None
    value = int(match[3]) if match[3] else _VALUES.get(match[1], 0) + _ORDINALS[match[2]]
    return Number(value, at, match.end(), ordinal=True)


def _english(text: str, at: int) -> Number | None:
    if pair := _SPOKEN_PAIR.match(text, at):
        first, second = (Number(_whole(pair[half]), *pair.span(half)) for half in (1, 2))
        joined = Number(100 * first.value + second.value, at, pair.end(), parts=(first, second))
        return _with_decimals(text, joined)
    if text.startswith(("a dozen", "dozen"), at):
        return Number(12, at, text.index("dozen", at) + len("dozen"))
    if zero := re.match(r"zero|n[oa]ught|(?:oh?)?(?= ?point)", text[at : at + 9]):
        number = _with_decimals(text, Number(0, at, at + zero.end()))
        return number if number.end > at + len("oh") else None
    total, end, last_scale = 0, at, 10**15
    while (group := _GROUP.match(text, end)) and (group[2] or group[1] not in (None, "a")):
        scale, count = _SCALES.get(group[2], 1), _whole(group[1] or "") or 1
        if end > at and (count * scale >= last_scale or not group[1]):
            break
        total, end, last_scale = total + count * scale, group.end(), scale
    return _with_decimals(text, Number(total, at, end)) if end > at else None


def _with_decimals(text: str, whole: Number) -> Number:
    if (point := _POINT.match(text, whole.end)) is None:
        return whole
    said = point[1].split()
    one_by_one = all(word.isdigit() or _VALUES.get(word, 10) < 10 for word in said)
    decimals = "".join(str(_VALUES.get(word, word)) for word in said) if one_by_one else _whole(point[1])
    return Number(float(f"{int(whole.value)}.{decimals}"), whole.start, point.end())


def _whole(words: str) -> int:
    value = 0
    for word in re.findall(r"[a-z]+|-?\d+", words):
        value = (value or 1) * 100 if word == "hundred" else value + _VALUES.get(word, 0)
        value += 0 if word.isalpha() else int(word)
    return value


def _is_pronoun(text: str, number: Number) -> bool:
    if text[number.start : number.end] != "one" or _COUNTED.match(text, number.end):
        return False
    before = _PRONOUN_BEFORE.search(text, max(0, number.start - 10), number.start)
    return bool(before or _PRONOUN_AFTER.match(text, number.end)) and not _SCALE.match(text, number.end)


def _chinese(text: str, at: int) -> Number | None:
    if text[at] == "第":
        place = _chinese_decimal(text, at + 1) or _digits(text, at + 1) if text[at + 1 :] else None
        return place and Number(place.value, at, place.end, ordinal=True)
    if text.startswith(("半", "一半"), at):
        is_word = text.startswith(("半径", "半夜", "半导", "半衰", "半胱", "半乳"), at)
        return None if is_word else Number(0.5, at, text.index("半", at) + 1, fraction=True)
    if text[at].isascii() and not _HAN_WHOLE.match(text, at):
        return None
    number = None if _HAN_IDIOM.match(text, at) else _chinese_decimal(text, at)
    if number is None:
        return None
    if text.startswith("个半", number.end):
        return Number(number.value + 0.5, at, number.end + 2)
    if number.value and text.startswith("分之", number.end) and text[number.end + 2 :]:
        above = _chinese_decimal(text, number.end + 2) or _digits(text, number.end + 2)
        if above and text[at] == "百":
            return Number(above.value, at, above.end, percent=True)
        if above:
            return Number(above.value / number.value, at, above.end, fraction=True)
    return number


def _chinese_decimal(text: str, at: int) -> Number | None:
    if (match := _HAN_WHOLE.match(text, at)) is None:
        return None
    # 一百二百 is two numbers, and so is 三四 ("three or four"), so the longest start that is one is taken.
    said = match.group()
    while said and (value := _chinese_whole(said)) is None:
        said = said[:-1]
    if not said or value is None:
        return None
    if len(said) > 1 and text.startswith(("十", "百", "千"), at + len(said)) and said != match.group():
        said = said[:-1]
        value = _chinese_whole(said) or 0
    whole = Number(value, at, at + len(said))
    if (point := _HAN_POINT.match(text, whole.end)) is None:
        return whole
    decimals = "".join(str(int(unicodedata.numeric(digit))) for digit in point[1])
    minutes = Number(int(decimals), *point.span(1))
    return Number(float(f"{value}.{decimals}"), at, point.end(), parts=(whole, minutes))


@lru_cache(maxsize=1024)
def _chinese_whole(said: str) -> int | None:
    from cn2an import cn2an  # slow to import, and English never needs it

    is_spelt_out = len(said) > 2 and not re.search("[十百千万亿]", said)  # 二〇二六
    if _HAN_NEIGHBOURS.search(said) and not is_spelt_out:
        return None
    try:
        return int(cn2an("一" + said if said in ("百", "千", "万") else said, "smart"))
    except (ValueError, KeyError):
        return None
