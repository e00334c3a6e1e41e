"""What the console shows: the one fold of the signals, for a live page, a late one and a replay alike.

It keeps messages under keys. Each change names the key that it fills and the keys that it drops, and a page
does just that (page/shown.js). So a page that has followed along holds what a snapshot would give it.
"""

import copy
import itertools
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from mien.console.feed import Message, describe
from mien.signals import (
    EcgBlock,
    Event,
    Forgotten,
    Heard,
    Ignition,
    Latency,
    Lent,
    LineDropped,
    PartStatus,
    Reset,
    Say,
    SenseSwitch,
    Shown,
    SkillResult,
    SpeechEnded,
    State,
    Trip,
    Turn,
    Typed,
    ViewerErased,
    ViewerHeard,
    ViewerTurn,
    WordsErased,
)

CHART_SPAN_S = 120
CHART_STEP_S = 0.25
ECG_SPAN_S = 6
MOST = {"lines": 300, "waiting": 300, "causes": 8, "drift": 1, "ecg": 4096}  # kept of each series

Key = int | str  # a rising number in a series, or the name of something that only has a latest value


@dataclass(frozen=True, slots=True)
class Entry:
    signal: object
    extra: Message = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Change:
    entry: Entry
    key: Key | None = None  # None where nothing is kept
    drops: tuple[int, ...] = ()
    chart: Message | None = None  # a `row` to add, and the `length` to keep
    wipes: bool = False  # words went, so pages start afresh

    def message(self) -> Message:
        how = {"key": self.key, "drops": self.drops or None, "chart": self.chart}
        given = {name: value for name, value in how.items() if value is not None}
        return (describe(self.entry.signal) or {}) | self.entry.extra | given


class History:
    def __init__(self) -> None:
        self._kept: dict[Key, Entry] = {}  # oldest first
        self._series: dict[str, deque[int]] = {name: deque() for name in MOST}
        self._chart: deque[list[Any]] = deque(maxlen=int(CHART_SPAN_S / CHART_STEP_S))
        self._fitted: dict[str, bool] = {}
        self._count = 0
        self._ended_turn: int | None = None
        self._erased_since_heard = False

    def fork(self) -> "History":
        twin = copy.copy(self)
        twin._kept, twin._chart, twin._fitted = dict(self._kept), self._chart.copy(), dict(self._fitted)
        twin._series = {name: keys.copy() for name, keys in self._series.items()}
        return twin

    def snapshot(self) -> Message:
        keys = sorted(self._kept, key=lambda key: key == "State")
        return {"chart": list(self._chart), "messages": [Change(self._kept[k], k).message() for k in keys]}

    def fold(self, signal: Shown) -> Change | None:
        match signal:
            case State():
                return replace(self._set("State", Entry(signal)), chart=self._plot(signal))
            case Ignition():
                return self._explain(signal)
            case EcgBlock():
                old = self._drop_oldest("ecg", lambda block: block.at_s < signal.at_s - ECG_SPAN_S)
                return self._add("ecg", Entry(signal), old)
            case SenseSwitch(sense=sense) | Lent(sense=sense):
                # Mien announces its own devices at the start, before any browser can have lent it one.
                fitted = self._fitted.setdefault(sense, isinstance(signal, SenseSwitch))
                return self._set(f"{type(signal).__name__} {sense}", Entry(signal, {"fitted": fitted}))
            case Latency(stage=name) | PartStatus(part=name):
                return self._set(f"{type(signal).__name__} {name}", Entry(signal))
            case Say() | ViewerHeard() | Event() | Trip() | Reset():
                return self._add("lines", Entry(signal))
            case Typed() | Heard() | LineDropped() | SpeechEnded() | Turn() | ViewerTurn():
                return self._converse(signal)
            case Forgotten(count=erased) | SkillResult(erased=erased):
                return self._drop_words() if erased else None
            case WordsErased():
                return self._drop_words()
            case ViewerErased():
                return self._drop_viewer(signal)
        return self._set(type(signal).__name__, Entry(signal))

    def _converse(
        self, signal: Typed | Heard | LineDropped | SpeechEnded | Turn | ViewerTurn
    ) -> Change | None:
        match signal:
            case Typed():
                return self._add("waiting", Entry(signal))
            case Heard(text=text) | LineDropped(text=text):
                self._erased_since_heard &= isinstance(signal, LineDropped)
                waited = self._drop("waiting", lambda typed: typed.text == text, most=1)
                return self._add("lines", Entry(signal), waited)
            case SpeechEnded(turn=turn):
                self._ended_turn = turn
                return None
            case Turn(reply=reply, recalled=recalled) if self._erased_since_heard:
                # The request may name what was forgotten, and a reply from memory may quote it.
                signal = replace(
                    signal, heard="", reply="" if recalled else reply, recalled=(), recall_reasons=()
                )
        number, self._ended_turn = self._ended_turn, None
        return self._add("lines", Entry(signal, {"turn": number}))

    def _drop_words(self) -> Change:
        """The whole log goes, since any line may repeat what was forgotten or paraphrase it."""
        self._drop("lines", lambda line: isinstance(line, Heard | Say | Turn | LineDropped | WordsErased))
        self._erased_since_heard = True
        return replace(self._add("lines", Entry(WordsErased())), wipes=True)

    def _drop_viewer(self, erased: ViewerErased) -> Change | None:
        """Their lines, and the replies to them."""
        lines = (self._kept[key].signal for key in self._series["lines"])
        turns = {one.turn for one in lines if isinstance(one, ViewerHeard) and one.viewer == erased.viewer}

        def is_theirs(line: object) -> bool:
            if isinstance(line, ViewerHeard | ViewerTurn):
                return line.viewer == erased.viewer
            return isinstance(line, Say) and line.turn in turns

        return Change(Entry(erased), wipes=True) if self._drop("lines", is_theirs) else None

    def _explain(self, ignition: Ignition) -> Change:
        """Drifts and idle remarks are many, and would crowd out the causes."""
        if ignition.gradual:
            return self._add("drift", Entry(ignition))
        return self._add("causes", Entry(ignition)) if ignition.noticeable else Change(Entry(ignition))

    def _plot(self, state: State) -> Message | None:
        if self._chart and state.at_s - self._chart[-1][0] < CHART_STEP_S:
            return None
        numbers = (state.at_s, state.affect.valence, state.affect.arousal, state.affect.dominance)
        self._chart.append([*(round(number, 3) for number in numbers), state.ignited])
        while self._chart[0][0] < state.at_s - CHART_SPAN_S:
            self._chart.popleft()
        return {"row": self._chart[-1], "length": len(self._chart)}

    def _set(self, key: str, entry: Entry) -> Change:
        self._kept.pop(key, None)
        self._kept[key] = entry
        return Change(entry, key)

    def _add(self, series: str, entry: Entry, drops: tuple[int, ...] = ()) -> Change:
        if len(self._series[series]) == MOST[series]:
            drops += self._drop(series, lambda _: True, most=1)
        self._count += 1
        self._series[series].append(self._count)
        self._kept[self._count] = entry
        return Change(entry, self._count, drops)

    def _drop_oldest(self, series: str, is_old: Callable[[Any], bool]) -> tuple[int, ...]:
        old = itertools.takewhile(lambda key: is_old(self._kept[key].signal), self._series[series])
        return self._drop(series, is_old, most=len(list(old)))

    def _drop(self, series: str, goes: Callable[[Any], bool], most: int | None = None) -> tuple[int, ...]:
        keys = self._series[series]
        doomed = tuple(itertools.islice((key for key in keys if goes(self._kept[key].signal)), most))
        for key in doomed:
            keys.remove(key)
            del self._kept[key]
        return doomed
