"""One MCAP file of a recording."""

import json
import os
from datetime import datetime
from pathlib import Path
from typing import Any

from mcap.writer import Writer

from mien.recording.format import HEADER_TOPIC, INPUT_TOPICS, OUTPUT_TOPICS, Header, Recorded
from mien.recording.raw import RAW_CHANNELS, encode_raw, raw_schema
from mien.recording.schemas import schema_of, to_message, with_joints
from mien.signals import RawSample, Step


class PartWriter:
    def __init__(self, file: Path, header: Header) -> None:
        self.header = header
        self._start_unix_ns = max(
            0, round(datetime.fromisoformat(header.opening.started_at).timestamp() * 1e9)
        )
        self._channels: dict[str, int] = {}
        self._stream = file.open("wb")
        self._writer = Writer(self._stream)
        self._writer.start(library="mien")
        self._write_signal(HEADER_TOPIC, header, 0.0)

    @property
    def size_bytes(self) -> int:
        return self._stream.tell()

    def write(self, at_s: float, signal: Recorded) -> None:
        if isinstance(signal, Step):
            self._write_signal(INPUT_TOPICS[type(signal.input)], signal.input, at_s)
            for effect in signal.effects:
                if topic := OUTPUT_TOPICS.get(type(effect)):
                    self._write_signal(topic, effect, at_s)
        elif isinstance(signal, RawSample):
            topic, name, fields = RAW_CHANNELS[type(signal)]
            if topic not in self._channels:
                self._open_channel(topic, name, raw_schema(fields))
            self._add(topic, encode_raw(signal, self._unix_ns(signal.at_s)), at_s)
        else:
            self._write_signal(OUTPUT_TOPICS[type(signal)], signal, at_s)

    def flush(self) -> None:
        self._writer.flush()
        os.fsync(self._stream.fileno())

    def finish(self) -> None:
        with self._stream:
            self._writer.finish()

    def _write_signal(self, topic: str, signal: object, at_s: float) -> None:
        if topic not in self._channels:
            kind: type = type(signal)
            self._open_channel(topic, f"mien.{kind.__name__}", with_joints(schema_of(kind)))
        self._add(topic, to_message(signal), at_s)

    def _open_channel(self, topic: str, schema_name: str, schema: dict[str, Any]) -> None:
        schema_id = self._writer.register_schema(schema_name, "jsonschema", json.dumps(schema).encode())
        self._channels[topic] = self._writer.register_channel(topic, "json", schema_id)

    def _add(self, topic: str, data: bytes, at_s: float) -> None:
        unix_ns = self._unix_ns(at_s)
        self._writer.add_message(self._channels[topic], log_time=unix_ns, data=data, publish_time=unix_ns)

    def _unix_ns(self, at_s: float) -> int:
        return self._start_unix_ns + round(max(at_s, 0) * 1e9)
