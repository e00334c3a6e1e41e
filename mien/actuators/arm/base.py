"""The arm, as the runtime sees it."""

from abc import ABC, abstractmethod
from dataclasses import replace

from mien.actuators.arm.cues import Bearing, Cue, beats_of
from mien.actuators.arm.link import Snapshot
from mien.actuators.arm.rig import Rig
from mien.signals import ArmProgress, ArmReport, ArmStatus, Event, Gesture, PartStatus, State, Voicing

ArmNews = ArmReport | ArmStatus | ArmProgress | PartStatus


class Arm(ABC):
    def __init__(self, rig: Rig) -> None:
        self.rig = rig
        self._status = ArmStatus(0.0)
        self._news: list[ArmStatus | ArmProgress] = []

    @abstractmethod
    def latest(self) -> Snapshot:
        """How the motion loop stood at its last tick. Never blocks."""

    @abstractmethod
    def take(self, cue: Cue) -> None:
        """Hand it to the motion loop. Never blocks."""

    @abstractmethod
    def poll(self, now_s: float) -> list[ArmNews]:
        """Call at 10 Hz. From the first call on, this is the heartbeat."""

    @abstractmethod
    def close(self) -> None:
        """Park, unless the breaker is tripped, and end."""

    def express(self, state: State) -> None:
        self.take(Bearing(state.affect, state.critical_task))

    def beat_time(self, voicing: Voicing) -> None:
        self.take(beats_of(voicing))

    def react(self, event: Event) -> None:
        self.take(Gesture(event.at_s, event.kind.value))

    def _note(self, snapshot: Snapshot) -> None:
        if snapshot.status and (status := replace(snapshot.status, at_s=0.0)) != self._status:
            self._status = status
            self._news.append(status)
        self._news += snapshot.progress

    def _take_news(self, now_s: float) -> list[ArmNews]:
        news, self._news = self._news, []
        return [replace(item, at_s=now_s) for item in news]
