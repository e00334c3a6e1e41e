"""The breaker as a person meets it."""

import itertools

import pytest

from mien.signals import (
    Act,
    Announce,
    AskModel,
    Event,
    EventKind,
    FaceReading,
    Feedback,
    Gesture,
    Heard,
    Hush,
    Reset,
    Trip,
    TripCause,
    Turn,
)
from tests.mind.harness import Talk, reading

PERSONAS = ["none", "lab-assistant", "streamer", "tutor", "safe"]


def criticised(talk, times=5):
    for _ in range(times):
        talk.say(Act.CRITICISM)
    return talk


def stormed(talk, seconds):
    for name in itertools.islice(itertools.cycle(["urgent", "startle", "task_failed"]), 4 * seconds):
        talk.event(name, after_s=0.25)
    return talk


def test_a_stop_is_called_a_stop_and_nothing_unusual():
    talk = Talk(has_arm=True)

    assert talk.say(Act.STOP).startswith("I was told to halt, and have paused.")
    assert talk.mind.state().reason == "stop: the person asked for a stop"


def test_the_fifth_criticism_trips_it_and_a_yes_returns_emotion_to_its_baseline():
    talk = criticised(Talk(has_arm=True))
    assert "something unusual" in talk.all(Turn)[-1].reply
    assert talk.all(Turn)[-1].reply.endswith("Shall I restart?")
    assert [trip.cause for trip in talk.all(Trip)] == [TripCause.FEEDBACK]

    talk.say(Act.CONSENT)

    assert [reset.by for reset in talk.all(Reset)] == ["consent"]
    assert not talk.state.tripped
    assert talk.state.affect.valence == pytest.approx(0.6 * talk.state.attitude)
    assert talk.state.attitude < -0.1


def test_an_apology_does_not_clear_the_count_even_if_it_reads_as_positive():
    talk = criticised(Talk(), times=4)
    talk.post(Heard(talk.now_s, "sorry", reading(Act.APOLOGY, feedback=Feedback.POSITIVE)))

    assert criticised(talk, times=1).state.tripped


def test_a_late_yes_does_not_count_until_restart_has_the_question_asked_again():
    talk = criticised(Talk())
    talk.say(Act.CONSENT, after_s=31)
    talk.say(Act.CONSENT)
    assert talk.state.tripped

    assert talk.say(Act.RESTART) == "Shall I restart?"
    assert talk.state.tripped
    talk.say(Act.CONSENT)
    assert not talk.state.tripped


def test_a_no_leaves_the_question_open():
    talk = criticised(Talk())
    talk.say(Act.REJECTION)
    assert talk.state.tripped

    talk.say(Act.CONSENT)
    assert not talk.state.tripped


def test_a_yes_over_its_own_voice_does_not_count():
    talk = criticised(Talk())
    talk.say(Act.CONSENT, over_own_voice=True)

    assert talk.state.tripped


def test_a_latched_trip_is_told_at_the_start_and_a_yes_before_the_question_is_no_answer():
    talk = Talk(trips=(Trip(99.0, TripCause.FEEDBACK, "earlier"),))
    assert talk.state.tripped

    talk.post(Heard(0.0, "yes", reading(Act.CONSENT)))

    assert talk.state.tripped
    assert talk.all(Turn)[0].reply.endswith("Shall I restart?")


def test_a_spoken_stop_trips_in_its_own_step_and_only_the_operator_clears_it():
    talk = Talk(has_arm=True, model=lambda ask: ["Words."])
    talk.post(Heard(1.0, "stop", reading(Act.STOP)))
    assert isinstance(talk.effects[0], Trip)
    assert "mien reset" in talk.all(Turn)[-1].reply

    for act in (Act.CONSENT, Act.RESTART, Act.CONSENT):
        assert "mien reset" in talk.say(act)
    assert talk.state.tripped
    assert not talk.all(AskModel)

    talk.post(Reset(talk.now_s))
    assert not talk.state.tripped


@pytest.mark.parametrize(("act", "has_arm"), [(Act.STOP, False), (Act.HUSH, True)])
def test_a_stop_with_no_arm_and_a_hush_only_silence_it(act, has_arm):
    talk = Talk(has_arm=has_arm)
    talk.mind.step(Announce(0.0, "A long story."))

    assert talk.say(act) == ""
    assert talk.all(Hush) == [Hush(1)]
    assert not talk.state.tripped


def test_a_trip_from_outside_cuts_the_reply_off_and_is_told_once():
    talk = Talk()
    talk.mind.step(Announce(0.0, "A long story."))
    for _ in range(3):
        talk.post(Trip(1.0, TripCause.ARM, "elbow_flex is blocked"))

    assert talk.all(Hush) == [Hush(1)]
    assert len(talk.all(Trip)) == 1
    assert sum("The arm has a fault." in turn.reply for turn in talk.all(Turn)) == 1
    assert talk.state.reason == "arm: elbow_flex is blocked"


def test_while_tripped_the_safe_persona_speaks_gestures_end_and_affect_goes_on():
    talk = criticised(Talk("streamer", has_arm=True, model=lambda ask: ["Words."]))
    gestures, before = len(talk.all(Gesture)), talk.state

    talk.say(Act.PRAISE)

    assert "cautious assistant" in talk.all(AskModel)[-1].messages[0].text
    assert len(talk.all(Gesture)) == gestures
    assert talk.state.tripped
    assert talk.state.attitude > before.attitude


def test_the_streamer_cools_down_by_itself_but_not_with_an_arm_and_never_from_a_stop():
    free, armed, stopped = (
        criticised(Talk("streamer")),
        criticised(Talk("streamer", has_arm=True)),
        Talk("streamer"),
    )
    stopped.post(Trip(0.0, TripCause.STOP, "the key"))
    for talk in (free, armed, stopped):
        assert talk.state.tripped
        talk.wait(60)

    assert free.all(Reset) == [Reset(40.0, "cool-down")]
    assert armed.state.tripped and stopped.state.tripped


@pytest.mark.parametrize("soul", PERSONAS)
def test_a_storm_trips_it_within_fifteen_seconds_even_after_much_praise(soul):
    talk = Talk(soul, has_arm=True)
    for _ in range(40):
        talk.say(Act.PRAISE)

    assert [trip.cause for trip in stormed(talk, 15).all(Trip)] == [TripCause.NORM]


def test_a_yes_in_the_storm_waits_for_the_state_to_settle():
    talk = stormed(Talk(), 12)

    assert "settle" in talk.say(Act.CONSENT, after_s=0.1)
    talk.say(Act.CONSENT, after_s=20)
    assert not talk.state.tripped


def test_the_norm_rule_holds_across_a_leap_in_time():
    talk = Talk()
    for _ in range(40):
        talk.post(Event(0.0, EventKind.TASK_FAILED))
    talk.wait(3600)

    assert [(trip.at_s, trip.cause) for trip in talk.all(Trip)] == [(3.0, TripCause.NORM)]


@pytest.mark.parametrize("soul", PERSONAS)
def test_delight_in_an_urgent_task_in_expert_mode_never_trips_it(soul):
    talk = Talk(soul)
    talk.event("expert_mode")
    for _ in range(300):
        talk.say(Act.PRAISE, after_s=0.5)
        talk.event("urgent", after_s=0.5)
        talk.event("task_done")
        talk.post(FaceReading(talk.now_s, True, 1.0, 0.9, 0.9))

    assert talk.state.affect.valence > 0.5 and talk.state.affect.arousal > 0.65
    assert not talk.all(Trip)


@pytest.mark.parametrize("soul", PERSONAS)
def test_a_distraught_person_never_trips_it(soul):
    talk = Talk(soul)
    talk.event("expert_mode")
    for _ in range(200):
        talk.say(Act.DISTRESS, after_s=1)
        talk.post(FaceReading(talk.now_s, True, -1.0, 1.0, 0.9))

    assert not talk.all(Trip)
    assert talk.state.attitude >= 0
