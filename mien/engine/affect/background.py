"""The two streams that run all the time, mood and empathy. They shift the level that emotion relaxes to."""

import math

from mien.engine.affect.emotion import Vector
from mien.engine.affect.person import BODILY_CHANNELS, Person
from mien.engine.affect.workspace import Report

MOOD_PRECISION = 0.6
MOOD_ECHO = 0.6  # under 1, so that a mood cannot feed itself

# The shift of valence and of dominance at a report of 1. That of arousal is a setting.
VALENCE_REACH = 0.5
DOMINANCE_REACH = 0.18

WARMING = 3.5
STIRRING = 8.0  # steep, since the whole effect on arousal is small
FAINT = 0.08  # a sense strays this far on a neutral person
NOTICEABLE = 0.25  # in the report, so that the evidence agrees with what the report does
PLAIN_VALENCE = 0.3  # of the person; an empathic Mien is moved by less than this
EVEN_MOOD = 0.03


def mood_report(trace: Vector) -> Report:
    valence, arousal, dominance = trace
    kind = "an even" if abs(valence) < EVEN_MOOD else "a good" if valence > 0 else "a hard"
    evidence = f"{kind} last few minutes"
    return Report(
        "mood", evidence, MOOD_ECHO * valence, MOOD_ECHO * arousal, MOOD_ECHO * dominance, MOOD_PRECISION
    )


def empathy_report(person: Person, empathy: float, now_s: float) -> Report | None:
    valence, arousal, confidence, _ = person.impression(BODILY_CHANNELS, now_s)
    if not confidence:
        return None
    warmth = math.tanh(WARMING * empathy * _past_faint(valence))
    stir = math.tanh(STIRRING * empathy * min(arousal, _past_faint(arousal)))
    # Distress and strain make Mien gentle; joy, however lively, does not.
    gentleness = max(0.0, -warmth, stir - max(0.0, warmth))
    return Report("empathy", "", warmth, stir, -gentleness, confidence)


def _past_faint(value: float) -> float:
    """Leaves a clear reading nearly whole, and shrinks a faint one to nearly nothing."""
    return value * abs(value) / (abs(value) + FAINT)


def with_evidence(report: Report, person: Person, now_s: float) -> Report:
    """Empathy's evidence is worded only when it is shown, since its report is made on every tick."""
    if abs(report.valence) > NOTICEABLE:
        is_plain = abs(person.impression(BODILY_CHANNELS, now_s)[0]) > PLAIN_VALENCE
        glad, sad = ("happy", "upset") if is_plain else ("a little pleased", "a little low")
        seeming = glad if report.valence > 0 else sad
    else:
        seeming = "keyed up" if report.arousal > NOTICEABLE else "calm"
    channels = " and ".join(channel.value for channel in person.present(BODILY_CHANNELS, now_s))
    evidence = f"they seem {seeming}, by {channels}" if channels else "a fading impression of them"
    return report._replace(evidence=evidence)
