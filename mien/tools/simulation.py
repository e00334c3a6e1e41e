"""Plays a script to the mind on a virtual clock."""

import math
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from datetime import datetime, timedelta, timezone

from mien.config.settings import Settings
from mien.language.speakable.clauses import join_clauses
from mien.runtime.clock import TICKS_PER_S, VirtualClock
from mien.runtime.core import Core, RunOptions
from mien.runtime.parts.speaking.written_replies import WrittenReplies
from mien.runtime.routes import Parts
from mien.runtime.session import Session
from mien.signals import ArmCommand, ArmProgress, ArmStage, Heard, Ignition, State, Tick, Turn
from mien.storage.store import Storage
from mien.tools.script import ScriptLine, named_event

FIXED_MORNING = datetime(2026, 1, 5, 9, 0, tzinfo=timezone.utc)
# The engine runs in continuous time, so ticks may thin out as a silence goes on, and a month costs little.
TICK_SHARE_OF_SILENCE = 0.02
ARM_SETTLES_S = 15.0  # after its work, it waits and returns to its posture


@dataclass(frozen=True, slots=True)
class LineOutcome:
    """How things stand after one line, and what happened since the line before."""

    state: State
    turn: Turn | None
    ignitions: tuple[Ignition, ...]


class LineOutcomes:
    """Gathers turns and their explanations."""

    def __init__(self, session: Session) -> None:
        self._turns: list[Turn] = []
        self._ignitions: list[Ignition] = []
        session.subscribe(Turn, self._turns.append)
        session.subscribe(Ignition, self._ignitions.append)

    @property
    def has_turn(self) -> bool:
        return bool(self._turns)

    def collect(self, state: State) -> LineOutcome:
        outcome = LineOutcome(state, self._joined_turn(), tuple(self._ignitions))
        self._turns.clear()
        self._ignitions.clear()
        return outcome

    def _joined_turn(self) -> Turn | None:
        if not self._turns:
            return None
        asked = next((turn for turn in self._turns if turn.heard), self._turns[-1])
        reply = join_clauses([turn.reply for turn in self._turns if turn.reply])
        return replace(asked, reply=reply, receipts=sum((turn.receipts for turn in self._turns), ()))


class _ArmWatch:
    """Between lines the arm is simulated only while it works, since that is slow."""

    def __init__(self, session: Session) -> None:
        self.until_s = 0.0
        session.subscribe(ArmCommand, self._note)
        session.subscribe(ArmProgress, self._note)

    def _note(self, news: ArmCommand | ArmProgress) -> None:
        goes_on = isinstance(news, ArmCommand) or news.stage is ArmStage.BEGAN
        self.until_s = math.inf if goes_on else news.at_s + ARM_SETTLES_S


def simulate(
    script: Iterable[ScriptLine], settings: Settings, options: RunOptions, start: datetime | None = None
) -> Iterator[LineOutcome]:
    clock = VirtualClock()
    with ExitStack() as cleanup:
        core = Core(
            cleanup, settings, options, now_s=clock.now_s, start_date=lambda kept: start or _next_start(kept)
        )
        session = core.session
        session.attach(Parts(written_replies=WrittenReplies(session)))
        outcomes, arm = LineOutcomes(session), _ArmWatch(session)
        for line in script:
            for at_s in _ticks_between(clock.now_s(), line.t):
                clock.advance_to(at_s)
                if at_s < arm.until_s:
                    core.tick(at_s)
                else:
                    session.post(Tick(at_s))
            clock.advance_to(line.t)
            core.tick(line.t)
            if line.event is not None:
                session.post(named_event(line.event, line.t))
            if line.say is not None:
                session.post(Heard(line.t, line.say, core.reader.read(line.say)))
            session.post(Tick(line.t))
            yield outcomes.collect(session.mind.state())


def _next_start(storage: Storage) -> datetime:
    last_unix_s = storage.last_unix_s()
    if last_unix_s is None:
        return FIXED_MORNING
    return datetime.fromtimestamp(round(last_unix_s), timezone.utc) + timedelta(minutes=1)


def _ticks_between(from_s: float, to_s: float) -> Iterator[float]:
    at_s = from_s
    while (at_s := at_s + max(1 / TICKS_PER_S, (at_s - from_s) * TICK_SHARE_OF_SILENCE)) < to_s:
        yield at_s
