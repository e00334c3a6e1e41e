"""Keeps count of what a persona's constraints depend on, and of how long the person has been working."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime

from mien.config.soul.constraints import Condition, Constraint, Restraint
from mien.engine.relationship.monitors import NIGHT_HOURS
from mien.signals import Act, EventKind

COUNTS_LAPSE_S = {
    Condition.REJECTIONS: 1800.0,
    Condition.CRITICISMS: 600.0,
    Condition.FAILURES: 600.0,
    Condition.DISTRESS: 180.0,
    Condition.URGENCY: 60.0,
    Condition.CRITICAL_TASK: math.inf,
}
COUNTED = {
    Act.REJECTION: Condition.REJECTIONS,
    Act.CRITICISM: Condition.CRITICISMS,
    Act.INSULT: Condition.CRITICISMS,
    Act.DISTRESS: Condition.DISTRESS,
    Act.URGENCY: Condition.URGENCY,
    EventKind.URGENT: Condition.URGENCY,
    EventKind.TASK_FAILED: Condition.FAILURES,
    EventKind.CRITICAL_TASK_START: Condition.CRITICAL_TASK,
}
# What breaks a run. Other talk does not: between two refusals, people ask for another idea.
CLEARED = {
    Act.CONSENT: (Condition.REJECTIONS,),
    Act.THANKS: (Condition.REJECTIONS, Condition.CRITICISMS),
    Act.PRAISE: (Condition.REJECTIONS, Condition.CRITICISMS),
    EventKind.TASK_DONE: (Condition.FAILURES, Condition.URGENCY),
    EventKind.CRITICAL_TASK_END: (Condition.CRITICAL_TASK,),
}

LONG_WORK_S = 2 * 3600.0
REAL_PAUSE_S = 1.5 * 3600.0
BETWEEN_BREAK_SUGGESTIONS_S = 12 * 3600.0


@dataclass(frozen=True, slots=True)
class Circumstances:
    runs: tuple[tuple[Condition, int, float], ...] = ()  # each with its length and its latest time
    working_since_s: float = 0.0
    last_work_s: float = -math.inf
    break_suggested_s: float = -math.inf
    arm_at_work: bool = False  # which is a critical task, beside any that was declared

    def after(self, happening: Act | EventKind, now_s: float) -> "Circumstances":
        if happening is EventKind.STARTLE:  # a noise is no sign that anyone is working
            return self
        counted, cleared = COUNTED.get(happening), CLEARED.get(happening, ())
        runs = [run for run in self.runs if run[0] is not counted and run[0] not in cleared]
        if counted:
            runs.append((counted, self.count(counted, now_s) + 1, now_s))
        since_s = now_s if now_s - self.last_work_s > REAL_PAUSE_S else self.working_since_s
        return replace(self, runs=tuple(runs), working_since_s=since_s, last_work_s=now_s)

    def count(self, condition: Condition, now_s: float) -> int:
        if condition is Condition.CRITICAL_TASK and self.arm_at_work:
            return 1
        for counted, length, latest_s in self.runs:
            if counted is condition and now_s - latest_s < COUNTS_LAPSE_S[condition]:
                return length
        return 0

    def restraint(self, constraints: Iterable[Constraint], now_s: float, local_time: datetime) -> Restraint:
        """The effects of all the constraints that hold now."""
        restraint = Restraint()
        for constraint in constraints:
            condition = constraint.condition
            if condition is Condition.LATE_NIGHT:
                holds = local_time.hour in NIGHT_HOURS
            else:
                holds = condition is not None and self.count(condition, now_s) >= constraint.count
            if holds:
                restraint |= constraint.restraint
        return restraint

    def break_is_due(self, now_s: float, local_time: datetime) -> bool:
        return (
            local_time.hour in NIGHT_HOURS
            and now_s - self.working_since_s >= LONG_WORK_S
            and now_s - self.break_suggested_s > BETWEEN_BREAK_SUGGESTIONS_S
            and not self.count(Condition.CRITICAL_TASK, now_s)
        )
