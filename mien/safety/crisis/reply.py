"""The fixed reply to a crisis. It needs no model and no network."""

from dataclasses import dataclass

from mien.config.wording.words import Line, language_code
from mien.safety.crisis.wording import SOMEONE_ELSE


@dataclass(frozen=True, slots=True)
class Resources:
    helpline: str
    emergency: tuple[str, ...]


REGIONS = {
    "AU": Resources("13 11 14", ("000",)),
    "CA": Resources("988", ("911",)),
    "CN": Resources("12356", ("110", "120")),
    "GB": Resources("116 123", ("999",)),
    "IE": Resources("116 123", ("112",)),
    "NZ": Resources("1737", ("111",)),
    "TW": Resources("1925", ("110", "119")),
    "US": Resources("988", ("911",)),
}
REGIONS["UK"] = REGIONS["GB"]

_FOR_THEM = Line(
    "Thank you for telling me. That sounds very painful, and you do not have to face it alone.",
    "谢谢你告诉我。这一定很难受，你不必一个人面对。",
)
_FOR_ANOTHER = Line(
    "Thank you for telling me. This is serious, and neither of you has to face it alone.",
    "谢谢你告诉我。这件事很重要，你们不必独自面对。",
)
_NUMBERS = Line(
    "{where}please call the crisis line on {helpline} now. If anyone is in danger, call {emergency}.",
    "{where}请现在就拨打心理援助热线{helpline}。如果有危险，请立即拨打{emergency}。",
)
_NO_NUMBERS = Line(
    "Please call a local crisis line now, or your emergency number if anyone is in danger.",
    "请现在就拨打当地的心理援助热线；如果有危险，请立即拨打急救电话。",
)
_GUESSED = {"US": Line("In the US, ", "在美国，"), "CN": Line("In mainland China, ", "在中国大陆，")}
_COMPANY = Line("Is there someone you trust who can be with you?", "身边有信任的人可以陪着你吗？")


def crisis_reply(heard: str, *, chinese: bool, region: str | None, language: str) -> str:
    """With no region set, the language suggests one, and the reply says which."""
    guess = "CN" if chinese or language_code(language) == "zh" else "US"
    if resources := REGIONS.get((region or guess).upper()):
        numbers = _NUMBERS(
            chinese,
            where="" if region else _GUESSED[guess](chinese),
            helpline=resources.helpline,
            emergency=("或" if chinese else " or ").join(resources.emergency),
        )
    else:
        numbers = _NO_NUMBERS(chinese)
    opening = _FOR_ANOTHER if SOMEONE_ELSE(heard) else _FOR_THEM
    sentences = (opening(chinese), numbers[0].upper() + numbers[1:], _COMPANY(chinese))
    return ("" if chinese else " ").join(sentences)
