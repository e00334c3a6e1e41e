"""After a wrong memory or a crossed boundary: own it, undo it, and do not argue."""

from dataclasses import replace
from datetime import date

from mien.dialogue.rapport import lines, requests
from mien.engine.memory.gates import told_in
from mien.engine.relationship.stages import with_evidence
from mien.mind.exchange import Exchange, Move
from mien.mind.rapport.moves import amend, just_recalled, say
from mien.mind.situation import Situation
from mien.signals import Act, EvidenceKind, MemoryPermission, MemorySource, MemoryStatus

LONGEST_PARDON = 30  # characters
LAPSES_AFTER_DAYS = 7


def begin_repair(exchange: Exchange, situation: Situation) -> Move | None:
    assert exchange.heard is not None
    text, recalled = exchange.text, just_recalled(situation)
    if requests.CROSSED_A_LINE(text):
        amend(situation, recalled, permission=MemoryPermission.ON_REQUEST)
        line = lines.SORRY_FOR_LINE
    elif requests.DO_NOT_BRING_IT_UP(text):
        amend(situation, recalled, permission=MemoryPermission.ON_REQUEST)
        return say(exchange, lines.WILL_NOT_BRING_UP)
    elif requests.DENIES_INFERENCE(text):
        shown = [memory for memory in exchange.found.preferences if memory.status is MemoryStatus.SHOWN]
        guesses = [memory for memory in shown if memory.source is MemorySource.INFERRED]
        amend(situation, guesses, status=MemoryStatus.RETIRED)
        return say(exchange, lines.TAKE_YOUR_WORD)
    elif requests.MISREMEMBERED(text) or (recalled and requests.WRONG_MEMORY(text)):
        if recalled and told_in(text, exchange.heard.reading, situation.local_time).memories:
            return None  # they give the right version too, and writing that down is the repair
        amend(situation, recalled, status=MemoryStatus.RETIRED)
        # The right one may follow.
        situation.note(touched_on_turn=situation.conversation.turns, recalled=recalled)
        line = lines.SORRY_FOR_MEMORY
    else:
        return None
    situation.relationship = replace(situation.relationship, repairing_since=situation.today)
    return say(exchange, line)


def end_repair(exchange: Exchange, situation: Situation) -> Move | None:
    """Only the person can call it mended. Unmended, it passes after a week, and is no evidence."""
    relationship = situation.relationship
    if relationship.repairing_since is None:
        return None
    ended = replace(relationship, repairing_since=None)
    in_so_many_words = requests.MENDED(exchange.text) or requests.YES(exchange.text)
    if in_so_many_words or exchange.act in (Act.CONSENT, Act.THANKS, Act.PRAISE):
        situation.relationship = with_evidence(ended, EvidenceKind.REPAIR, situation.today)
        says_no_more = in_so_many_words and len(exchange.text) < LONGEST_PARDON
        return say(exchange, lines.THANK_YOU) if says_no_more else None
    unmended = situation.local_time.date() - date.fromisoformat(relationship.repairing_since)
    if unmended.days > LAPSES_AFTER_DAYS:
        situation.relationship = ended
    return None
