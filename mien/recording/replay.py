"""Runs a recording's inputs through the mind again, and compares what comes out."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from mien.config.loading import validate_settings
from mien.config.soul.source import read_soul
from mien.mind.mind import STOP_IN_WORDS, Mind
from mien.recording.format import OUTPUT_TOPICS, SURROUNDINGS, Lips, encode, this_build
from mien.recording.reader import LogEntry, open_recording
from mien.signals import (
    HEARING_RATE_HZ,
    EcgBlock,
    Effect,
    PersonaEdited,
    SpeechClip,
    State,
    Turn,
    ViewerTurn,
    Voicing,
)

Compared = State | Turn | ViewerTurn


class Replay:
    """It opens no model and no state folder: all that they said is in the recording."""

    def __init__(self, file: Path, soul: str | None = None) -> None:
        header, self._entries = open_recording(file)
        settings = validate_settings(header.settings, lambda _: f"{file}: ")
        opening = header.opening
        if soul is not None:
            soul_text, _ = read_soul(settings.model_copy(update={"soul": soul}))
            opening = replace(opening, soul_text=soul_text)
        self._mind = Mind(settings, opening)
        self._other_soul = soul is not None
        self._format_version = header.format_version
        self.mirror = settings.avatar.mirror
        self.has_start = header.part == 1
        self.recorded_build = header.build
        self.must_match = soul is None and header.build == this_build()
        self.compared = 0
        self.differences = 0
        self.first_difference_s: float | None = None

    def signals(self) -> Iterator[tuple[float, object]]:
        """Each input and the effects that it has now, with its time."""
        if not self.has_start:  # the mind's state at that point is unknown
            yield from self.as_recorded()
            return
        unmatched: deque[Compared] = deque()
        for entry in self._entries:
            if entry.is_input:
                while unmatched:
                    self._compare(None, unmatched.popleft(), entry.at_s)
                if self._other_soul and isinstance(entry.signal, PersonaEdited):
                    continue
                effects = self._mind.step(entry.signal)
                unmatched.extend(effect for effect in effects if isinstance(effect, Compared))
                yield from ((entry.at_s, signal) for signal in (*_as_broadcast(entry), *effects))
            elif isinstance(entry.signal, Compared):
                self._compare(entry.signal, unmatched.popleft() if unmatched else None, entry.at_s)
            elif isinstance(entry.signal, (*SURROUNDINGS, EcgBlock)):
                yield entry.at_s, _as_played(entry.signal)

    def as_recorded(self) -> Iterator[tuple[float, object]]:
        """What the parts were given then, by whatever build. The mind adds only what is never recorded."""
        for entry in self._entries:
            yield from ((entry.at_s, _as_played(signal)) for signal in _as_broadcast(entry))
            if entry.is_input and self.has_start:
                effects = self._mind.step(entry.signal)
                yield from ((entry.at_s, effect) for effect in effects if type(effect) not in OUTPUT_TOPICS)

    def _compare(self, recorded: Compared | None, replayed: Compared | None, at_s: float) -> None:
        self.compared += 1
        if isinstance(replayed, Turn) and self._format_version == 1:
            replayed = replace(replayed, receipts=(), speaker=None)  # it recorded neither
        if isinstance(recorded, State) and recorded.reason:  # earlier releases worded this cause otherwise
            recorded = replace(
                recorded, reason=recorded.reason.replace("stop: spoken", f"stop: {STOP_IN_WORDS}")
            )
        if recorded is None or replayed is None or encode(recorded) != encode(replayed):
            self.differences += 1
            if self.first_difference_s is None:
                self.first_difference_s = at_s


def _as_broadcast(entry: LogEntry) -> tuple[object, ...]:
    """A trip or a reset is only a request until the mind gives it back as an effect."""
    return () if entry.is_input and isinstance(entry.signal, Effect) else (entry.signal,)


def _as_played(signal: object) -> object:
    if isinstance(signal, Lips):
        no_sound = np.zeros(0, np.float32)
        return Voicing(signal.start_s, SpeechClip(signal.text, no_sound, HEARING_RATE_HZ, signal.phonemes))
    return signal
