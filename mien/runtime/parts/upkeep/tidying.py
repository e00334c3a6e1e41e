"""Gives back the memory that loading and replies have freed, which glibc would keep for good."""

import ctypes
import sys
from collections.abc import Callable

from mien.signals import Job, Lane, Tick

QUIET_S = 8.0  # within a conversation, the next turn would only have to ask for it again


class Tidying:
    def __init__(self, is_idle: Callable[[], bool], lane: Lane) -> None:
        self._is_idle = is_idle
        self._lane = lane
        self._due_s = QUIET_S

    def tick(self, tick: Tick) -> None:
        if not self._is_idle():
            self._due_s = tick.at_s + QUIET_S
        elif tick.at_s >= self._due_s:
            self._due_s = tick.at_s + 8 * QUIET_S
            self._lane.submit(_trim())


def _trim() -> Job:
    if sys.platform == "linux" and (malloc_trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        malloc_trim(0)
    yield from ()
