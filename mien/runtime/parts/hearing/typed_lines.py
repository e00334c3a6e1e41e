"""Where written lines wait their turn.

The person's own wait only for the reply under way, and not at all if they tell Mien to stop or call for help.
Those that they send through /input wait until nobody has spoken for a moment. Any stop or trip discards them
all. Viewers' lines never come here.
"""

import math
from collections import deque
from dataclasses import dataclass

from mien.runtime.core import Core
from mien.runtime.parts.hearing.hearing import Hearing
from mien.runtime.parts.speaking.playback import Playback
from mien.signals import (
    Act,
    ChatBacklog,
    ChatLine,
    Heard,
    Job,
    LineDropped,
    Meaning,
    Notice,
    Step,
    Tick,
    Trip,
    Typed,
)

MAX_WAITING_LINES = 8  # past this, the oldest lapse
BREATHER_S = 1.0
LONG_LINE_CHARACTERS = 100  # such lines are slow to read, so a short "stop" never queues behind them
CROWDED, STOPPED = "too many lines were waiting", "a stop came first"


@dataclass(frozen=True, slots=True)
class _Read:
    text: str
    reading: Meaning
    stops: int  # how many there had been when it was written

    @property
    def urgent(self) -> bool:
        return self.reading.act in (Act.STOP, Act.HUSH) or bool(self.reading.emergency or self.reading.crisis)


@dataclass(frozen=True, slots=True)
class _StopInChat:
    line: _Read


class TypedLines:
    def __init__(self, core: Core, hearing: Hearing, playback: Playback) -> None:
        self._session = core.session
        self._read_text = core.reader.read
        self._lane = core.open_lane("typing")
        self._chat_lane = core.open_lane("chat") if core.arm else None
        self._long_chat_lane = core.open_lane("long chat") if core.arm else None
        self._hearing = hearing
        self._playback = playback
        self._next: deque[_Read] = deque()
        # Apart and unread, so that a flood neither pushes the person's lines out nor holds up their stop.
        self._chat: deque[str] = deque(maxlen=MAX_WAITING_LINES)
        self._busy_at_s = -math.inf
        self._stops = self._dropped = 0
        self._session.subscribe(_Read, self._queue)
        self._session.subscribe(_StopInChat, self._take_stop_from_chat)

    @property
    def idle(self) -> bool:
        return not (self._next or self._chat)

    def read(self, typed: Typed) -> None:
        if not self._lane.submit(self._read(typed.text, self._stops)):
            self._session.post(LineDropped(typed.text, CROWDED))

    def queue_chat(self, line: ChatLine) -> None:
        self._dropped += len(self._chat) == MAX_WAITING_LINES
        self._chat.append(line.text)
        if lane := self._long_chat_lane if len(line.text) > LONG_LINE_CHARACTERS else self._chat_lane:
            lane.submit(self._look_for_stop(line.text))
        self._admit_from_chat()
        self._session.post(ChatBacklog(len(self._chat), self._dropped))

    def watch_for_stop(self, step: Step) -> None:
        match step.input:
            case Trip() | Heard(reading=Meaning(act=Act.STOP)):
                self._discard_waiting()

    def admit_next(self, _: Tick) -> None:
        if self._next and not self._hearing.replying:
            self._hand_over(self._next.popleft())
        else:
            self._admit_from_chat()

    def _queue(self, line: _Read) -> None:
        if line.urgent:
            self._put_first(line)
        elif line.stops == self._stops:
            self._next.append(line)
            self._drop_next(CROWDED, keep=MAX_WAITING_LINES)
        else:
            self._session.post(LineDropped(line.text, STOPPED))

    def _drop_next(self, cause: str, keep: int = 0) -> None:
        while len(self._next) > keep:
            self._session.post(LineDropped(self._next.popleft().text, cause))

    def _take_stop_from_chat(self, stop: _StopInChat) -> None:
        if stop.line.text in self._chat:  # or it would count itself among the lines that it discards
            self._chat.remove(stop.line.text)
            self._session.post(ChatBacklog(len(self._chat), self._dropped))
        self._put_first(stop.line)

    def _put_first(self, line: _Read) -> None:
        if line.reading.act is Act.HUSH:
            self._drop_next("Mien was told to be quiet")
        self._playback.interrupt()
        self._hand_over(line)

    def _discard_waiting(self) -> None:
        self._stops += 1
        if count := len(self._next) + len(self._chat):
            self._session.post(Notice(f"The stop discarded the lines that were waiting: {count}"))
            self._session.post(ChatBacklog(0, self._dropped))
        self._drop_next(STOPPED)
        self._chat.clear()

    def _admit_from_chat(self) -> None:
        now_s = self._session.now_s()
        if self._next or not self._hearing.idle:
            self._busy_at_s = now_s
        elif self._chat and now_s >= self._busy_at_s + BREATHER_S:
            self._busy_at_s = now_s
            self._lane.submit(self._read_from_chat(self._chat.popleft(), self._stops))
            self._session.post(ChatBacklog(len(self._chat), self._dropped))

    def _read(self, text: str, stops: int) -> Job:
        try:
            yield _Read(text, self._read_text(text), stops)
        except Exception:
            yield LineDropped(text, "it could not be read")
            raise

    def _read_from_chat(self, text: str, stops: int) -> Job:
        reading = self._read_text(text)
        if not (self._chat_lane and reading.act is Act.STOP):  # that one has been seen to
            yield _Read(text, reading, stops)

    def _look_for_stop(self, text: str) -> Job:
        """With an arm, a stop does not wait its turn."""
        if (reading := self._read_text(text)).act is Act.STOP:
            yield _StopInChat(_Read(text, reading, self._stops))

    def _hand_over(self, line: _Read) -> None:
        self._session.post(Heard(self._session.now_s(), line.text, line.reading))
