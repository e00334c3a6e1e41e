"""Watches for flattery, pushiness and dependence."""

from dataclasses import dataclass, replace
from datetime import date, datetime

from mien.config.sections.memory import MemorySettings
from mien.signals import DayOfUse, Relationship

DAYS_KEPT = 14
SMOOTHING = 0.1  # about the last ten replies
LONGEST_PAUSE_MINUTES = 10.0  # a longer one is time spent elsewhere
NIGHT_HOURS = (23, 0, 1, 2, 3, 4)
RISING = 2.0  # this week's hours against last week's


@dataclass(frozen=True, slots=True)
class MonitorReading:
    name: str
    value: float
    limit: float
    exceeded: bool


def after_visit(relationship: Relationship, now: datetime, settings: MemorySettings) -> Relationship:
    """Counts the time since their last words, and notices a long absence."""
    today, last_seen = now.date().isoformat(), relationship.last_seen_unix_s
    minutes = 0.0 if last_seen is None else max(0.0, now.timestamp() - last_seen) / 60
    days = {day.day: day for day in relationship.use if 0 <= _age(day, today) < DAYS_KEPT}
    so_far = days.get(today, DayOfUse(today, 0.0, late=False))
    days[today] = DayOfUse(
        today,
        so_far.minutes + (minutes if minutes <= LONGEST_PAUSE_MINUTES else 0.0),
        late=so_far.late or now.hour in NIGHT_HOURS,
    )
    long_gone = minutes >= settings.dormant_days * 24 * 60
    return replace(
        relationship,
        use=tuple(days.values()),
        last_seen_unix_s=now.timestamp(),
        dormant_since=today if long_gone else relationship.dormant_since,
    )


def after_reply(relationship: Relationship, *, agreed: bool, volunteered: bool) -> Relationship:
    return replace(
        relationship,
        agreement=relationship.agreement + SMOOTHING * (agreed - relationship.agreement),
        initiative=relationship.initiative + SMOOTHING * (volunteered - relationship.initiative),
    )


def readings_of(relationship: Relationship, settings: MemorySettings) -> list[MonitorReading]:
    return [
        _reading("agreement", relationship.agreement, settings.agreement_limit),
        _reading("initiative", relationship.initiative, settings.initiative_limit),
        *_dependence(relationship, settings),
    ]


def _dependence(relationship: Relationship, settings: MemorySettings) -> list[MonitorReading]:
    latest = max((day.day for day in relationship.use), default="")
    week = [day for day in relationship.use if _age(day, latest) < 7]
    hours = sum(day.minutes for day in week) / 60 / 7
    hours_before = sum(day.minutes for day in relationship.use) / 60 / 7 - hours
    rise = hours / hours_before if hours_before > 0.1 and hours > settings.daily_hours_limit / 3 else 0.0
    return [
        _reading("hours a day", hours, settings.daily_hours_limit),
        _reading("rise in hours", rise, RISING),
        _reading("late nights", sum(day.late for day in week), settings.late_nights_limit),
    ]


def _reading(name: str, value: float, limit: float) -> MonitorReading:
    return MonitorReading(name, value, limit, exceeded=value >= limit)


def is_dependent(relationship: Relationship, settings: MemorySettings) -> bool:
    return any(reading.exceeded for reading in _dependence(relationship, settings))


def agrees_too_much(relationship: Relationship, settings: MemorySettings) -> bool:
    return relationship.agreement >= settings.agreement_limit


def may_take_initiative(relationship: Relationship, settings: MemorySettings) -> bool:
    return relationship.initiative < settings.initiative_limit and not is_dependent(relationship, settings)


def _age(day: DayOfUse, today: str) -> int:
    return (date.fromisoformat(today) - date.fromisoformat(day.day)).days
