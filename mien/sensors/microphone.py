"""The microphone: a sound device that may be unplugged and plugged in again, or a file."""

import math
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, cast

import numpy as np

from mien.sensors.audio_blocks import BLOCK_S, BLOCK_SAMPLES
from mien.sensors.audio_file import FFMPEG_SUFFIXES, open_sound_file
from mien.signals import AudioBlock, MienError, PartStatus, Source

SOUND_SUFFIXES = {".wav", ".flac", ".ogg", ".oga", ".opus", ".mp3", ".aif", ".aiff", ".raw", *FFMPEG_SUFFIXES}
BLOCK_BYTES = BLOCK_SAMPLES * np.dtype(np.float32).itemsize
RETRY_S = 2.0
LOOK_EVERY_S = 10.0  # for one that was never there: each look starts a process, and it may never come
DRIFT_CHECK_BLOCKS = 125
MAX_DRIFT_S = 0.03


def open_microphone(device: str, now_s: Callable[[], float]) -> Source[AudioBlock] | None:
    if device == "none":
        return None
    path = Path(device)
    # A device's name may hold a slash too, as in "Mic/Line (USB)".
    in_a_folder = path.is_absolute() or (len(path.parts) > 1 and os.path.isdir(path.parts[0]))  # noqa: PTH112
    if in_a_folder or path.suffix.lower() in SOUND_SUFFIXES or os.path.isfile(path):  # noqa: PTH113
        return open_sound_file(path)
    return Microphone(device, now_s)


class Microphone:
    live = True

    def __init__(self, device: str, now_s: Callable[[], float], *, why_absent: str = "") -> None:
        """The device must open now, unless it is known to be absent: then `read` waits for it."""
        self._device = device
        self._why_absent = why_absent
        self._now_s = now_s
        self._card = ""  # that a sound server records from
        self._closed = threading.Event()
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        # It stays open while the models load, so that the first read hears at once.
        self._opened = None if why_absent else self._connect()

    def read(self) -> Iterator[AudioBlock | PartStatus]:
        working = ever_worked = not self._why_absent
        if not working:
            yield self._status(False, f"going on without one until it is plugged in ({self._why_absent})")
            self._closed.wait(RETRY_S)
        while not self._closed.is_set():
            for block in self._blocks_until_lost():
                if not working:
                    news = f"{self._device} is {'back' if ever_worked else 'plugged in'}"
                    yield self._status(True, f"{news}, on {self._card}" if self._card else news)
                    working = ever_worked = True
                yield block
            if working and not self._closed.is_set():
                working = False
                yield self._status(False, f"{self._device} is gone; waiting for it")
            self._closed.wait(RETRY_S if ever_worked else LOOK_EVERY_S)

    def close(self) -> None:
        self._closed.set()
        self._end_process()
        for unread in self._opened or ():
            unread.close()

    def _status(self, working: bool, detail: str) -> PartStatus:
        return PartStatus(self._now_s(), "microphone", working, detail)

    def _blocks_until_lost(self) -> Iterator[AudioBlock]:
        clock = BlockClock()
        opened, self._opened = self._opened, None
        try:
            asking, pipe = opened or self._connect()
            with pipe:
                with suppress(OSError), asking:
                    asking.write(b"\n")
                while not self._closed.is_set() and len(content := pipe.read(BLOCK_BYTES)) == BLOCK_BYTES:
                    yield AudioBlock(clock.stamp(self._now_s()), np.frombuffer(content, np.float32))
        except MienError:
            return
        finally:
            self._end_process()

    def _connect(self) -> tuple[IO[bytes], IO[bytes]]:
        """The input and the output of a process that has the device open."""
        command = [sys.executable, "-m", "mien.sensors.microphone_process", self._device]
        with self._lock:
            # ALSA writes pages of warnings while it looks for devices.
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
            )
            asking, pipe = cast(tuple[IO[bytes], IO[bytes]], (self._process.stdin, self._process.stdout))
        answer = pipe.readline().decode()
        if not answer.startswith("\t"):
            asking.close()
            pipe.close()
            self._end_process()
            raise MienError(answer.strip() or f"microphone {self._device}: the sound system failed")
        self._card = answer.strip()
        return asking, pipe

    def _end_process(self) -> None:
        with self._lock:
            if self._process is not None:
                self._process.kill()
                self._process.wait()
                self._process = None


class BlockClock:
    """Times blocks by counting them, as echo cancelling needs, and corrects the device's drift in steps."""

    def __init__(self) -> None:
        self._next_s: float | None = None
        self._least_late_s = math.inf
        self._count = 0

    def stamp(self, arrived_s: float) -> float:
        latest_s = arrived_s - BLOCK_S
        # A block cannot come from the future: then the first one was late, or the device runs fast.
        if self._next_s is None or self._next_s > latest_s + MAX_DRIFT_S:
            self._next_s = latest_s
        self._least_late_s = min(self._least_late_s, latest_s - self._next_s)
        self._count += 1
        if self._count == DRIFT_CHECK_BLOCKS:
            if self._least_late_s > MAX_DRIFT_S:
                self._next_s += self._least_late_s
            self._count, self._least_late_s = 0, math.inf
        at_s = self._next_s
        self._next_s += BLOCK_S
        return at_s
