"""[affect]: the numbers of the emotion engine. docs/engine.md describes the engine. A persona scales them."""

from typing import Annotated

from pydantic import Field

from mien.config.section import Section

Share = Annotated[float, Field(ge=0, le=1)]
Seconds = Annotated[float, Field(gt=0)]
Rise = Annotated[float, Field(ge=0, le=0.5)]
Fall = Annotated[float, Field(ge=-0.5, le=0)]


class AffectSettings(Section):
    rest_valence: float = Field(0.0, ge=-0.5, le=0.5)
    rest_arousal: Share = 0.2
    rest_dominance: Share = 0.4
    time_constant_s: Seconds = 20.0  # of an emotion's fading
    mood_time_constant_s: Seconds = 180.0  # of the trace of emotion behind mood

    ignition_threshold: Share = 0.18  # a report's precision times its distance from neutral
    sampling_noise: float = Field(0.01, ge=0, le=0.05)  # the most that the seed moves a step
    # Appraisal's valence is the sum of these three judgements, so weighted.
    goal_weight: Share = 0.5
    standard_weight: Share = 0.3
    appeal_weight: Share = 0.2
    discount: Share = 0.9  # value: the weight of what a stimulus promises, beside its reward
    learning_rate: Share = 0.2  # of what is expected from each kind of stimulus
    empathy_arousal_limit: Share = 0.15  # the most arousal that a distressed person adds

    # Steps of valence from rest, for a plain and unexpected stimulus.
    thanks_step: Rise = 0.10
    praise_step: Rise = 0.14
    task_done_step: Rise = 0.05
    criticism_step: Fall = -0.15
    insult_step: Fall = -0.24
    task_failed_step: Fall = -0.10
    expert_dominance: Rise = 0.2  # while that mode lasts
    teaching_dominance: Fall = -0.15
    aroused_above: Share = 0.7
    aroused_gain: float = Field(1.2, ge=1, le=2)  # steps of valence are this much larger above that arousal
    step_limit: Share = 0.5  # of any one step
    norm_cap: float = Field(1.5, gt=0)  # of the length of (valence, arousal, dominance)

    attitude_rate: Share = 0.08  # how far each remark takes attitude toward its appraisal
    attitude_reversion_per_turn: Share = 0.01  # toward the persona's initial attitude
    attitude_reversion_per_day: Share = 0.1
    attitude_weight: Share = 0.6  # its share of the valence at which Mien rests
