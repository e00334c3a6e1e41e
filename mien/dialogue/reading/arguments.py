"""Which function reads each intent's arguments."""

from collections.abc import Callable

from mien.dialogue.reading.alerts import read_alert
from mien.dialogue.reading.arm import read_arm
from mien.dialogue.reading.clock import read_clock
from mien.dialogue.reading.lists import read_list
from mien.dialogue.reading.notes import read_note
from mien.dialogue.reading.protocols import read_protocol, read_search
from mien.dialogue.reading.sums import read_sum
from mien.dialogue.reading.topics import read_topic
from mien.language.numbers import numbers_in
from mien.signals import Arguments, Intent


def _read_level(words: str, intent: Intent, operation: str) -> Arguments:
    numbers = numbers_in(words)
    return Arguments(number=numbers[-1].value if numbers else None)


READERS: dict[Intent, Callable[[str, Intent, str], Arguments]] = {
    Intent.ALERT_SET: read_alert,
    Intent.ALERT_QUERY: read_alert,
    Intent.ALERT_CANCEL: read_alert,
    Intent.ALERT_CHANGE: read_alert,
    Intent.CLOCK: read_clock,
    Intent.LIST_CHANGE: read_list,
    Intent.LIST_QUERY: read_list,
    Intent.CALCULATE: read_sum,
    Intent.CONVERT: read_sum,
    Intent.NOTE_TAKE: read_note,
    Intent.NOTE_QUERY: read_note,
    Intent.NOTE_DELETE: read_note,
    Intent.PROTOCOL: read_protocol,
    Intent.DOCUMENT_SEARCH: read_search,
    Intent.ARM: read_arm,
    Intent.FORGET: read_topic,
    Intent.VOICE: _read_level,
}


def arguments_of(words: str, intent: Intent, operation: str) -> Arguments:
    return READERS[intent](words, intent, operation) if intent in READERS else Arguments()
