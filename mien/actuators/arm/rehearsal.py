"""Plays gestures with no mind behind them, so that they can be tried out."""

from collections.abc import Generator, Sequence
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from mien.actuators.arm.cues import Bearing
from mien.actuators.arm.loop import MotionLoop
from mien.actuators.arm.pacing import park, ticks
from mien.actuators.arm.rig import Rig
from mien.actuators.arm.stop_button import watching_button
from mien.safety.gate import TICK_S
from mien.safety.latch import Latch
from mien.safety.presence import Presence
from mien.signals import Affect, ArmReport, Gesture, MienError


def rehearse(
    rig: Rig, names: Sequence[str], affect: Affect, state_folder: Path, seed: int
) -> Generator[tuple[str, ArmReport], None, None]:
    """Each tick of each gesture. A simulated arm plays them as fast as it can."""
    if unknown := set(names).difference(rig.gestures):
        raise MienError(f"there is no gesture {min(unknown)!r}; there are {', '.join(rig.gestures)}")
    latch = Latch(state_folder)
    with (
        watching_button(rig.settings, latch),
        closing(rig.open_driver(rig.home)) as driver,
        closing(Presence(state_folder)),
    ):
        loop = MotionLoop(rig, driver, latch, seed)
        loop.take(Bearing(affect))
        with suppress(KeyboardInterrupt, GeneratorExit):  # cut short, it still parks
            yield from _play_each(loop, names)
        if loop.halted:
            reason = "; ".join(trip.detail for trip in latch.read()) or loop.problem
            raise MienError(f"the breaker is tripped ({reason}), and the arm holds still until `mien reset`")
        if not rig.simulated:
            park(loop)


def _play_each(loop: MotionLoop, names: Sequence[str]) -> Generator[tuple[str, ArmReport], None, None]:
    waiting, playing = list(names), None
    for tick, _ in enumerate(count() if loop.rig.simulated else ticks()):
        loop.tick(now_s := tick * TICK_S)
        if loop.driving and loop.animator.at_ease:
            if not waiting:
                return
            playing = waiting.pop(0)
            loop.take(Gesture(now_s, playing))
        if loop.halted:
            return
        if playing:
            yield playing, ArmReport(now_s, loop.joints_deg)
