"""[breaker]: when it trips, and how long its question stays open."""

from pydantic import Field

from mien.config.section import Section


class BreakerSettings(Section):
    norm_limit: float = Field(1.2, gt=0)  # of the length of (valence, arousal, dominance)
    norm_hold_s: float = Field(3.0, gt=0)  # how long it must stay over the limit
    negative_feedbacks: int = Field(5, ge=1, le=1000)  # with no thanks or praise between them
    feedback_lapse_s: float = Field(600.0, gt=0)  # after which one of those no longer counts
    consent_window_s: float = Field(30.0, gt=0)  # from the end of Mien's question
