"""Stops with the real models and a simulated arm. The speaker is synthetic."""

from contextlib import ExitStack

import pytest

from mien.models.hearing.stops import with_spotted_stop
from mien.signals import ArmPause, ChatLine, Gesture, Heard, Notice, Reset, Trip, TripCause, Turn, Typed
from tests.doubles.room import Room


@pytest.fixture
def room():
    with ExitStack() as cleanup:
        yield Room(cleanup, arm="sim")


@pytest.mark.parametrize("words", ["Stop!", "No, stop that right now.", "And stop."])
def test_a_spoken_stop_trips(room, words):
    room.wait(1)
    room.say(words)
    room.wait(1.5)

    assert [trip.cause for trip in room.seen(Trip)] == [TripCause.STOP]
    assert not room.session.mind.state().arm_paused


@pytest.mark.parametrize("words", ["Stop the timer.", "Please stop talking."])
def test_a_stop_aimed_at_something_else_only_pauses_the_arm(room, words):
    room.wait(1)
    room.say(words)
    room.wait(2.5)

    assert [pause.paused for pause in room.seen(ArmPause)] == [True, False]
    assert not room.seen(Trip)


@pytest.mark.parametrize(
    ("written", "wordings"),
    [
        ("Step the timer.", ["stop the timer."]),
        ("A triple shot of coffee", ["A triple stop of coffee"]),
        ("Shock!", ["stop!"]),
        ("Wait for the bus stop", ["Wait for the bus stop"]),
        ("and then we went home", ["Stop."]),
        ("", ["Stop."]),
        ("听一下", ["停一下"]),
    ],
)
def test_a_sure_stop_takes_the_place_of_what_whisper_wrote_for_it(written, wordings):
    assert with_spotted_stop(written, "Stop.") == wordings


def test_a_stop_in_the_chat_does_not_say_that_it_discarded_itself(room):
    room.session.post(ChatLine("stop"))

    assert room.session.mind.state().tripped
    assert not [notice for notice in room.seen(Notice) if "discarded" in notice.text]


@pytest.mark.parametrize("stop", [Trip(0.0, TripCause.STOP, "console"), Typed("stop"), ChatLine("stop")])
def test_every_stop_discards_the_commands_that_wait(room, stop):
    for line in (Typed("Tell me about buffers"), Typed("Please wave"), ChatLine("Please nod")):
        room.session.post(line)
        room.wait(0.2)
    room.session.post(stop)

    assert room.session.mind.state().tripped

    room.session.post(Reset(room.clock.now_s()))
    room.wait(12)

    assert not room.seen(Gesture)
    assert not [heard for heard in room.seen(Heard) if heard.text.startswith("Please")]


def test_a_call_for_help_that_a_stop_cuts_short_is_still_answered(room):
    room.say("I have got acid in my eye")
    room.wait(0.4)
    room.say("Stop!")
    room.wait(20)

    assert room.seen(Trip)
    assert any(turn.emergency for turn in room.seen(Turn))
