"""Long, repetitive lines, as a stuck key or a spammer makes them."""

import time
from contextlib import ExitStack

import pytest

from mien.runtime.core import Core
from mien.signals import MAX_LINE_CHARACTERS, ChatLine, Trip, TripCause
from tests.doubles.room import Room
from tests.skills.bench import bench

# Processor time, which other programs cannot stretch. A step takes about a hundredth of this.
MOST_STEP_S = 0.5


@pytest.fixture(scope="module")
def lab():
    with bench() as lab:
        yield lab


@pytest.mark.parametrize(
    ("start", "repeated"),
    [("", "不"), ("", "记住"), ("", "明天"), ("", "so "), ("remind me to ", "1 "), ("what is ", "(")],
)
def test_the_loop_spends_next_to_nothing_on_one(lab, start, repeated):
    heard = lab.heard((start + repeated * MAX_LINE_CHARACTERS)[:MAX_LINE_CHARACTERS])  # read on a lane

    began_s = time.thread_time()
    list(lab.core.session.mind.step(heard))

    assert time.thread_time() - began_s < MOST_STEP_S


class StuckLane:
    """Never gets through the first job that it is given once `busy` is set, nor any after it."""

    busy = False

    def __init__(self, lane):
        self._lane, self._stuck = lane, False

    def submit(self, job):
        self._stuck |= StuckLane.busy
        return self._stuck or self._lane.submit(job)


def test_a_written_stop_does_not_wait_until_one_has_been_read(monkeypatch):
    open_lane = Core.open_lane
    monkeypatch.setattr(Core, "open_lane", lambda *arguments: StuckLane(open_lane(*arguments)))
    with ExitStack() as cleanup:
        room = Room(cleanup, arm="sim")
        with monkeypatch.context() as reading:
            reading.setattr(StuckLane, "busy", True)
            room.session.post(ChatLine("不" * MAX_LINE_CHARACTERS))

        room.session.post(ChatLine("stop"))

        assert [trip.cause for trip in room.seen(Trip)] == [TripCause.STOP]
