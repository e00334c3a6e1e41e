"""Reads a recording, whole or cut short, in constant memory."""

import itertools
import logging
import struct
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from mcap.exceptions import EndOfFile, InvalidMagic
from mcap.records import Channel, Message
from mcap.stream_reader import StreamReader
from pydantic import TypeAdapter, ValidationError

from mien.dialogue.reading.reader import by_rules
from mien.models.text.talk import by_wording
from mien.recording.format import FORMAT_VERSION, HEADER_TOPIC, INPUT_TOPICS, OUTPUT_TOPICS, Header
from mien.recording.parts import following_part
from mien.recording.raw import RAW_CHANNELS, RecordedEcg
from mien.recording.schemas import fields_in
from mien.signals import EcgBlock, Heard, MienError

log = logging.getLogger(__name__)

MAX_RECORD_BYTES = 256 * 1024 * 1024
_INPUTS = {topic: kind for kind, topic in INPUT_TOPICS.items()}
_KINDS = _INPUTS | {topic: kind for kind, topic in OUTPUT_TOPICS.items()}
_ECG_TOPIC = RAW_CHANNELS[EcgBlock][0]


@dataclass(frozen=True, slots=True)
class LogEntry:
    at_s: float  # when it was consumed or made
    signal: Any
    is_input: bool


def open_recording(file: Path) -> tuple[Header, Iterator[LogEntry]]:
    """From this file on, through the parts that follow it."""
    header, entries = _open_part(file)
    return header, itertools.chain(entries, _later_entries(file, header))


def _later_entries(file: Path, header: Header) -> Iterator[LogEntry]:
    for number in itertools.count(header.part):
        file = following_part(file, number)
        if not file.is_file() or not file.stat().st_size:
            return
        later, entries = _open_part(file)
        if later.opening != header.opening:
            return  # left from an earlier run under the same name
        yield from entries


def _open_part(file: Path) -> tuple[Header, Iterator[LogEntry]]:
    messages = _messages(file)
    topic, first = next(messages, (None, None))
    if first is None:
        raise MienError(f"{file}: the recording is empty, or was cut off before its first message")
    if topic != HEADER_TOPIC:
        raise MienError(f"{file}: an MCAP file, but not one that Mien recorded")
    header: Header = _decode(file, HEADER_TOPIC, Header, first.data)
    if header.format_version > FORMAT_VERSION:
        raise MienError(
            f"{file}: recorded in format {header.format_version} by a later Mien; upgrade to read it"
        )

    def signal_in(topic: str, data: bytes) -> Any:
        if topic == _ECG_TOPIC:
            return _decode(file, topic, RecordedEcg, data).block(first.log_time)
        return _decode(file, topic, _KINDS[topic], data)

    entries = (
        LogEntry(
            (message.log_time - first.log_time) / 1e9,
            signal_in(topic, message.data),
            is_input=topic in _INPUTS,
        )
        for topic, message in messages
        if topic in _KINDS or topic == _ECG_TOPIC
    )
    return header, map(_with_meaning, entries) if header.format_version == 1 else entries


def _with_meaning(entry: LogEntry) -> LogEntry:
    """Format 1 recorded only what the text model read."""
    if not isinstance(heard := entry.signal, Heard):
        return entry
    return replace(entry, signal=replace(heard, reading=by_rules(heard.text, heard.reading, by_wording)))


def _messages(file: Path) -> Iterator[tuple[str, Message]]:
    topics: dict[int, str] = {}
    count = 0
    with file.open("rb") as stream:
        try:
            for record in StreamReader(
                stream, validate_crcs=True, record_size_limit=MAX_RECORD_BYTES
            ).records:
                if isinstance(record, Channel):
                    topics[record.id] = record.topic
                elif isinstance(record, Message):
                    count += 1
                    yield topics[record.channel_id], record
        except InvalidMagic:
            raise MienError(f"{file}: not an MCAP recording") from None
        except Exception as error:  # the MCAP reader and its decompressors raise many kinds
            if not isinstance(error, EndOfFile | struct.error) and stream.read(1):
                raise MienError(f"{file}: damaged after message {count}: {error}") from None
            if count:
                log.warning("%s was cut short; reading the %d messages that it holds", file, count)


def _decode(file: Path, topic: str, kind: type, data: bytes) -> Any:
    try:
        return _adapter(kind).validate_python(fields_in(data, kind))
    except ValidationError as error:
        raise MienError(f"{file}: a message on {topic} is malformed: {error.errors()[0]['msg']}") from None
    except (ValueError, RecursionError) as error:
        raise MienError(f"{file}: a message on {topic} is not JSON: {error}") from None


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
