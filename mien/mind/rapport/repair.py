"""After a wrong memory or a crossed boundary: own it, undo it, and do not argue."""

from dataclasses import replace
from datetime import date

from mien.dialogue.rapport import lines
from mien.engine.relationship.stages import with_evidence
from mien.mind.exchange import Exchange, Move
from mien.mind.rapport.moves import amend, just_recalled, requests_for, say, settle
from mien.mind.situation import Situation
from mien.signals import Act, EvidenceKind, Intent, MemoryPermission, MemorySource, MemoryStatus, Sign

LONGEST_PARDON = 30  # characters
LAPSES_AFTER_DAYS = 7
_OWNING_UP = {
    "misremembered": lines.SORRY_FOR_MEMORY,
    "crossed_line": lines.SORRY_FOR_LINE,
    "drop_topic": lines.WILL_NOT_BRING_UP,
}


def begin_repair(exchange: Exchange, situation: Situation) -> None:
    meaning, recalled = exchange.meaning, just_recalled(situation)
    requests = requests_for(exchange, Intent.RAPPORT_REPAIR)
    denied = bool(recalled) and Sign.DENIES in meaning.signs
    operation = "misremembered" if denied else requests[0].operation if requests else None
    if operation is None or (operation == "misremembered" and recalled and meaning.statements):
        return  # they give the right version too, and writing that down is the repair
    if operation == "misremembered":
        amend(situation, recalled, status=MemoryStatus.RETIRED)
        # The right one may follow.
        situation.note(touched_on_turn=situation.conversation.turns, recalled=recalled, kept_unix_s=None)
    elif operation in ("crossed_line", "drop_topic"):
        amend(situation, recalled, permission=MemoryPermission.ON_REQUEST)
    elif operation == "wrong_inference":
        shown = [memory for memory in exchange.found.preferences if memory.status is MemoryStatus.SHOWN]
        guesses = [memory for memory in shown if memory.source is MemorySource.INFERRED]
        amend(situation, guesses, status=MemoryStatus.RETIRED)
    if operation in ("misremembered", "crossed_line"):
        situation.relationship = replace(situation.relationship, repairing_since=situation.today)
    line = _OWNING_UP.get(operation, lines.TAKE_YOUR_WORD)
    if operation == "misremembered" and not recalled:  # no memory was retired
        line = lines.SORRY_FOR_WHAT
    settle(exchange, Intent.RAPPORT_REPAIR, line(exchange.chinese))


def end_repair(exchange: Exchange, situation: Situation) -> Move | None:
    """Only the person can call it mended. Unmended, it passes after a week, and is no evidence."""
    relationship = situation.relationship
    if relationship.repairing_since is None or exchange.receipts:
        return None
    ended = replace(relationship, repairing_since=None)
    in_so_many_words = Sign.PARDONS in exchange.meaning.signs or exchange.meaning.answer
    if in_so_many_words or exchange.act in (Act.THANKS, Act.PRAISE):
        situation.relationship = with_evidence(ended, EvidenceKind.REPAIR, situation.today)
        says_no_more = in_so_many_words and len(exchange.text) < LONGEST_PARDON
        return say(exchange, lines.THANK_YOU) if says_no_more else None
    unmended = situation.local_time.date() - date.fromisoformat(relationship.repairing_since)
    if unmended.days > LAPSES_AFTER_DAYS:
        situation.relationship = ended
    return None
