"""The breaker: when Mien halts, and who may start it again. It has no I/O, and time is an argument."""

import math
from dataclasses import dataclass, replace
from enum import Enum, auto

from mien.config.sections.breaker import BreakerSettings
from mien.safety.latch import CLEARED_BY_CONSENT
from mien.signals import Feedback, Trip, TripCause


class Phase(Enum):
    OK = auto()
    COOLING = auto()  # tripped, and will clear itself
    WAITING = auto()  # tripped; a yes counts only after the question has been put
    ASKING = auto()  # tripped, and the question is open
    LOCKED = auto()  # tripped until the operator resets it


class Trigger(Enum):
    STRAIN = auto()  # a trip that a yes may clear
    PASSING_STRAIN = auto()  # the same, for a persona that cools down
    FAULT = auto()  # a trip that only the operator may clear
    ASKED = auto()
    QUESTION_LAPSED = auto()
    CONSENT = auto()
    COOLED = auto()
    OPERATOR_RESET = auto()


# A pair that is not listed leaves the phase as it is.
TRANSITIONS: dict[tuple[Phase, Trigger], Phase] = {
    (Phase.OK, Trigger.STRAIN): Phase.WAITING,
    (Phase.OK, Trigger.PASSING_STRAIN): Phase.COOLING,
    (Phase.WAITING, Trigger.ASKED): Phase.ASKING,
    (Phase.ASKING, Trigger.QUESTION_LAPSED): Phase.WAITING,
    (Phase.ASKING, Trigger.CONSENT): Phase.OK,
    (Phase.COOLING, Trigger.COOLED): Phase.OK,
    **{(phase, Trigger.FAULT): Phase.LOCKED for phase in Phase},
    **{(phase, Trigger.OPERATOR_RESET): Phase.OK for phase in Phase},
}


@dataclass(frozen=True, slots=True)
class Breaker:
    settings: BreakerSettings
    cool_down_s: float | None = None  # set only for a persona that asks for it, and has no arm
    phase: Phase = Phase.OK
    trips: tuple[Trip, ...] = ()  # one for each cause
    phase_ends_s: float = math.inf  # while COOLING or ASKING
    negatives_s: tuple[float, ...] = ()
    strained_since_s: float | None = None  # while the norm is over its limit

    @property
    def tripped(self) -> bool:
        return self.phase is not Phase.OK

    @property
    def reason(self) -> str | None:
        return "; ".join(f"{trip.cause.value}: {trip.detail}" for trip in self.trips) or None

    @property
    def still_strained(self) -> bool:
        """It tripped on the norm, which is not yet back under the limit."""
        return self.strained_since_s is not None and self.has(TripCause.NORM)

    @property
    def due_s(self) -> float:
        """When `watch` must next be called, however far time jumps."""
        if self.strained_since_s is None or self.has(TripCause.NORM):
            return self.phase_ends_s
        return min(self.phase_ends_s, self.strained_since_s + self.settings.norm_hold_s)

    def has(self, cause: TripCause) -> bool:
        return any(trip.cause is cause for trip in self.trips)

    def with_cool_down(self, cool_down_s: float | None) -> "Breaker":
        return replace(self, cool_down_s=cool_down_s)

    def watch(self, now_s: float, norm: float) -> "Breaker":
        """Apply the rules of time: the norm's hold, the end of a cool-down, the lapse of the question."""
        breaker = self._watch_norm(now_s, norm)
        if now_s < breaker.phase_ends_s:
            return breaker
        if breaker.phase is Phase.ASKING:
            return breaker._fire(Trigger.QUESTION_LAPSED)
        if breaker.still_strained:
            return replace(breaker, phase_ends_s=_after(now_s, self.settings.norm_hold_s))
        return breaker._fire(Trigger.COOLED)

    def count(self, now_s: float, feedback: Feedback) -> "Breaker":
        if feedback is Feedback.NONE:
            return self
        if feedback is Feedback.POSITIVE:
            return replace(self, negatives_s=())
        limit = self.settings.negative_feedbacks
        live = [at_s for at_s in self.negatives_s if now_s - at_s < self.settings.feedback_lapse_s]
        breaker = replace(self, negatives_s=(*live, now_s)[-limit:])
        if len(breaker.negatives_s) < limit:
            return breaker
        return breaker.trip(Trip(now_s, TripCause.FEEDBACK, f"{limit} negative remarks in a row"), now_s)

    def trip(self, trip: Trip, now_s: float) -> "Breaker":
        if self.has(trip.cause):
            return self
        breaker = replace(self, trips=(*self.trips, trip))
        if trip.cause not in CLEARED_BY_CONSENT:
            return breaker._fire(Trigger.FAULT)
        if self.cool_down_s is None:
            return breaker._fire(Trigger.STRAIN)
        return breaker._fire(Trigger.PASSING_STRAIN, ends_s=now_s + self.cool_down_s)

    def asked(self, now_s: float) -> "Breaker":
        """Mien has finished asking whether to restart."""
        ends_s = _after(now_s, self.settings.consent_window_s)
        return self._fire(Trigger.QUESTION_LAPSED)._fire(Trigger.ASKED, ends_s)

    def consent(self) -> "Breaker":
        return self if self.still_strained else self._fire(Trigger.CONSENT)

    def reset(self) -> "Breaker":
        return replace(self, negatives_s=())._fire(Trigger.OPERATOR_RESET)

    def _watch_norm(self, now_s: float, norm: float) -> "Breaker":
        limit, hold_s = self.settings.norm_limit, self.settings.norm_hold_s
        if norm <= limit:
            return self if self.strained_since_s is None else replace(self, strained_since_s=None)
        if self.strained_since_s is None:
            return replace(self, strained_since_s=now_s)
        if now_s < self.strained_since_s + hold_s:
            return self
        return self.trip(
            Trip(now_s, TripCause.NORM, f"the state stayed over {limit:g} for {hold_s:g} s"), now_s
        )

    def _fire(self, trigger: Trigger, ends_s: float = math.inf) -> "Breaker":
        phase = TRANSITIONS.get((self.phase, trigger), self.phase)
        if phase is self.phase:
            return self
        if phase is Phase.OK:
            return Breaker(self.settings, self.cool_down_s)
        return replace(self, phase=phase, phase_ends_s=ends_s)


def _after(now_s: float, wait_s: float) -> float:
    """The first instant past the wait, so that its very end still lies within it."""
    return math.nextafter(now_s + wait_s, math.inf)
