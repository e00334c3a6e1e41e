"""The person's state, and what empathy makes of it."""

from dataclasses import replace

import pytest

from mien.config.soul.temperament import NEUTRAL_TEMPERAMENT
from mien.signals import Act, FaceReading
from tests.engine.affect.support import engine, face, hear, heart, keep_sensing, step_of, voice, weights

approx = pytest.approx


@pytest.mark.parametrize(
    ("sensed", "seconds", "rate_hz", "axis", "direction"),
    [
        (face(0.5), 10, 10, "valence", 1),
        (voice(-0.5, 0.8), 10, 0.3, "valence", -1),
        (heart(0.45), 60, 1, "arousal", 1),
    ],
)
def test_no_sense_is_too_weak_to_ignite_and_move_the_state(sensed, seconds, rate_hz, axis, direction):
    sensing = engine()
    rest = getattr(sensing.affect, axis)
    keep_sensing(sensing, sensed, seconds, rate_hz)

    assert direction * (getattr(sensing.affect, axis) - rest) >= 0.1
    assert "empathy" in sensing.ignited
    assert sensing.attitude == 0


def test_panic_is_not_mirrored():
    tender = engine(temperament=replace(NEUTRAL_TEMPERAMENT, empathy=2.0))
    for _ in range(600):
        tender.sense(voice(-1, 1))
        tender.sense(heart(1))
        keep_sensing(tender, face(-1, 1, precision=1), seconds=1, rate_hz=2)

    assert 0.3 < tender.affect.arousal <= 0.2 + 0.15
    assert tender.affect.dominance < 0.35


def test_empathy_is_scaled_by_the_temperament():
    def warmed(empathy):
        watching = engine(temperament=replace(NEUTRAL_TEMPERAMENT, empathy=empathy))
        keep_sensing(watching, face(0.4), 30)
        return watching.affect.valence

    assert warmed(0.1) < 0.05 < warmed(1.0) < warmed(1.9)


def test_a_smile_does_not_cancel_a_criticism():
    smiled_at = engine()
    keep_sensing(smiled_at, face(0.6), 20)

    assert step_of(smiled_at, Act.CRITICISM) < -0.12


def test_evidence_counts_per_second_not_per_sample():
    def after(rate_hz):
        watching = engine()
        watching.sense(heart(0.8))
        keep_sensing(watching, face(0.0), 1, rate_hz)
        keep_sensing(watching, face(0.6), 1, rate_hz)
        return watching.person_state()

    slow, fast = after(5), after(30)
    assert (fast.valence, fast.arousal, fast.confidence) == approx(
        (slow.valence, slow.arousal, slow.confidence), abs=0.05
    )


def test_channels_are_weighted_by_precision():
    def valence(precision):
        sensing = engine()
        sensing.sense(voice(-0.6, 0.2))
        sensing.sense(face(0.6, precision=precision))
        return sensing.person_state().valence

    assert valence(0.05) < -0.2 < 0.15 < valence(0.9)


def test_the_heart_informs_arousal_only():
    sensing = engine()
    keep_sensing(sensing, heart(0.9), 60, rate_hz=1)

    assert sensing.person_state().arousal > 0.7
    assert sensing.person_state().valence == sensing.affect.valence == 0


def test_old_evidence_fades_and_an_empty_picture_is_none():
    watching = engine()
    keep_sensing(watching, face(0.8), 5)
    keep_sensing(watching, FaceReading(0.0, present=False), 20)

    assert watching.person_state().confidence == watching.person_state().valence == 0


def test_fine_words_in_a_shaking_voice_are_a_disagreement_that_lowers_confidence():
    def told_i_am_fine(heard_voice):
        listening = engine()
        listening.sense(heard_voice)
        hear(listening, Act.NEUTRAL, valence=0.3)
        return listening.person_state()

    steady, shaking = told_i_am_fine(voice(0.3, 0.2)), told_i_am_fine(voice(-0.5, 0.7))
    assert steady.disagreement < 0.05
    assert shaking.disagreement > 0.5
    assert shaking.confidence < steady.confidence - 0.2


def test_a_flood_of_turns_reads_as_stress_and_conversation_does_not():
    def arousal(gap_s):
        listening = engine()
        for turn in range(20):
            listening.advance(turn * gap_s)
            hear(listening, Act.NEUTRAL)
        return listening.person_state().arousal

    assert arousal(6.0) == approx(0.2)
    assert arousal(0.8) > 0.4


def test_a_drift_is_explained_when_it_begins_and_not_on_every_tick():
    watching = engine()
    explanations = []
    for _ in range(600):
        keep_sensing(watching, face(0.6), 0.1)
        explanations += filter(None, [watching.explain_drift()])

    first = explanations[0]
    assert len(explanations) <= 3
    assert first.cause == "they seem happy, by face"
    assert weights(first) == {"empathy": 1.0}
    assert first.gradual and first.after.valence > 0.2


def test_a_faint_impression_is_worded_as_one():
    watching = engine()
    keep_sensing(watching, face(-0.2), 10)

    assert watching.explain_drift().cause == "they seem a little low, by face"
