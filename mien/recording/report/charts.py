"""Charts over time, as inline SVG."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from html import escape

from mien.recording.report.axis import Axis, round_step, unbroken_runs
from mien.recording.report.digest import Curve, TimeSpan

WIDTH = 1000
LEFT, RIGHT, TOP, BOTTOM = 72, 12, 22, 24
LANE_HEIGHT = 20
MAX_NUMBERED_MARKS = 40
TIME_STEPS_S = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21_600, 86_400, 604_800)


def clock_time(at_s: float) -> str:
    minutes, seconds = divmod(int(at_s), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


@dataclass(frozen=True, slots=True)
class TimeAxis:
    """What all the charts share: the span of time, the trips, and when the person spoke."""

    duration_s: float
    tripped: Sequence[TimeSpan]
    heard_at_s: Sequence[float]

    def lines(self, curves: Mapping[str, Curve], height: int) -> str:
        values = [value for curve in curves.values() for _, value in curve.items if value is not None]
        if not values:
            return ""
        levels = _round_levels(min(values), max(values))
        up = Axis(levels[0], levels[-1], height - BOTTOM, TOP)
        y = up.pixel
        shapes = [
            f'<path class="{"grid" if level else "zero"}" d="M{LEFT} {y(level):.1f}H{WIDTH - RIGHT}"/>'
            f'<text class="level" x="{LEFT - 8}" y="{y(level) + 4:.1f}">{level:g}</text>'
            for level in levels
        ]
        for number, curve in enumerate(curves.values()):
            for run in unbroken_runs(curve.items, self._across, up):
                path = " ".join(f"{x_px:.1f},{y_px:.1f}" for x_px, y_px in run)
                shapes.append(f'<polyline class="curve c{number}" points="{path}"/>')
        keys = "".join(f'<span class="key c{n}">{escape(name)}</span>' for n, name in enumerate(curves))
        return f'<p class="keys">{keys}</p>{self._frame(height, shapes, ", ".join(curves))}'

    def lanes(self, spans: Mapping[str, Sequence[TimeSpan]]) -> str:
        shapes = []
        for number, (name, lane) in enumerate(spans.items()):
            top = TOP + number * LANE_HEIGHT
            shapes.append(f'<text class="level" x="{LEFT - 8}" y="{top + 14}">{escape(name)}</text>')
            shapes += [self._band(span, f"lane c{number}", top + 4, LANE_HEIGHT - 8) for span in lane]
        return (
            self._frame(TOP + len(spans) * LANE_HEIGHT + BOTTOM, shapes, "ignited streams") if spans else ""
        )

    def _frame(self, height: int, shapes: Sequence[str], label: str) -> str:
        trips = (self._band(span, "tripped", TOP, height - TOP - BOTTOM) for span in self.tripped)
        content = "".join([*trips, *self._marks(height), *shapes])
        svg = f'<svg viewBox="0 0 {WIDTH} {height}" role="img" aria-label="{escape(label)}">{content}</svg>'
        return f'<div class="chart">{svg}</div>'

    def _marks(self, height: int) -> Iterator[str]:
        step_s = next((step for step in TIME_STEPS_S if self.duration_s / step <= 12), self.duration_s / 12)
        for number in range(int(self.duration_s / step_s) + 1):
            at_s = number * step_s
            yield f'<text x="{self._across.pixel(at_s):.1f}" y="{height - 6}">{clock_time(at_s)}</text>'
        if len(self.heard_at_s) <= MAX_NUMBERED_MARKS:
            for number, at_s in enumerate(self.heard_at_s, start=1):
                x = f"{self._across.pixel(at_s):.1f}"
                yield f'<path class="mark" d="M{x} {TOP - 4}V{height - BOTTOM}"/>'
                yield f'<a href="#turn-{number}"><text class="turn" x="{x}" y="{TOP - 9}">{number}</text></a>'

    def _band(self, span: TimeSpan, classes: str, top: float, height: float) -> str:
        left = self._across.pixel(span.start_s)
        width = max(1.5, self._across.pixel(span.end_s) - left)
        return f'<rect class="{classes}" x="{left:.1f}" y="{top}" width="{width:.1f}" height="{height}"/>'

    @property
    def _across(self) -> Axis:
        return Axis(0, max(self.duration_s, 0.1), LEFT, WIDTH - RIGHT)


def _round_levels(lowest: float, highest: float) -> list[float]:
    """A few round values that span the data."""
    step = round_step(max(highest - lowest, 0.2), most=5)
    first = math.floor(lowest / step)
    return [round(count * step, 6) for count in range(first, max(math.ceil(highest / step), first + 1) + 1)]
