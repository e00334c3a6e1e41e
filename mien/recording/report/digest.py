"""Boils a recording down to what the report shows."""

from collections import defaultdict
from dataclasses import asdict, dataclass, field
from pathlib import Path

from mien.recording.format import Header
from mien.recording.reader import LogEntry, open_recording
from mien.recording.thinning import Thinned
from mien.signals import (
    Heard,
    HeartReading,
    Ignition,
    Latency,
    PartStatus,
    Reset,
    Say,
    SpeechEnded,
    State,
    Trip,
    Turn,
    ViewerHeard,
    ViewerTurn,
)

MAX_POINTS = 3000
MAX_MOMENTS = 5000

Curve = Thinned[tuple[float, float | None]]  # so that a day's recording makes a page of ordinary size


@dataclass(slots=True)
class TimeSpan:
    start_s: float
    end_s: float


@dataclass(slots=True, eq=False)
class ReportedExchange:
    heard: Heard | None
    ignitions: list[Ignition] = field(default_factory=list)
    turn: Turn | None = None
    viewer: str | None = None
    cut_off: bool = False


Moment = ReportedExchange | Ignition | Trip | Reset | PartStatus


class Digest:
    def __init__(self, file: Path) -> None:
        self.header: Header
        self.header, entries = open_recording(file)
        self.duration_s = 0.0
        self.curves: defaultdict[str, Curve] = defaultdict(lambda: Thinned(MAX_POINTS))
        self.joints: defaultdict[str, Curve] = defaultdict(lambda: Thinned(MAX_POINTS))
        self.ignited: defaultdict[str, list[TimeSpan]] = defaultdict(list)
        self.tripped: list[TimeSpan] = []
        self.moments_left_out = 0
        self.latencies_ms: defaultdict[str, list[float]] = defaultdict(list)
        self.turn_count = 0
        self.last_state: State | None = None
        self._unanswered: list[ReportedExchange] = []
        self._began: dict[int, tuple[int, float]] = {}  # the place and time of each open reply's start
        self._placed: list[tuple[int, float, Moment]] = []
        self._last_input: object = None
        for place, entry in enumerate(entries):
            self._add(place, entry)
        # Speech is recorded whole only at its end, and belongs where it began.
        self.moments = [(at_s, moment) for _, at_s, moment in sorted(self._placed, key=lambda one: one[0])]

    def _add(self, place: int, entry: LogEntry) -> None:
        signal, here = entry.signal, (place, entry.at_s)
        self.duration_s = max(self.duration_s, entry.at_s)
        if entry.is_input:
            self._last_input = signal
        match signal:
            case State():
                self._add_state(signal)
            case HeartReading(at_s, rate_bpm):
                self.curves["heart rate"].add((at_s, rate_bpm))
            case Heard():
                self._unanswered.append(ReportedExchange(signal))
                self._note(here, self._unanswered[-1])
            case Ignition() if self._unanswered and self._unanswered[-1].heard is self._last_input:
                self._unanswered[-1].ignitions.append(signal)
            case Say(turn=number) | ViewerHeard(turn=number):
                self._began.setdefault(number, here)
            case Turn():
                self._add_turn(here, signal)
            case ViewerTurn(viewer, turn):
                self._add_turn(here, turn, viewer)
            case Latency(_, stage, duration_ms):
                self.latencies_ms[stage].append(duration_ms)
            case Ignition() | Trip() | Reset() | PartStatus() if not entry.is_input:
                self._note(here, signal)

    def _add_turn(self, here: tuple[int, float], turn: Turn, viewer: str | None = None) -> None:
        ended = self._last_input
        began = self._began.pop(ended.turn, here) if isinstance(ended, SpeechEnded) else here
        cut_off = isinstance(ended, SpeechEnded) and ended.interrupted
        asked = (one for one in self._unanswered if one.heard and one.heard.text == turn.heard)
        if viewer is None and (exchange := next(asked, None)):
            self._unanswered.remove(exchange)
            exchange.turn, exchange.cut_off = turn, cut_off
        elif turn.heard or turn.reply:
            self._note(began, ReportedExchange(None, turn=turn, viewer=viewer, cut_off=cut_off))
        self.turn_count += bool(turn.heard)  # what Mien says unasked is nobody's turn

    def _add_state(self, state: State) -> None:
        person = {"person's valence": state.person.valence, "person's arousal": state.person.arousal}
        for name, value in (asdict(state.affect) | {"attitude": state.attitude} | person).items():
            self.curves[name].add((state.at_s, value))
        for name, angle_deg in state.joints_deg.items():
            self.joints[name].add((state.at_s, angle_deg))
        since_s = self.last_state.at_s if self.last_state else state.at_s
        for stream in state.ignited:
            _extend(self.ignited[stream], since_s, state.at_s)
        if state.tripped:
            _extend(self.tripped, since_s, state.at_s)
        self.last_state = state

    def _note(self, where: tuple[int, float], moment: Moment) -> None:
        if len(self._placed) < MAX_MOMENTS:
            self._placed.append((*where, moment))
        else:
            self.moments_left_out += 1


def _extend(spans: list[TimeSpan], since_s: float, until_s: float) -> None:
    if spans and spans[-1].end_s == since_s:
        spans[-1].end_s = until_s
    else:
        spans.append(TimeSpan(since_s, until_s))
