"""Plays a recording in the console, with a time slider."""

import asyncio
import bisect
import itertools
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pydantic import BaseModel, FiniteFloat, ValidationError

from mien.config.settings import Settings
from mien.console.history import History
from mien.console.server import Console
from mien.runtime.parts.upkeep.logs import OperatorLog
from mien.runtime.routes import Parts, route
from mien.signals import MienError, Shown, Tick

STEP_S = 0.02
FACE_MEMORY_S = 120  # nothing that moves the face lasts longer
SIGNALS_PER_CHECKPOINT = 5000

Timeline = Iterable[tuple[float, object]]


class _Order(BaseModel):
    seek_s: FiniteFloat | None = None
    playing: bool | None = None


class ReplayViewer:
    def __init__(self, settings: Settings, signals: Timeline, folder: Path) -> None:
        timed = [(at_s, signal) for at_s, signal in signals if not isinstance(signal, Tick)]
        self._times_s = list(itertools.accumulate((at_s for at_s, _ in timed), max))
        self._signals = [signal for _, signal in timed]
        self._checkpoints = [History()]  # so that a seek late in a long recording is quick
        for count in range(SIGNALS_PER_CHECKPOINT, len(timed) + 1, SIGNALS_PER_CHECKPOINT):
            self._checkpoints.append(self._history_after(count))
        self._duration_s = self._times_s[-1] if timed else 0.0
        self._played = 0
        self._mark_s = 0.0
        self._playing_since: float | None = None
        self._opened = False
        # Its own faults are no part of the past.
        to_terminal = route(Parts(operator_log=OperatorLog())).deliver
        self.console = Console(
            settings, folder, seed=0, now_s=self._position_s, submit=_refuse, report=to_terminal
        )
        self.console.add_requests("playback", self._obey)
        self._to_face = route(Parts(avatar=self.console.stage.animator))
        self._to_console = route(Parts(console=self.console))

    async def run(self) -> None:
        while True:
            due = bisect.bisect_right(self._times_s, self._position_s())
            for signal in self._signals[self._played : due]:
                self._to_face.deliver(signal)
                self._to_console.deliver(signal)
            self._played = due
            await asyncio.sleep(STEP_S)

    def _position_s(self) -> float:
        running_s = 0.0 if self._playing_since is None else time.monotonic() - self._playing_since
        return min(self._mark_s + running_s, self._duration_s)

    @property
    def _playing(self) -> bool:
        return self._playing_since is not None and self._position_s() < self._duration_s

    async def _obey(self, body: dict[str, Any]) -> dict[str, object]:
        try:
            order = _Order.model_validate(body)
        except ValidationError:
            raise MienError("playback takes seek_s, a number, and playing, true or false") from None
        # It waits for the first page, so that nobody misses the start.
        playing = (self._playing or not self._opened) if order.playing is None else order.playing
        self._opened = True
        self._mark_s, self._playing_since = self._position_s(), None
        if order.seek_s is not None:
            self._seek(order.seek_s)
        elif order.playing and self._mark_s >= self._duration_s:
            self._seek(0.0)
        self._playing_since = time.monotonic() if playing else None
        return {"position_s": self._mark_s, "duration_s": self._duration_s, "playing": self._playing}

    def _seek(self, to_s: float) -> None:
        self._mark_s = min(max(to_s, 0.0), self._duration_s)
        recent = bisect.bisect_left(self._times_s, self._mark_s - FACE_MEMORY_S)
        self._played = bisect.bisect_right(self._times_s, self._mark_s)
        self.console.stage.start_afresh()
        self._to_face = route(Parts(avatar=self.console.stage.animator))
        for signal in self._signals[recent : self._played]:
            self._to_face.deliver(signal)
        self.console.start_afresh(self._history_after(self._played))

    def _history_after(self, count: int) -> History:
        """The live console's own fold, over that many signals."""
        passed = min(count // SIGNALS_PER_CHECKPOINT, len(self._checkpoints) - 1)
        history = self._checkpoints[passed].fork()
        for signal in self._signals[passed * SIGNALS_PER_CHECKPOINT : count]:
            if isinstance(signal, Shown):
                history.fold(signal)
        return history


def _refuse(_: object) -> None:
    raise MienError("this is a recording, and takes no input")


async def serve_recording(settings: Settings, signals: Timeline) -> None:
    """Serves until cancelled. Its tokens are its own, since a replay opens no state folder."""
    with tempfile.TemporaryDirectory(prefix="mien-replay-") as folder:
        viewer = ReplayViewer(settings, signals, Path(folder))
        await viewer.console.start()
        print(f"The recording plays at {viewer.console.url}", file=sys.stderr, flush=True)
        try:
            await viewer.run()
        finally:
            await viewer.console.stop()
