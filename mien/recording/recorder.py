"""Records a session, and flushes it so often that a kill loses well under a second.

The file is opened at the first tick, so that a start that is refused leaves an earlier recording whole.
"""

import logging
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from mien.config.settings import Settings
from mien.recording.claims import reserve
from mien.recording.format import FORMAT_VERSION, Header, Lips, Recorded, this_build
from mien.recording.parts import PARTS_IN_BUDGET, first_part, make_room, part_file
from mien.recording.writer import PartWriter
from mien.signals import Job, Lane, Opening, RawSample, Step, Tick, Voicing

log = logging.getLogger(__name__)

FLUSH_EVERY_S = 0.4
MAX_UNFLUSHED_S = 10.0  # on the run's clock, which may be far ahead of the wall's
MAX_BACKLOG = 2000
MAX_PART_S = 3600  # the MCAP writer keeps an index of its file in memory
# Reaching other programs is no business of a replay, and these tables may hold a token.
_UNRECORDED_SETTINGS: Any = {"console": True, "avatar": True, "mcp": True}


class Recorder:
    def __init__(
        self,
        target: Path,
        settings: Settings,
        opening: Opening,
        now_s: Callable[[], float],
        lane: Lane,
        *,
        raw: bool,
    ) -> None:
        self._target = target
        self._first_file = first_part(target, datetime.fromisoformat(opening.started_at))
        self._reservation = ExitStack()
        if target.is_dir():
            reserve(self._reservation, self._first_file)
        self._budget_bytes = settings.upkeep.recordings_mb * 1e6
        self._now_s = now_s
        self._lane = lane
        self._raw = raw
        self._failed = False
        self._flush_by_s = self._flush_by_monotonic_s = 0.0
        recorded_settings = settings.model_dump(mode="json", exclude=_UNRECORDED_SETTINGS)
        recorded_settings["avatar"] = {"mirror": settings.avatar.mirror}  # it changes what the console shows
        self._header = Header(FORMAT_VERSION, this_build(), recorded_settings, opening)
        self._begun = False
        self._waiting: list[tuple[float, Recorded]] = []

    def record_lips(self, voicing: Voicing) -> None:
        self.record(Lips(voicing.start_s, voicing.clip.text, voicing.clip.phonemes))

    def record_raw(self, sample: RawSample) -> None:
        if self._raw:
            self.record(sample)

    def record(self, signal: Recorded) -> None:
        self._waiting.append((self._now_s(), signal))
        if not self._begun and isinstance(signal, Step) and isinstance(signal.input, Tick):
            self._begun = True
            self._later(partial(self._open_part, self._header))
        if self._begun:
            waiting, self._waiting = self._waiting, []
            for entry in waiting:
                self._later(partial(self._write, *entry))

    def close(self) -> None:
        if self._begun:
            self._later(lambda: self._part.finish())  # a lambda, as the part may have changed by then
        self._later(self._reservation.close)

    def _later(self, work: Callable[[], None]) -> None:
        if not self._failed and not self._lane.submit(self._attempt(work)):
            self._fail("the disk does not keep up")

    def _attempt(self, work: Callable[[], None]) -> Job:
        try:
            if not self._failed:
                work()
        except OSError as error:
            self._fail(error.strerror)
        yield from ()

    def _fail(self, cause: str | None) -> None:
        self._failed = True
        self._reservation.close()
        log.error("%s: the recording stops here, and Mien goes on: %s", self._target, cause)

    def _open_part(self, header: Header) -> None:
        make_room(self._target, self._budget_bytes, self._first_file, header.part)
        self._part = PartWriter(part_file(self._first_file, header.part), header)
        self._end_part_by_monotonic_s = time.monotonic() + MAX_PART_S

    def _write(self, at_s: float, signal: Recorded) -> None:
        part, monotonic_s = self._part, time.monotonic()
        part.write(at_s, signal)
        if at_s < self._flush_by_s and monotonic_s < self._flush_by_monotonic_s:
            return
        self._flush_by_s, self._flush_by_monotonic_s = at_s + MAX_UNFLUSHED_S, monotonic_s + FLUSH_EVERY_S
        part.flush()
        is_full = part.size_bytes > self._budget_bytes / PARTS_IN_BUDGET
        if is_full or monotonic_s > self._end_part_by_monotonic_s:
            part.finish()
            self._open_part(replace(part.header, part=part.header.part + 1))
