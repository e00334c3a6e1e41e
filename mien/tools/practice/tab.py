"""The console's Practice tab. What is typed there never reaches the mind, its records or a recording."""

import asyncio
import base64
import copy
from dataclasses import asdict, dataclass
from functools import cached_property, partial
from typing import Any

from mien.config.scenario import DEFAULT_SCENARIO, Scenario, bundled_scenarios, read_scenario
from mien.language.words import language_code
from mien.practice.breaking_off import BreakOff, break_off_for, is_real_stop
from mien.practice.meter import COLOURS
from mien.practice.rehearsal import Rehearsal
from mien.practice.setup import Stage
from mien.runtime.embodiment import Embodiment
from mien.signals import MAX_LINE_CHARACTERS, Job, Meaning, MienError, Trip, TripCause
from mien.tools.practice.views import debrief_png, debrief_rows, round_fields

MAX_WAITING_TURNS = 8
TAKEN_AS_A_STOP = "That was taken as a real stop for the arm, and not as a turn. Reset is in the header."


@dataclass(frozen=True, slots=True)
class Began:
    rehearsal: Rehearsal


class PracticeTab:
    """Posts `Began`, each `Round` and a `BreakOff` to the session, for whoever gives the character a body."""

    def __init__(self, body: Embodiment, stage: Stage | None = None, first: Scenario | None = None) -> None:
        """By default the scenario's own lines answer, and no language model."""
        self._body, self._core = body, body.core
        self._stage = stage or partial(Rehearsal, model=body.core.reader, seed=body.core.opening.seed)
        self._first = first
        self._lane = body.core.open_lane("practice", MAX_WAITING_TURNS)
        self._break_off: BreakOff | None = None
        self._games = 0
        body.console.add_requests("practice", self._answer_page)

    @cached_property
    def _scenarios(self) -> dict[str, Scenario]:
        """The page chooses among these by name, and never gives a path."""
        own = language_code(self._core.settings.language)
        names = sorted(bundled_scenarios(), key=DEFAULT_SCENARIO.__ne__)
        bundled = {
            f"{name}.{language}": read_scenario(name, language)
            for language in sorted(("en", "zh"), key=own.__ne__)
            for name in names
        }
        first = self._first
        return bundled if first is None or first in bundled.values() else {"own": first} | bundled

    @cached_property
    def rehearsal(self) -> Rehearsal:
        return self._stage(self._first or next(iter(self._scenarios.values())))

    def begin(self, scenario: Scenario) -> None:
        _refuse_unless(self._lane.submit(self._begin(scenario)))

    def take_turn(self, said: str, meaning: Meaning, *, then: object = None) -> bool:
        """False if too many are waiting. `then` is posted once the turn has been dealt with."""
        return self._lane.submit(self._play(said, meaning, then))

    def _play(self, said: str, meaning: Meaning, then: object) -> Job:
        try:
            if break_off := break_off_for(said, meaning, self._core.settings):
                self._break_off = break_off
                yield break_off
            elif not (self._break_off or self.rehearsal.meter.outcome):
                yield self.rehearsal.play(said)
        finally:
            if then:
                yield then

    def _begin(self, scenario: Scenario) -> Job:
        self.rehearsal, self._break_off = self._stage(scenario), None
        self._games += 1
        yield Began(self.rehearsal)

    async def _answer_page(self, request: dict[str, Any]) -> object:
        match request:
            case {"say": str(said)}:
                await self._take_typed(said.strip())
            case {"restart": True, "scenario": name} if name not in list(self._scenarios):
                raise MienError(f"the scenarios are {', '.join(self._scenarios)}")
            case {"restart": True}:
                self.begin(self._scenarios.get(request.get("scenario", ""), self.rehearsal.scenario))
            case {"picture": True | "curve" as part} if self.rehearsal.rounds:
                png = await asyncio.to_thread(debrief_png, self.rehearsal, curve_only=part == "curve")
                return base64.b64encode(png).decode()
        return self._view()

    async def _take_typed(self, said: str) -> None:
        if not 0 < len(said) <= MAX_LINE_CHARACTERS:
            raise MienError(f"a turn has from 1 to {MAX_LINE_CHARACTERS} characters")
        reader = self._core.reader
        meaning = await asyncio.to_thread(reader.read, said)  # not on the lane, where a stop would queue
        if self._core.arm is not None and await asyncio.to_thread(is_real_stop, said, meaning, reader):
            self._body.submit(Trip(self._body.session.now_s(), TripCause.STOP, "typed in the Practice tab"))
            if not (meaning.emergency or meaning.crisis):
                raise MienError(TAKEN_AS_A_STOP)
        _refuse_unless(self.take_turn(said, meaning))

    def _view(self) -> dict[str, object]:
        games, rehearsal = self._games, copy.copy(self.rehearsal)  # the lane may play on meanwhile
        return {
            **rehearsal.scenario.model_dump(include={"title", "situation", "opening"}),
            "game": games,
            "scenario": next(name for name, one in self._scenarios.items() if one == rehearsal.scenario),
            "scenarios": {name: one.title for name, one in self._scenarios.items()},
            "meter": rehearsal.meter.level,
            "colour": COLOURS[rehearsal.meter.tone],
            "rounds": [round_fields(played) for played in rehearsal.rounds],
            "debrief": rehearsal.debrief(),
            "debrief_rows": debrief_rows(rehearsal) if rehearsal.meter.outcome else [],
            "break_off": self._break_off and asdict(self._break_off),
        }


def _refuse_unless(taken: bool) -> None:
    if not taken:
        raise MienError("the game is still busy with earlier turns; try again")
