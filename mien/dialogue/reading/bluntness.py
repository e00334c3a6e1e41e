"""A request is no complaint, however blunt. The act head alone hears "delete it" as scorn."""

from collections.abc import Callable
from dataclasses import replace

from mien.language.patterns import Patterns
from mien.signals import Act, Feedback, Intent, Link, Meaning, Request

_MISREAD = (Act.CRITICISM, Act.INSULT, Act.DISTRESS, Act.FAREWELL, Act.URGENCY)
_MEANT_AS_SAID = (Intent.RAPPORT_REPAIR, Intent.RAPPORT_LEAVE)
_ABUSE = Patterns(
    """
    (idiot*|stupid|useless|moron*|dumb*|fool|damn*|fuck*|shit*|crap|bitch*|ass|asshole|pathetic|worthless)
    ((you|of) (rubbish|garbage|trash|junk)|for once|hopeless|incompetent)
    (笨|蠢|傻|废物|白痴|没用的|他妈|(你|堆|个|破)垃圾)
    """
)


def without_bluntness(text: str, meaning: Meaning, is_added_order: Callable[[str], bool]) -> Meaning:
    requests = [request for request in meaning.requests if request.intent not in _MEANT_AS_SAID]
    # "Let me have it" is no refusal.
    misread = (*_MISREAD, Act.REJECTION) if any(one.intent is Intent.ARM for one in requests) else _MISREAD
    if meaning.act not in misread or not (requests or meaning.link is not Link.NONE or is_added_order(text)):
        return meaning
    if meaning.feedback is Feedback.NEGATIVE and _ABUSE(text) and not any(map(_is_dictated, requests)):
        return meaning
    return replace(meaning, act=Act.NEUTRAL, feedback=Feedback.NONE, valence=0.0, intensity=0.5)


def _is_dictated(request: Request) -> bool:
    """Its words are the person's own text, and no remark to Mien."""
    return request.intent is Intent.NOTE_TAKE or request.operation == "reminder"
