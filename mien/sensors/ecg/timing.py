"""Gives samples their times, and spaces them evenly."""

from collections import deque
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from mien.signals import Samples

Ticks = NDArray[np.float64]  # whatever a board or a file counts in: samples, bytes, milliseconds
Arrival = tuple[float, float]  # a tick, and when it came

LONGEST_GAP_S = 0.035  # up to here, interpolation loses no beat
MEASURING_S = 1.5
REMEMBERED_S = 40.0
SLICE_S = 0.2
CATCH_UP_S = 10.0
LARGEST_SLEW = 0.01
OUT_OF_STEP_S = 0.4
ASTRAY_S = 0.15  # this far off, the board has changed its rate
LATEST_SLICES = 10
PAUSE_S = 0.7


class EvenSpacing:
    """Interpolates onto every `step` ticks. Across a gap it gives NaN."""

    def __init__(self, step: float) -> None:
        self.step = step
        self._last: tuple[float, float] | None = None
        self._next_tick = 0.0

    def feed(self, ticks: Ticks, values: NDArray[np.float64], tick_s: float) -> tuple[float, Samples]:
        """The tick of the first even sample, and the samples."""
        if self._last is None:
            self._next_tick, self._last = ticks[0], (ticks[0] - self.step, values[0])
        ticks, values = np.concatenate([[self._last[0]], ticks]), np.concatenate([[self._last[1]], values])
        first = self._next_tick
        grid = first + self.step * np.arange(int((ticks[-1] - first) / self.step + 1 + 1e-6))
        samples = np.interp(grid, ticks, values).astype(np.float32)
        spans = np.diff(ticks)[np.clip(np.searchsorted(ticks, grid) - 1, 0, len(ticks) - 2)]
        samples[spans > max(LONGEST_GAP_S / tick_s, 2.5 * self.step)] = np.nan
        self._last, self._next_tick = (ticks[-1], values[-1]), first + self.step * len(grid)
        return float(first), samples


class ArrivalClock:
    """Maps a board's ticks to the run's clock, smoothly, from when they arrive.

    Bytes can be delayed but never early, so it follows the promptest arrivals and ignores the rest.
    """

    def __init__(self, tick_s: float | None) -> None:
        self._measured = tick_s is None
        self.tick_s = tick_s
        self._arrivals: deque[Arrival] = deque(maxlen=round(REMEMBERED_S / SLICE_S))
        self._slice: list[Arrival] = []
        self._anchor: tuple[float, float] | None = None
        self._last_arrived_s = 0.0

    def note(self, tick: float, arrived_s: float) -> None:
        if arrived_s - self._last_arrived_s > PAUSE_S:  # the board may have paused, and its ticks with it
            self._arrivals.clear()
            self._slice = []
        self._last_arrived_s = arrived_s
        self._slice.append((tick, arrived_s))
        if arrived_s - self._slice[0][1] < SLICE_S:
            return
        slope_s = prompt_slope([*self._arrivals, *self._slice]) if self._measured else None
        if slope_s and self._arrivals and arrived_s - self._arrivals[0][1] >= MEASURING_S:
            self.tick_s = slope_s
        tick_s = self.tick_s or slope_s or 0.0
        self._arrivals.append(min(self._slice, key=lambda arrival: arrival[1] - arrival[0] * tick_s))
        self._slice = []

    def place(self, tick: float, count: float) -> tuple[float, float]:
        """The time of `tick`, and the length of a tick for the next `count` of them. Needs `tick_s`."""
        assert self.tick_s is not None
        latest = [*self._arrivals, *self._slice][-LATEST_SLICES - len(self._slice) :]
        due_s = min(arrived_s + (tick - arrived) * self.tick_s for arrived, arrived_s in latest)
        anchor_tick, anchor_s = self._anchor or (tick, due_s)
        at_s = anchor_s + (tick - anchor_tick) * self.tick_s
        while abs(due_s - at_s) > ASTRAY_S and len(self._arrivals) > LATEST_SLICES:
            self._arrivals.popleft()
        if abs(due_s - at_s) > OUT_OF_STEP_S:
            at_s = due_s
        tick_s = self.tick_s * (1 + min(max((due_s - at_s) / CATCH_UP_S, -LARGEST_SLEW), LARGEST_SLEW))
        self._anchor = (tick + count, at_s + count * tick_s)
        return at_s, tick_s


def prompt_slope(arrivals: Sequence[Arrival]) -> float | None:
    """Seconds a tick, along the line that lies under all arrivals and closest to them."""
    hull: list[Arrival] = []
    for arrival in arrivals:
        while len(hull) > 1 and not _bends_up(hull[-2], hull[-1], arrival):
            hull.pop()
        hull.append(arrival)
    middle = (arrivals[0][0] + arrivals[-1][0]) / 2
    for (tick, at_s), (next_tick, next_s) in pairwise(hull):
        if tick <= middle < next_tick and next_s > at_s:
            return (next_s - at_s) / (next_tick - tick)
    return None


def _bends_up(first: Arrival, second: Arrival, third: Arrival) -> bool:
    return (second[0] - first[0]) * (third[1] - first[1]) > (second[1] - first[1]) * (third[0] - first[0])
