"""What the main process and the motion process say to each other, over the latter's standard streams."""

import pickle
import queue
import threading
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from mien.config.sections.arm import ArmSettings
from mien.signals import ArmProgress, ArmStatus

MAX_WAITING = 512


@dataclass(frozen=True, slots=True)
class Begin:
    settings: ArmSettings
    state_folder: Path
    seed: int
    simulated_start_deg: dict[str, float]
    halts: int = 0  # where the count goes on from, after a motion process that was lost


@dataclass(frozen=True, slots=True)
class Pulse:
    """The main loop is alive."""

    now_s: float


@dataclass(frozen=True, slots=True)
class Finish:
    """Park, and end."""


@dataclass(frozen=True, slots=True)
class Snapshot:
    """The motion loop is alive."""

    joints_deg: dict[str, float]
    problem: str | None
    sent_deg: dict[str, float] = field(default_factory=dict)  # empty unless the gate's pose is held
    ranges_deg: tuple[tuple[float, float], ...] | None = None  # the driver's
    ready: bool = False  # it is being driven
    halted: bool = False
    halts: int = 0  # how often it has been halted
    held_back_by: str | None = None  # what stands between the arm and a client's goal
    status: ArmStatus | None = None
    progress: tuple[ArmProgress, ...] = ()  # since the snapshot before


@dataclass(frozen=True, slots=True)
class Farewell:
    """The motion process is ending, for this reason."""

    complaint: str


class MotionLink:
    """Neither end ever waits for the other: what a frozen end does not take is dropped."""

    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self.ended = threading.Event()  # the other end is gone, and all that it sent has arrived
        self._inbox: deque[object] = deque(maxlen=MAX_WAITING)
        self._outbox: queue.SimpleQueue[object] = queue.SimpleQueue()
        self._writer = threading.Thread(target=self._write, args=[outgoing], name="arm-out", daemon=True)
        self._writer.start()
        threading.Thread(target=self._read, args=[incoming], name="arm-in", daemon=True).start()

    def send(self, message: object) -> None:
        if self._outbox.qsize() < MAX_WAITING:
            self._outbox.put(message)

    def receive(self) -> list[object]:
        return [self._inbox.popleft() for _ in range(len(self._inbox))]

    def close(self, wait_s: float = 0.0) -> None:
        """Send what is waiting, and hang up."""
        self._outbox.put(None)
        self._writer.join(wait_s)

    def _write(self, stream: IO[bytes]) -> None:
        with suppress(OSError), stream:
            while (message := self._outbox.get()) is not None:
                stream.write(pickle.dumps(message))
                stream.flush()

    def _read(self, stream: IO[bytes]) -> None:
        with suppress(EOFError, OSError, pickle.UnpicklingError), stream:
            while True:
                self._inbox.append(pickle.load(stream))
        self.ended.set()
