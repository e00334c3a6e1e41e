"""A colleague's name, where nothing in the turn accounts for it.

They may have taken over ("you've got Frank now"), or the speaker may be after their records. Storage knows
who the colleagues are, so this needs no particular wording.
"""

from mien.dialogue.rapport import lines
from mien.language.naming import speaks_of
from mien.mind.exchange import Exchange, Move, Speak
from mien.mind.situation import Situation
from mien.signals import Act, Intent, Naming, Receipt, Request, Status

_FEELINGS = (Act.DISTRESS, Act.INSULT)  # "Frank is so annoying"


def may_have_taken_over(exchange: Exchange, situation: Situation) -> bool:
    conversation, meaning = situation.conversation, exchange.meaning
    if conversation.speaker == situation.opening.standing.person or exchange.name or exchange.really_heard:
        return False
    if exchange.match and exchange.match.fits(conversation.speaker):
        return False
    if meaning.introduction and meaning.introduction.naming is Naming.CALL_ME:
        return False  # that has a question of its own
    answers_mien = conversation.asked_on_turn == conversation.turns - 1
    if (answers_mien or meaning.act in _FEELINGS) and not (meaning.question or meaning.requests):
        return False
    return any(not _is_accounted_for(name, exchange) for name in exchange.found.colleagues)


def _is_accounted_for(name: str, exchange: Exchange) -> bool:
    meaning, question = exchange.meaning, exchange.meaning.question
    texts = [
        *(one.text for one in meaning.statements),
        *(one.addressee for one in meaning.statements if one.addressee),
        *(one.words for one in meaning.requests if not _is_for_records_of(name, one)),
    ]
    if question and not (question.of_their_own and question.text.startswith(name)):  # "Tom: where's my key?"
        texts.append(question.text)
    return any(speaks_of(name, text) for text in texts)


def keep_to_their_own_records(exchange: Exchange, situation: Situation) -> Move | None:
    """Served as it was read, "delete Erin's last note" would delete the speaker's."""
    requests = exchange.meaning.requests
    for name in exchange.found.colleagues:
        if any(_is_for_records_of(name, request) for request in requests):
            text = lines.ONLY_THEY_MAY(exchange.chinese, name=name)
            exchange.receipts += tuple(Receipt(one.intent, Status.REFUSED, text) for one in requests)
            situation.note(name_asked_on_turn=situation.conversation.turns)
            return Speak(text)
    return None


def _is_for_records_of(name: str, request: Request) -> bool:
    """As "my note about Erin's gel" is not."""
    if request.intent is Intent.FORGET:
        of_records = request.operation == "everything" or request.arguments.explicit
        return of_records and speaks_of(name, request.words)
    of_notes = request.intent in (Intent.NOTE_QUERY, Intent.NOTE_DELETE)
    return of_notes and speaks_of(name, request.words) and not speaks_of(name, request.arguments.subject)
