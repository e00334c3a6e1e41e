"""A sound device as the speaker, driven from a process of its own.

There the sound never waits for this process's interpreter lock, and a driver that hangs or crashes when its
device is pulled takes nothing with it. A new process also gets a new list of devices, which PortAudio
otherwise gives only by closing every stream, the microphone's too.
"""

import json
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from mien.signals import MienError, PartStatus, SpeechClip

OPEN_TIMEOUT_S = 20.0
CLOSE_TIMEOUT_S = 2.0
FIRST_RETRY_S, LONGEST_RETRY_S = 0.5, 4.0
HANDOVER_S = 0.01  # for a clip to reach the player

Order = tuple[float, SpeechClip | None]  # a time on the monotonic clock, and a clip to start or None to cut


class Player:
    """One run of player.py. It prints its lead as a JSON line ten times a second, and at last its fault."""

    def __init__(self, device: str) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-m", "mien.actuators.voice.player", device],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # ALSA lists every card that it did not find
            start_new_session=True,  # Ctrl-C is for the main process
        )
        self.orders: queue.SimpleQueue[Order | None] = queue.SimpleQueue()
        self.lead_s = 0.0
        self.card = ""  # where a sound server plays it
        self.fault = f"speaker {device}: the device stopped answering"
        threading.Thread(target=self._send, name="speaker-orders", daemon=True).start()

    def open(self) -> bool:
        deadline = threading.Timer(OPEN_TIMEOUT_S, self._process.kill)
        deadline.daemon = True
        deadline.start()
        try:
            return self.is_playing()
        finally:
            deadline.cancel()

    def is_playing(self) -> bool:
        """Waits for the next report."""
        assert self._process.stdout
        report = json.loads(self._process.stdout.readline() or "{}")
        self.lead_s = report.get("lead_s", self.lead_s)
        self.card = report.get("card", self.card)
        self.fault = report.get("fault", self.fault)
        return "lead_s" in report

    def stop(self) -> None:
        self.orders.put(None)
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(CLOSE_TIMEOUT_S)
        self._process.kill()
        self._process.wait()

    def _send(self) -> None:
        assert self._process.stdin
        with suppress(OSError), self._process.stdin as pipe:
            while order := self.orders.get():
                pickle.dump(order, pipe)
                pipe.flush()


class DeviceOutput:
    def __init__(self, device: str, now_s: Callable[[], float], *, required: bool) -> None:
        self._device = device
        self._now_s = now_s
        self._changes: deque[tuple[bool, str]] = deque(maxlen=16)
        self._closing = threading.Event()
        self._player = Player(device)
        self._working = self._player.open()
        if not self._working:
            self._player.stop()
            if required:
                raise MienError(self._player.fault)
            self._changes.append((False, self._player.fault))
        threading.Thread(target=self._keep_playing, name="speaker", daemon=True).start()

    @property
    def lead_s(self) -> float:
        return self._player.lead_s + HANDOVER_S

    def add(self, start_s: float, clip: SpeechClip) -> None:
        self._order(start_s, clip)

    def cut(self, at_s: float) -> None:
        self._order(at_s, None)

    def poll(self, now_s: float) -> list[PartStatus]:
        return [PartStatus(now_s, "speaker", *self._changes.popleft()) for _ in range(len(self._changes))]

    def close(self, now_s: float) -> None:
        self._closing.set()
        self._player.stop()

    def _order(self, at_s: float, clip: SpeechClip | None) -> None:
        if self._working:
            self._player.orders.put((time.monotonic() + at_s - self._now_s(), clip))

    def _keep_playing(self) -> None:
        while self._working or self._reopen():
            while self._player.is_playing():
                pass
            self._working = False
            self._changes.append((False, self._player.fault))
            self._player.stop()

    def _reopen(self) -> bool:
        wait_s = FIRST_RETRY_S
        while not self._closing.wait(wait_s):
            self._player = Player(self._device)
            if self._player.open() and not self._closing.is_set():
                self._working = True
                where = f", on {self._player.card}" if self._player.card else ""
                self._changes.append((True, f"speaker {self._device} is back{where}"))
                return True
            self._player.stop()
            wait_s = min(2 * wait_s, LONGEST_RETRY_S)
        return False
