"""A pty has no control lines, so these use pyserial's loopback port, which joins RTS to CTS."""

from contextlib import closing

import pytest
import serial

from mien.actuators.arm.feetech.calibrating import calibrate
from mien.actuators.arm.rehearsal import rehearse
from mien.actuators.arm.rig import load_rig
from mien.actuators.arm.stop_button import StopButton, watching_button
from mien.config.sections.arm import ArmSettings
from mien.safety.latch import Latch
from mien.signals import Affect, MienError, TripCause
from tests.actuators.arm.bench import wait_until


@pytest.mark.parametrize("opens", [True, False])
def test_the_button_trips_and_no_reset_holds_until_it_is_released(tmp_path, opens):
    port, latch = serial.serial_for_url("loop://"), Latch(tmp_path)
    port.rts = opens
    with closing(StopButton(port, ArmSettings(stop_button_opens=opens), latch)):
        with pytest.raises(AssertionError):
            wait_until(latch.read, limit_s=0.1)

        port.rts = not opens
        [trip] = wait_until(latch.read)
        latch.reset("operator")
        wait_until(latch.read)

    assert (trip.cause, trip.detail) == (TripCause.STOP, "the stop button was pressed")


def test_a_button_whose_port_fails_is_a_stop(tmp_path, bus):
    port, latch = serial.Serial(str(bus.port)), Latch(tmp_path)
    bus.unplug()

    with closing(StopButton(port, ArmSettings(), latch)):
        assert wait_until(latch.read)[0].detail == "the stop button was unplugged"


def test_a_port_without_control_lines_is_refused_by_name(tmp_path, bus):
    with (
        pytest.raises(MienError, match="ttyARM: the stop button's line cannot be read"),
        watching_button(ArmSettings(stop_button=str(bus.port)), Latch(tmp_path)),
    ):
        pass


@pytest.mark.parametrize("command", ["play", "calibrate"])
def test_the_arms_own_commands_move_nothing_while_the_button_is_pressed(tmp_path, bus, command):
    pressed = {"stop_button": "loop://", "stop_button_opens": False}
    rig = load_rig(ArmSettings(device=str(bus.port), calibration=str(bus.calibration), **pressed))

    with pytest.raises(MienError, match="the stop button was pressed"):
        if command == "play":
            list(rehearse(rig, ["nod"], Affect(0, 0.2, 0.4), tmp_path, seed=0))
        else:
            calibrate(rig, bus.calibration, tmp_path, person=None)
    assert bus.log.writes == []
