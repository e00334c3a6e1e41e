from contextlib import closing

from mien.safety.latch import Latch
from mien.safety.presence import Presence
from mien.signals import Trip, TripCause
from tests.support import mien, mien_json


def test_stop_and_reset_work_while_nothing_is_running(tmp_path):
    (tmp_path / "arms").mkdir()
    (tmp_path / "arms" / "1234.running").touch()  # left by a motion process that was killed

    assert "No arm is running" in mien("stop", "--state", tmp_path).stdout
    assert [trip.cause for trip in Latch(tmp_path).read()] == ["stop"]
    [reset] = mien_json("reset", "--state", tmp_path)
    assert reset == {"breaker": "ok", "cleared": [{"cause": "stop", "detail": "the operator ran mien stop"}]}
    assert "was not tripped" in mien("reset", "--state", tmp_path).stdout

    Latch(tmp_path).trip(Trip(0.0, TripCause.STOP, "the stop key"))
    assert "What had tripped the breaker: the stop key." in mien("reset", "--state", tmp_path).stdout


def test_stop_fails_loudly_when_a_running_arm_does_not_confirm(tmp_path):
    with closing(Presence(tmp_path)):
        result = mien("stop", "--state", tmp_path)

    assert result.returncode == 1
    assert "did NOT confirm" in result.stdout
    assert Latch(tmp_path).read()
