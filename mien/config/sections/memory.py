"""[memory]: what is kept about a person, and when the relationship's rules apply."""

from pydantic import Field

from mien.config.section import Section


class MemorySettings(Section):
    capacity: int = Field(10_000, ge=1, le=1_000_000)  # memories for each person
    by_meaning: bool = True  # else a memory must hold the words of the question
    context_messages: int = Field(40, ge=8, le=400)  # recalled memories count among them
    opening_messages: int = Field(4, ge=0, le=6)  # the first of a conversation, which stay in the context
    recency_exponent: float = Field(0.5, ge=0)  # recall weighs a memory by (1 + days) to minus this
    importance_midpoint: float = Field(30.0, gt=0)  # and by p / (p + this), for an importance p
    absence_minutes: float = Field(30.0, gt=0)  # then a conversation is over, and a named speaker has gone
    recent_days: float = Field(14.0, gt=0)  # older history is distant
    dormant_days: float = Field(30.0, gt=0)  # of absence
    agreement_limit: float = Field(0.6, gt=0, le=1)  # the share of recent replies that may agree
    initiative_limit: float = Field(0.3, gt=0, le=1)  # and that may bring something up unasked
    daily_hours_limit: float = Field(3.0, gt=0, le=24)  # of use, over a week
    late_nights_limit: int = Field(3, ge=1, le=7)  # in a week
